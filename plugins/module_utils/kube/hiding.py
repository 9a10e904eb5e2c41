"""The forms in which other people's text may quote a secret value, and taking them out."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

HIDDEN = "(hidden)"
# Replacing a shorter value would only garble the text.
_SHORTEST = 4
_URL_PASSWORD = re.compile(r"(?:://|,)[^/\s:@,]*:([^/\s@]+)@")
_OPTION_VALUE = re.compile(r"""(?:password|secret|token|key-data)["']? *[:=] *(\S.*)""", re.IGNORECASE)
_PEM_LINE = re.compile(r"^[A-Za-z0-9+/=]{32,}$", re.MULTILINE)


def forms_of(values: Iterable[bytes]) -> list[str]:
    """Longest first, so that a whole URL goes before the password in it."""
    forms = set()
    for value in values:
        plain = value.decode(errors="replace").strip()
        if len(plain) >= _SHORTEST:
            forms.add(base64.b64encode(value).decode())
            forms.update(form for part in _parts(plain) if len(part) >= _SHORTEST for form in _spellings(part))
    return sorted(forms, key=len, reverse=True)


def hide(text: str, forms: Iterable[str]) -> str:
    for form in forms:
        text = text.replace(form, HIDDEN)
    return text


def _parts(plain: str) -> Iterator[str]:
    """A URL, a clouds.yaml or a key is also quoted in part."""
    yield plain
    for password in _URL_PASSWORD.findall(plain):
        yield from (password, unquote(password))
    for value in _OPTION_VALUE.findall(plain):
        yield from (value.strip().strip("\"'"), _unquoted(value.strip()))
    yield from _PEM_LINE.findall(plain)


def _unquoted(value: str) -> str:
    try:
        return str(json.loads(value)) if value.startswith('"') else value
    except ValueError:
        return value


def _spellings(text: str) -> Iterator[str]:
    escaped = (json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1], repr(text)[1:-1])
    for spelling in (text, *escaped):
        # An API error is folded into one line.
        yield from (spelling, " ".join(spelling.split()) or spelling)
    # Libraries differ in what they leave unescaped in a URL.
    yield from (quote(text, safe, errors="replace") for safe in ("", "/", "&+;=", "&+,;=", "$&+,;="))

"""Taking secret values out of text that nobody meant to hold any, such as a log."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.secrets.values import user_info, values_of

HIDDEN = "(hidden)"
# These say who and where. Hiding the user name `neutron` would garble the whole report.
_PUBLIC_KEY = re.compile(r"user(name)?|host|port|type|provider|database|auth_url|\w+_name")
_SHORTEST = 4
_SECRET_WORD = r"(?:password|passwd|secret|token|secret_key|access_key)"
_SECRET_OPTION = re.compile(rf"(?:^|[_-]){_SECRET_WORD}$", re.IGNORECASE)
_PATTERNS = (
    re.compile(r"(://[^/\s:@]*:)[^/\s]+(?=@)"),
    re.compile(rf"""(\b\w*{_SECRET_WORD}["']? *= *)\S.*""", re.IGNORECASE),
    re.compile(r"""(password["']?: *)\S.*""", re.IGNORECASE),
    # Digests of credentials are unsalted. Those of images are public.
    re.compile(r"()(?<!sha256:)\b[0-9a-f]{64}\b"),
)


class Scrubber:
    def __init__(self, secrets: Iterable[Manifest]) -> None:
        values = {
            form
            for secret in secrets
            for key, value in values_of(secret).items()
            if not _PUBLIC_KEY.fullmatch(key) and len(value.strip()) >= _SHORTEST
            for form in _forms(value)
        }
        self._values = sorted(values, key=len, reverse=True)

    def text(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, HIDDEN)
        for pattern in _PATTERNS:
            text = pattern.sub(rf"\g<1>{HIDDEN}", text)
        return text

    def data(self, value: Any, key: str = "") -> Any:
        """Also hides an option such as `password` in extraConfig."""
        if isinstance(value, dict):
            return {name: self.data(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.data(item) for item in value]
        if isinstance(value, str):
            return HIDDEN if _SECRET_OPTION.search(key) else self.text(value)
        return value


def _forms(value: bytes) -> Iterator[str]:
    plain = value.decode(errors="replace").strip()
    yield from (plain, json.dumps(plain)[1:-1], quote(plain, safe=""), user_info("", value)[1:])
    yield base64.b64encode(value).decode()

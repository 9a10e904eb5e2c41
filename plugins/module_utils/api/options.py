"""What is known of oslo.config's options without a release's catalog: their names, and which are secret or repeat."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

# Options by section. In `extraConfigFrom` a value is a reference.
Ini = Mapping[str, Mapping[str, Any]]
OPTION_FIELDS = ("extraConfig", "extraConfigFrom")

CATALOGS = Path(__file__).parent / "neutron" / "catalogs"
TRAITS = CATALOGS / "traits.json"
# In a catalog, these stand for any section that names an auth plugin, and for any that `config_source` names.
AUTH_PLUGINS, SOURCE = "<auth>", "<source>"

# oslo.config's mark is missing on some options, and Smalt has no catalog of the other services.
_SECRET_NAME = re.compile(
    r"(^|_)(password|passwd|passphrase|secret|token|m?kek|(secret|token)_id|authorization_code"
    r"|(secret|access|store|swift|fixed|api|encryption|hmac|otp)_key(s|_fallbacks)?)\Z",
    re.IGNORECASE,
)
# Barbican's PIN for a hardware module.
_SECRETS_OF_OTHERS = ("p11_crypto_plugin.login",)
# Clients take an `@` in the user's name, and SQLAlchemy a `/` in the password, which a port before a path is not.
_URL_WITH_PASSWORD = re.compile(r"://[^/\s:]*:(?![0-9]+/)(?:(?!://)[^\s@])+@|[?&]\w{0,40}password=[^&\s]")


def section_name(name: str) -> str:
    """As oslo.config reads it: `[AGENT]` is `[agent]`."""
    return name if name == "DEFAULT" else name.lower()


def entries(ini: Ini) -> Iterator[tuple[str, str, Any]]:
    return ((section, key, value) for section, options in ini.items() for key, value in options.items())


def folded(*layers: Ini) -> dict[str, dict[str, Any]]:
    """Each laid over those before it, with one spelling for each section."""
    sections: dict[str, dict[str, Any]] = {}
    for layer in layers:
        for section in sorted(layer):
            sections.setdefault(section_name(section), {}).update(layer[section])
    return sections


def options_of(spec: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """All that a Neutron or an agent sets."""
    return folded(*(spec.get(field, {}) for field in OPTION_FIELDS))


@cache
def _having(trait: str) -> frozenset[str]:
    return frozenset(json.loads(TRAITS.read_bytes())[trait])


def is_secret_option(section: str, key: str, value: str) -> bool:
    if not value:
        return False
    name = f"{section_name(section)}.{key}"
    if name in _SECRETS_OF_OTHERS or not _having("secret").isdisjoint((name, f"{AUTH_PLUGINS}.{key}")):
        return True
    is_switch = value.lower() in ("true", "false")
    return bool((_SECRET_NAME.search(key) and not is_switch) or _URL_WITH_PASSWORD.search(value))


def values_of_option(section: str, key: str, text: str) -> list[str]:
    """A multi-valued option takes a line for each value, and a map has one text for all, with commas between them."""
    if "," not in text or f"{section_name(section)}.{key}" not in _having("multi"):
        return [text]
    bare = unquoted(text)
    if key != "backend_argument":
        return [value.strip() for value in bare.split(",") if value.strip()] or [""]
    # Each is `name:value`, and oslo.cache itself splits the value of `url` at commas.
    before, *url = re.split(r"(?:^|,)\s*(?=url:)", bare, maxsplit=1)
    return [value.strip() for value in (*re.split(r",(?=\s*\w+:)", before), *url) if value.strip()]


def unquoted(text: str) -> str:
    """As oslo.config's parser reads what follows the `=`."""
    text = text.strip()
    return text[1:-1] if text[:1] in ("'", '"') and text[0] == text[-1] else text

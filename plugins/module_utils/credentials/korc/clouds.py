"""The clouds.yaml documents. Their bytes feed hashes that CobaltCore also computes, so the layout is fixed."""

from typing import NamedTuple

import jmespath
import yaml
from jmespath.parser import ParsedResult

from .access import Access

CLOUDS_KEY, CA_KEY = "clouds.yaml", "cacert"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CREDENTIAL = jmespath.compile("auth.[application_credential_id, application_credential_secret]")
_PASSWORD = jmespath.compile("auth.[username, password, project_name, user_domain_name]")
_ESCAPES = dict(zip('\a\b\f\n\r\t\v"\\', 'abfnrtv"\\', strict=True))


class Credential(NamedTuple):
    id: str
    secret: str

    def __repr__(self) -> str:
        return f"Credential({self.id})"


class Password(NamedTuple):
    user: str
    secret: str
    # Empty for a login without a scope.
    project: str
    domain: str

    def __repr__(self) -> str:
        return f"Password({self.user})"


def password_document(access: Access, login: Password) -> str:
    auth = {"username": login.user, "password": login.secret, "project_name": login.project}
    return _document(access, auth | {"user_domain_name": login.domain, "project_domain_name": login.domain})


def credential_document(access: Access, credential: Credential) -> str:
    auth = {"application_credential_id": credential.id, "application_credential_secret": credential.secret}
    return _document(access, auth, "auth_type: v3applicationcredential")


def credential_in(document: bytes, cloud_name: str | None = None) -> Credential | None:
    """The application credential of the named or the only cloud, however a store has re-serialised the text."""
    found = _texts_in(document, cloud_name, _CREDENTIAL)
    return Credential(*found) if found else None


def password_in(document: bytes) -> Password | None:
    found = _texts_in(document, None, _PASSWORD)
    return Password(*found) if found else None


def _texts_in(document: bytes, cloud_name: str | None, query: ParsedResult) -> list[str]:
    try:
        clouds = yaml.load(document, _LOADER)["clouds"]
        found = query.search(clouds[cloud_name or next(iter(clouds))])
    except (yaml.YAMLError, LookupError, StopIteration, TypeError):
        return []
    return list(found) if found and all(isinstance(part, str) and part for part in found) else []


def cloud_name_in(document: bytes) -> str:
    """Of a document that `_document` wrote. Empty for anything else."""
    try:
        return str(next(iter(yaml.load(document, _LOADER)["clouds"])))
    except (yaml.YAMLError, LookupError, StopIteration, TypeError):
        return ""


def _document(access: Access, auth: dict[str, str], *settings: str) -> str:
    cloud = [
        "auth:",
        *(f"  {key}: {_quoted(value)}" for key, value in {"auth_url": access.auth_url, **auth}.items()),
        *settings,
        f"region_name: {_quoted(access.region)}",
        # K-ORC ignores the key `interface`.
        f"endpoint_type: {access.endpoint_type}",
        "identity_api_version: 3",
    ]
    return f"clouds:\n  {_quoted(access.cloud_name)}:\n" + "".join(f"    {line}\n" for line in cloud)


def _quoted(text: str) -> str:
    """As Go's %q writes it, which YAML reads. JSON would split an emoji into halves that YAML refuses."""
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return "\\" + _ESCAPES[character]
    if character.isprintable():
        return character
    point = ord(character)
    return f"\\x{point:02x}" if point < 0x80 else f"\\u{point:04x}" if point < 0x10000 else f"\\U{point:08x}"

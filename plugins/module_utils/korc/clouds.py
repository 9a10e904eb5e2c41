"""The clouds.yaml documents. Their bytes feed hashes that CobaltCore also computes, so the layout is fixed."""

from typing import NamedTuple

import jmespath
import yaml

from .access import Access

CLOUDS_KEY = "clouds.yaml"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CREDENTIAL = jmespath.compile("auth.[application_credential_id, application_credential_secret]")
_ESCAPES = dict(zip('\a\b\f\n\r\t\v"\\', 'abfnrtv"\\', strict=True))


class Credential(NamedTuple):
    id: str
    secret: str

    def __repr__(self) -> str:
        return f"Credential({self.id})"


def password_document(access: Access, user: str, password: str, project: str, domain: str) -> str:
    auth = {"username": user, "password": password, "project_name": project}
    return _document(access, auth | {"user_domain_name": domain, "project_domain_name": domain})


def credential_document(access: Access, credential: Credential) -> str:
    auth = {"application_credential_id": credential.id, "application_credential_secret": credential.secret}
    return _document(access, auth, "auth_type: v3applicationcredential")


def credential_in(document: bytes, cloud_name: str | None = None) -> Credential | None:
    """The application credential of the named or the only cloud, however a store has re-serialised the text."""
    try:
        clouds = yaml.load(document, _LOADER)["clouds"]
        found = _CREDENTIAL.search(clouds[cloud_name or next(iter(clouds))])
    except (yaml.YAMLError, LookupError, StopIteration, TypeError):
        return None
    return Credential(*found) if found and all(isinstance(part, str) and part for part in found) else None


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

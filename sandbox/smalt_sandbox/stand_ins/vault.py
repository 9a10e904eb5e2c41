"""OpenBao, in memory: one key-value store behind every secret store, a database engine, and the plane's policies."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from .base import NotReady
from .engine import Key

# What a stand-in depends on when it waits for the store.
CHANGES: Key = ("OpenBao", "", "")

_TENANT_ROLE = "eso-tenant"
_TENANT_WRITES = "fernet-keys|credential-keys|admin/app-credential|service-accounts/[^/]+"


def scope_of(namespace: str) -> str:
    return rf"(bootstrap|openstack/[^/]+)/{re.escape(namespace)}/" if namespace else ""


@dataclass(frozen=True)
class Token:
    """The paths that it may read and write, as regular expressions."""

    reads: str
    writes: str


def log_in(role: str, namespace: str, account: str) -> Token:
    """A role that `smalt bootstrap` does not make for a tenant counts as the site's own, with every right."""
    if role == _TENANT_ROLE:
        writes = rf"openstack/keystone/{namespace}/[^/]+/({_TENANT_WRITES})|bootstrap/{namespace}/[^/]+/admin"
        bound_to, token = "eso-tenant-auth", Token(f"{scope_of(namespace)}.*", writes)
    elif role.endswith("-db"):
        bound_to, token = f"{role}-creds", Token(f"database/mariadb/creds/{role.removesuffix('-db')}-{namespace}", "")
    else:
        return Token(".*", ".*")
    if account != bound_to:
        raise NotReady("", "unable to log in: Code: 403. Errors: service account name not authorized")
    return token


class Vault:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Key], None]] = []
        # The path and the user name of each database login that the engine has issued.
        self.issued: list[tuple[str, str]] = []
        # The paths whose metadata says that External Secrets manages them.
        self.pushed: set[str] = set()
        self._data: dict[str, dict[str, str]] = {}
        self._denied: list[str] = []

    def read(self, path: str) -> dict[str, str] | None:
        found = self._data.get(path)
        return None if found is None else dict(found)

    def write(self, path: str, data: Mapping[str, str]) -> None:
        self._data[path] = dict(data)
        self._announce()

    def delete(self, path: str) -> None:
        self._data.pop(path, None)
        self.pushed.discard(path)
        self._announce()

    def paths(self, namespace: str = "") -> list[str]:
        """All paths, or those of one namespace, which follows `bootstrap/` or `openstack/<service>/`."""
        return [path for path in sorted(self._data) if re.match(scope_of(namespace), path)]

    @contextmanager
    def denying(self, prefix: str) -> Iterator[None]:
        """Refuse External Secrets these paths, like a missing policy or a tenant that nobody onboarded."""
        self._denied.append(prefix)
        try:
            yield
        finally:
            self._denied.remove(prefix)
            self._announce()

    def authorize(self, allowed: str, path: str) -> None:
        if path.startswith(tuple(self._denied)) or not re.fullmatch(allowed, path):
            raise NotReady("", f"{path}: Code: 403. Errors: permission denied")

    def issue_login(self, token: Token, path: str) -> dict[str, str]:
        self.authorize(token.reads, path)
        username = f"v-kubernetes-{secrets.token_hex(8)}"
        self.issued.append((path, username))
        return {"username": username, "password": secrets.token_urlsafe(15)}

    def _announce(self) -> None:
        for listener in self.listeners:
            listener(CHANGES)

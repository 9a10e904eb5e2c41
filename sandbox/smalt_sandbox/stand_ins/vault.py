"""OpenBao, in memory: one key-value store behind every secret store, and a database engine."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from .base import NotReady
from .engine import Key

# What a stand-in depends on when it waits for the store.
CHANGES: Key = ("OpenBao", "", "")


def scope_of(namespace: str) -> str:
    return rf"(bootstrap|openstack/[^/]+)/{re.escape(namespace)}/" if namespace else ""


class Vault:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Key], None]] = []
        # The path and the user name of each database login that the engine has issued.
        self.issued: list[tuple[str, str]] = []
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

    def authorize(self, path: str) -> None:
        if path.startswith(tuple(self._denied)):
            raise NotReady("", f"{path}: 403 permission denied")

    def issue_login(self, path: str) -> dict[str, str]:
        self.authorize(path)
        username = f"v-kubernetes-{secrets.token_hex(8)}"
        self.issued.append((path, username))
        return {"username": username, "password": secrets.token_urlsafe(15)}

    def _announce(self) -> None:
        for listener in self.listeners:
            listener(CHANGES)

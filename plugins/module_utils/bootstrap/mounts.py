"""Secrets engines and auth methods. One of the wrong type is never touched, since replacing it would lose its data."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..api.resources import Manifest
from ..kube.errors import StepError
from .changes import Change
from .server import Server

_ENGINES, _METHODS = "sys/mounts", "sys/auth"


def mount_changes(server: Server, engines: Sequence[Manifest], auth_methods: Sequence[Manifest]) -> Iterator[Change]:
    for table, prefix, mounts in ((_ENGINES, "", engines), (_METHODS, "auth/", auth_methods)):
        mounted = server.read(table) or {}
        for wanted in mounts:
            path, least = wanted["path"], wanted["lease_seconds"]
            subject, live = f"mount {prefix}{path}", mounted.get(f"{path}/")
            body: Manifest = {"type": wanted["type"]}
            if wanted["version"]:
                body["options"] = {"version": wanted["version"]}
            if live is None:
                _require_room(prefix, path, [*mounted, *(f"{other['path']}/" for other in mounts if other != wanted)])
                if least:
                    body["config"] = {"max_lease_ttl": f"{least}s"}
                rights = {f"{table}/{path}": ["update", "sudo"] if prefix else ["update"]}
                yield Change(subject, None, body, partial(server.write, f"{table}/{path}", body), rights)
            elif _type(live) != _type(body):
                raise StepError(
                    f"the {subject} is of type {_type(live)}, and must be {_type(body)};"
                    f" move it away with `bao {'auth' if prefix else 'secrets'} move`"
                )
            elif least:
                yield from _lease_limit(server, subject, f"{_ENGINES}/{prefix}{path}/tune", least)


def accessors(server: Server) -> dict[str, str]:
    """Of the auth methods, by path."""
    return {path.rstrip("/"): method["accessor"] for path, method in (server.read(_METHODS) or {}).items()}


def _type(mount: Manifest) -> str:
    if mount["type"] == "kv":
        return f"kv version {(mount.get('options') or {}).get('version', '1')}"
    return str(mount["type"])


def _require_room(prefix: str, path: str, taken: Sequence[str]) -> None:
    for other in taken:
        if other.startswith(f"{path}/") or f"{path}/".startswith(other):
            advice = "name another mountPath in the store" if prefix else "move that away with `bao secrets move`"
            raise StepError(f"{prefix}{path} cannot be mounted, because it overlaps {prefix}{other[:-1]}; {advice}")


def _lease_limit(server: Server, subject: str, path: str, least: int) -> Iterator[Change]:
    """The limit, which may be the server's, silently shortens every token and lease."""
    limit = (server.read(path) or {})["max_lease_ttl"]
    if limit < least:
        write = partial(server.write, path, {"max_lease_ttl": f"{least}s"})
        yield Change(subject, {"max_lease_ttl": limit}, {"max_lease_ttl": least}, write, {path: ["update"]})

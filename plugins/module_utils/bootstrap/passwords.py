"""Passwords in the key-value store. A stored one is never read and never replaced."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..api.resources import Manifest
from ..controlplane.identity.passwords import new_secret
from ..controlplane.openbao_access import new_object
from ..credentials.values import values_of
from ..kube.errors import StepError
from .changes import Change, write_right
from .clusters import Clusters
from .objects import live_twin
from .server import Refused, Server

_KEY = "password"


def password_changes(
    server: Server, clusters: Clusters, entries: Sequence[Manifest], custom_metadata: Manifest
) -> Iterator[Change]:
    for entry in entries:
        mount, path = entry["kv_mount"], entry["path"]
        metadata = server.read(f"{mount}/metadata/{path}")
        # The mark goes first, so that an interrupted run leaves no password without it.
        if custom_metadata:
            yield _marking(server, mount, path, metadata, custom_metadata)
        if metadata and metadata["current_version"]:
            _require_keys(server, mount, path, [*entry["fields"], _KEY])
            continue
        in_use = _in_use(clusters, entry)
        shown = {**entry["fields"], _KEY: "<the one in use>" if in_use else "<generated>"}
        data_path = f"{mount}/data/{path}"
        write = partial(_store, server, data_path, {**entry["fields"], _KEY: in_use or new_secret()})
        # To OpenBao the path exists as soon as its metadata does.
        right = "update" if custom_metadata else write_right(metadata)
        yield Change(f"password {mount}/{path}", None, shown, write, {data_path: [right]})


def _marking(server: Server, mount: str, path: str, metadata: Manifest | None, marks: Manifest) -> Change:
    where, held = f"{mount}/metadata/{path}", (metadata or {}).get("custom_metadata") or {}
    wanted = {**held, **marks}
    write = partial(server.write, where, {"custom_metadata": wanted})
    adds = held.items() <= wanted.items()
    return Change(f"metadata {mount}/{path}", metadata and held, wanted, write, {where: [write_right(metadata)]}, adds)


def _require_keys(server: Server, mount: str, path: str, keys: Sequence[str]) -> None:
    stored = server.read(f"{mount}/subkeys/{path}")
    if stored is None:
        raise StepError(
            f"{mount}/{path} was deleted; bring it back with `bao kv undelete`,"
            " or give it up with `bao kv metadata delete`"
        )
    if missing := [key for key in keys if key not in stored["subkeys"]]:
        raise StepError(f"{mount}/{path} lacks the key {' and '.join(missing)}; add it with `bao kv patch`")


def _in_use(clusters: Clusters, entry: Manifest) -> str:
    """A running plane whose OpenBao was lost keeps its password."""
    if not (delivered := entry["delivered_as"]):
        return ""
    secret = new_object("Secret", delivered["namespace"], delivered["name"])
    live = live_twin(clusters.client(delivered["cluster"], entry["plane"]), secret, delivered["cluster"])
    return values_of(live).get(_KEY, b"").decode(errors="replace")


def _store(server: Server, path: str, data: Manifest) -> None:
    try:
        server.write(path, {"options": {"cas": 0}, "data": data})
    except Refused as error:
        # Someone else has just stored one, and theirs stands.
        if "check-and-set" not in str(error):
            raise

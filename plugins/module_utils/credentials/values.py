"""Reading and writing the values of Secrets, inside one module call."""

import base64
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster, address
from ..engine.overlay import merged
from ..engine.ownership import claimed, require_writable
from ..kube.client import describe
from ..kube.errors import StepError

SECRET = resource("Secret")
# CobaltCore also leaves `$` as it is, but oslo.config reads `$word` as a reference to another option.
_SAFE_IN_USER_INFO = "&+,;="


def values_of(secret: Manifest | None) -> dict[str, bytes]:
    return {key: base64.b64decode(value or "") for key, value in ((secret or {}).get("data") or {}).items()}


def user_info(user: str | bytes, password: bytes, also_escape: str = "") -> str:
    """The `user:password` part of a URL."""
    safe = "".join(character for character in _SAFE_IN_USER_INFO if character not in also_escape)
    return f"{quote(user, safe)}:{quote(password, safe)}"


def write_secret(
    cluster: Cluster,
    name: str,
    values: Mapping[str, str | bytes],
    *,
    namespace: str | None = None,
    metadata: Manifest | None = None,
    keep_other_keys: bool = False,
    sources: Sequence[Manifest] = (),
) -> Manifest:
    """Create or repair a Secret that the resource owns. `metadata` may hold labels and annotations to add.

    A null in it removes one. Someone else's Secret is refused, unless it is the values' source and can serve as it is.
    """
    namespace = namespace or cluster.run.namespace
    data = {key: base64.b64encode(v.encode() if isinstance(v, str) else v).decode() for key, v in values.items()}
    live = cluster.get(SECRET, name, namespace)
    if live is None:
        fresh = {"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "data": data}
        return cluster.create(
            claimed(cluster, {**fresh, "metadata": _marked({"name": name, "namespace": namespace}, metadata)})
        )
    if any(
        source["metadata"]["uid"] == live["metadata"]["uid"] and address(source) == address(live) for source in sources
    ):
        if data.items() <= live.get("data", {}).items():
            return live
        raise StepError(
            f"{describe(*address(live))} is the source of the Secret that Smalt derives under that name; rename it"
        )
    require_writable(cluster, live)
    wanted = claimed(cluster, {**live, "metadata": _marked(live["metadata"], metadata)})
    wanted["data"] = {**live.get("data", {}), **data} if keep_other_keys else data
    return live if wanted == {"data": {}, **live} else cluster.replace(live, wanted)


def _marked(metadata: Manifest, marks: Manifest | None) -> Manifest:
    """The server stores no empty map, so one here would read as a change."""
    added = {key: entries for key, entries in (marks or {}).items() if entries}
    return {key: value for key, value in merged(metadata, added).items() if value != {}}

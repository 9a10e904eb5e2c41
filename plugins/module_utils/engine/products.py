"""Check mode's guess at the Secrets that other controllers would deliver for a planned object."""

import base64
from collections.abc import Callable, Iterable, Iterator, Mapping

from ..api.resources import Manifest, resource
from ..kube.clock import Clock
from .overlay import UNKNOWN_VALUE, published_secret, simulate

_UNKNOWN = base64.b64encode(UNKNOWN_VALUE).decode()
_LOGIN = ("username", "password")
_CERTIFICATE = ("ca.crt", "tls.crt", "tls.key")
_AMQP_PORT = base64.b64encode(b"5672").decode()

# Reads a Secret beside the planned object, by name.
ReadSecret = Callable[[str], Manifest | None]


def planned_pushes(planned: Mapping[str, Manifest | None], cluster: str) -> Iterator[Manifest]:
    prefix = f"{cluster}|{resource('PushSecret').qualified_name}|"
    return (push for key, push in planned.items() if push and key.startswith(prefix))


def product_of(planned: Manifest, read: ReadSecret, pushes: Iterable[Manifest], clock: Clock) -> Manifest | None:
    """The Secret as it would be, unless it is so already."""
    name, spec = published_secret(planned), planned.get("spec", {})
    if not name:
        return None
    known: dict[str, str] = {}
    if planned["kind"] == "ExternalSecret":
        named = [entry["secretKey"] for entry in spec.get("data", ())]
        guessed = dict.fromkeys(spec.get("target", {}).get("template", {}).get("data") or named or _LOGIN, _UNKNOWN)
        known = dict(_read_back(planned, read, list(pushes)))
    elif planned["kind"] == "RabbitmqCluster":
        guessed = dict.fromkeys((*_LOGIN, "host"), _UNKNOWN) | {"port": _AMQP_PORT}
    else:
        guessed = dict.fromkeys(_CERTIFICATE, _UNKNOWN)
    live = read(name)
    stored = (live or {}).get("data") or {}
    data = (guessed if live is None or spec.get("data") else {}) | stored | known
    if live is not None and data == stored:
        return None
    metadata = {"name": name, "namespace": planned["metadata"]["namespace"]}
    if planned["kind"] != "Certificate":
        owner = {key: planned[key] for key in ("apiVersion", "kind")} | {"controller": True}
        metadata["ownerReferences"] = [owner | {key: planned["metadata"][key] for key in ("name", "uid")}]
    return simulate(
        live, {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, **(live or {}), "data": data}, clock
    )


def _read_back(external: Manifest, read: ReadSecret, pushes: list[Manifest]) -> Iterator[tuple[str, str]]:
    """What a planned push puts in the store comes back under the ExternalSecret's keys."""
    for entry in external["spec"].get("data", ()):
        remote = entry.get("remoteRef", {})
        for push in pushes:
            paths = {each["match"]["remoteRef"]["remoteKey"] for each in push["spec"].get("data", ())}
            if remote.get("key") in paths and push["metadata"]["namespace"] == external["metadata"]["namespace"]:
                source = read(push["spec"]["selector"].get("secret", {}).get("name", "")) or {}
                if value := (source.get("data") or {}).get(remote.get("property")):
                    yield entry["secretKey"], value

"""Check mode's view of a cluster: what is stored, with what a file seeds and what the pass has planned on top."""

import base64
from collections.abc import Iterable, Mapping
from typing import Any

from ..api.resources import Manifest, Resource, UnknownKind, resource_of
from .clock import Clock
from .redaction import content, is_secret, public

PLACEHOLDER_UID = "00000000-0000-0000-0000-000000000000"
# Stands for a planned Secret's values, which must not enter the pass's state.
UNKNOWN_VALUE = b"(known after apply)"

_WITHOUT_STATUS = {"ConfigMap", "CronJob", "NetworkPolicy", "Secret", "ServiceAccount"}
_SIGNS_OF_READINESS = {"Job": ["Complete"], "Deployment": ["Available"], "RabbitmqCluster": ["AllReplicasReady"]}


def object_key(cluster: str, resource: Resource, namespace: str, name: str) -> str:
    return f"{cluster}|{resource.qualified_name}|{namespace if resource.namespaced else ''}|{name}"


def has_labels(manifest: Manifest, labels: Mapping[str, str]) -> bool:
    own = manifest["metadata"].get("labels") or {}
    return all(own.get(key) == value for key, value in labels.items())


def merged(live: Any, patch: Any) -> Any:
    """Apply a JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    base = live if isinstance(live, dict) else {}
    return {
        key: merged(base.get(key), patch[key]) if key in patch else base[key]
        for key in {**base, **patch}
        if patch.get(key, True) is not None
    }


def simulate(live: Manifest | None, wanted: Manifest, clock: Clock) -> Manifest:
    """Guess the server's answer to a write where it cannot give a dry run."""
    if live is None:
        identity = {"uid": PLACEHOLDER_UID, "generation": 1, "creationTimestamp": clock.timestamp()}
        return {**wanted, "metadata": {**wanted["metadata"], **identity}}
    metadata = {**live["metadata"], **wanted["metadata"]}
    result = {**wanted, "metadata": metadata}
    if "status" in live:
        result["status"] = live["status"]
    if "generation" in live["metadata"]:
        metadata["generation"] = live["metadata"]["generation"] + (wanted.get("spec") != live.get("spec"))
    return result


def as_planned(manifest: Manifest) -> Manifest:
    """What later reads see of a planned write: the object once its controller has done its work."""
    planned = public(manifest)
    if is_secret(manifest):
        planned["data"] = dict.fromkeys(planned.pop("dataKeys"), base64.b64encode(UNKNOWN_VALUE).decode())
    if manifest["kind"] not in _WITHOUT_STATUS:
        planned["status"] = {**manifest.get("status", {}), **_settled_status(manifest)}
    return planned


def _settled_status(manifest: Manifest) -> Manifest:
    kind = manifest["kind"]
    signs = _SIGNS_OF_READINESS.get(kind, ["Ready", "Available"])
    status: Manifest = {
        "observedGeneration": manifest["metadata"].get("generation", 0),
        "conditions": [{"type": sign, "status": "True"} for sign in signs],
    }
    if kind == "Deployment":
        status |= dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas"), manifest["spec"].get("replicas", 1))
    elif kind == "DaemonSet":
        nodes = manifest.get("status", {}).get("desiredNumberScheduled", 0)
        status |= dict.fromkeys(("desiredNumberScheduled", "updatedNumberScheduled", "numberReady"), nodes)
    elif kind == "HTTPRoute":
        status["parents"] = [{"conditions": [{"type": "Accepted", "status": "True"}]}]
    return status


def index_seeds(documents: Iterable[Manifest], default_namespace: str) -> dict[str, Manifest]:
    """A file's objects by key, as if they had been applied to the management cluster."""
    seeds = {}
    for document in documents:
        try:
            resource = resource_of(document)
        except UnknownKind:
            continue
        seed = _with_string_data_folded(content({"metadata": {}, **document}))
        if "status" in document:
            seed["status"] = document["status"]
        if resource.namespaced:
            seed["metadata"].setdefault("namespace", default_namespace)
        seeds[object_key("", resource, seed["metadata"].get("namespace", ""), seed["metadata"].get("name", ""))] = seed
    return seeds


def _with_string_data_folded(manifest: Manifest) -> Manifest:
    if is_secret(manifest):
        plain = manifest.pop("stringData", None) or {}
        encoded = {key: base64.b64encode(str(value).encode()).decode() for key, value in plain.items()}
        manifest["data"] = {**(manifest.get("data") or {}), **encoded}
    return manifest


def seeded(live: Manifest | None, seed: Manifest, clock: Clock) -> Manifest:
    """The seed in place of the stored object, which keeps its identity, status and others' labels and annotations."""
    if live is not None:
        seed = {**seed, "metadata": merged(live["metadata"], seed["metadata"])}
    return simulate(live, seed, clock)

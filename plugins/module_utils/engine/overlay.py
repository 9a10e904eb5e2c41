"""Check mode's view of a cluster: what is stored, with what a file seeds and what the pass has planned on top."""

import base64
import uuid
from collections.abc import Iterable, Mapping
from typing import Any

from ..api.kinds import KINDS
from ..api.resources import Manifest, Resource, UnknownKind, resource_of
from ..kube.clock import Clock
from ..kube.progress import RECONCILING, STALLED
from ..kube.redaction import LAST_APPLIED, SERVER_METADATA, content, is_secret, public
from ..manifests import ManifestError

# Stands for a planned Secret's values, which must not enter the pass's state.
UNKNOWN_VALUE = b"(known after apply)"
# The field manager of what `smalt apply` stores from a file.
FILE_MANAGER = "smalt"

_FILE_MANAGERS = (FILE_MANAGER, "kubectl", "kubectl-client-side-apply", "kubectl-create")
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
        place = "/".join((wanted["kind"], wanted["metadata"].get("namespace", ""), wanted["metadata"].get("name", "")))
        identity = {
            "uid": str(uuid.uuid5(uuid.NAMESPACE_URL, place)),
            "generation": 1,
            "creationTimestamp": clock.timestamp(),
        }
        return {**wanted, "metadata": {**wanted["metadata"], **identity}}
    metadata = wanted["metadata"] | {key: value for key, value in live["metadata"].items() if key in SERVER_METADATA}
    result = {**wanted, "metadata": metadata}
    if "status" in live:
        result["status"] = live["status"]
    if "generation" in live["metadata"]:
        metadata["generation"] = live["metadata"]["generation"] + (wanted.get("spec") != live.get("spec"))
    return result


def as_planned(manifest: Manifest) -> Manifest:
    """What later reads see of a planned write: the object once its controller has done its work."""
    if manifest["kind"] in _WITHOUT_STATUS:
        return manifest
    return {**manifest, "status": {**manifest.get("status", {}), **_settled_status(manifest)}}


def without_values(manifest: Manifest) -> Manifest:
    """A planned object as the pass's state may hold it."""
    planned = public(manifest)
    if is_secret(manifest):
        planned["data"] = dict.fromkeys(planned.pop("dataKeys"), base64.b64encode(UNKNOWN_VALUE).decode())
    return planned


def published_secret(manifest: Manifest) -> str:
    """The name of the Secret that the object's controller writes, or nothing."""
    name, spec = manifest["metadata"]["name"], manifest.get("spec", {})
    match manifest["kind"]:
        case "Certificate":
            return str(spec.get("secretName", ""))
        case "ExternalSecret":
            return str(spec.get("target", {}).get("name", name))
        case "OVNCentral":
            return str(manifest.get("status", {}).get("clientSecretName", f"{name}-client"))
        case "RabbitmqCluster":
            return f"{name}-default-user"
    return ""


def _settled_status(manifest: Manifest) -> Manifest:
    kind = manifest["kind"]
    signs = _SIGNS_OF_READINESS.get(kind, ["Ready", "Available"])
    status: Manifest = {
        "observedGeneration": manifest["metadata"].get("generation", 0),
        "conditions": [{"type": sign, "status": "True"} for sign in signs],
    }
    if kind in KINDS:
        # Its own pass may follow, and goes on from its other conditions.
        conditions = manifest.get("status", {}).get("conditions", ())
        others = [each for each in conditions if each["type"] not in ("Ready", RECONCILING, STALLED)]
        status["conditions"] = [*others, {"type": "Ready", "status": "True"}]
    elif "cloudCredentialsRef" in manifest.get("spec", {}):
        # K-ORC's id of the row in Keystone.
        status["id"] = manifest.get("status", {}).get("id") or UNKNOWN_VALUE.decode()
    elif kind == "RabbitmqCluster":
        status["defaultUser"] = {"secretReference": {"name": published_secret(manifest)}}
    elif kind == "OVNCentral" and "clientSecretName" not in manifest.get("status", {}):
        status["clientSecretName"] = published_secret(manifest)
        for database, port in (("northbound", 6641), ("southbound", 6642)):
            status[database] = dict.fromkeys(("dbAddress", "internalDbAddress"), f"ssl:{UNKNOWN_VALUE.decode()}:{port}")
    elif kind == "Deployment":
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
        seed = as_submitted(document)
        if "status" in document:
            seed["status"] = document["status"]
        if resource.namespaced:
            seed["metadata"].setdefault("namespace", default_namespace)
        seeds[object_key("", resource, seed["metadata"].get("namespace", ""), seed["metadata"].get("name", ""))] = seed
    return seeds


def as_submitted(document: Manifest) -> Manifest:
    """A file's object without what the server sets, and with a Secret's stringData folded into its data.

    Raises ManifestError.
    """
    if not isinstance(document.get("metadata", {}), dict):
        raise ManifestError(f"the metadata of this {document['kind']} must be a mapping")
    manifest = content({"metadata": {}, **document})
    if is_secret(manifest):
        values = {key: _decoded(key, text) for key, text in _texts(manifest, "data").items()}
        values |= {key: text.encode() for key, text in _texts(manifest, "stringData").items()}
        manifest.pop("stringData", None)
        manifest["data"] = {key: base64.b64encode(value).decode() for key, value in values.items()}
    return manifest


def _texts(secret: Manifest, part: str) -> dict[str, str]:
    """An unquoted `0123` or `no` has lost its spelling by now, so it would be stored as another password."""
    entries = secret.get(part) or {}
    if not isinstance(entries, dict):
        raise ManifestError(f"the {part} of this Secret must be a mapping")
    for key, value in entries.items():
        if not isinstance(value, str | None):
            raise ManifestError(f"{part}.{key} of this Secret must be text; put the value in quotes")
    return {key: value or "" for key, value in entries.items()}


def _decoded(key: str, text: str) -> bytes:
    try:
        return base64.b64decode(text.replace("\n", "").replace("\r", ""), validate=True)
    except ValueError:
        raise ManifestError(f"data.{key} of this Secret is not base64; plain text goes under stringData") from None


def replaced(live: Manifest, wanted: Manifest) -> Manifest:
    """One of Smalt's resources with a file's spec. Labels and annotations stay, unless an earlier file set them."""
    metadata = dict(live["metadata"])
    for part in ("labels", "annotations"):
        from_files = {
            field.removeprefix("f:")
            for entry in metadata.get("managedFields", ())
            if entry["manager"] in _FILE_MANAGERS
            for field in entry.get("fieldsV1", {}).get("f:metadata", {}).get(f"f:{part}", ())
        } - {LAST_APPLIED}
        kept = {key: value for key, value in metadata.pop(part, {}).items() if key not in from_files}
        if entries := merged(kept, wanted["metadata"].get(part) or {}):
            metadata[part] = entries
    result = {**live, "metadata": metadata, "spec": wanted.get("spec", {})}
    default = KINDS[live["kind"]].default
    return {**live, "metadata": metadata} if default(result).get("spec") == default(live).get("spec") else result


def seeded(live: Manifest | None, seed: Manifest, clock: Clock) -> Manifest:
    """The seed in place of the stored object, which keeps its identity, status and others' labels and annotations."""
    if live is not None:
        seed = replaced(live, seed) if live["kind"] in KINDS else merged(live, seed)
    return simulate(live, seed, clock)

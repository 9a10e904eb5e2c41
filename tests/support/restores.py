"""A backup and a restore as Velero does them, and the children of a release that set no ownership labels."""

from contextlib import ExitStack

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES, Resource
from smalt_sandbox.api import MERGE_PATCH

_ENDPOINTS = Resource("v1", "Endpoints", "endpoints")
_KINDS = [*(known for known in RESOURCES if known.namespaced and known.kind != "Event"), _ENDPOINTS]
# A finished Job is not restored, and the rest is made anew by its controller.
_NOT_RESTORED = ("EndpointSlice", "Endpoints", "Job", "Lease", "Pod", "ReplicaSet")
_SAVED = ("name", "namespace", "labels", "annotations", "finalizers")
VELERO_LABELS = {"velero.io/backup-name": "cloud", "velero.io/restore-name": "cloud-1"}
_OWNER_LABELS = ("c5c3.io/controlplane-", "openstack.c5c3.io/owner-")
_NEW_ANNOTATIONS = ("smalt/children-claimed", "smalt/release-state")


def stored(api, namespace):
    """By kind and name."""
    return {
        (known, item["metadata"]["name"]): {"apiVersion": known.api_version, "kind": known.kind, **item}
        for known in _KINDS
        if (listing := api.send("GET", known.path(namespace))).status == 200
        for item in listing.json()["items"]
    }


def restore(*places, edit=lambda saved: None):
    """Every object of each (sandbox, namespace) comes back with a new UID, Velero's labels, no status and no owner.

    OpenBao and the databases stay as they are. `edit` may change an object in the backup.
    """
    with ExitStack() as stack:
        for sandbox, namespace in places:
            stack.enter_context(sandbox.stand_ins.stop(namespace))
        for sandbox, namespace in places:
            backup = stored(sandbox.api, namespace)
            _empty(sandbox.api, namespace)
            for (known, _), saved in backup.items():
                if known.kind not in _NOT_RESTORED and "deletionTimestamp" not in saved["metadata"]:
                    edit(saved)
                    _bring_back(sandbox.api, known, saved)


def rebuild(sandbox, namespace, *manifests):
    """Nothing comes back but these manifests. OpenBao and the databases stay as they are."""
    with sandbox.stand_ins.stop(namespace):
        _empty(sandbox.api, namespace)
    for one in manifests:
        sandbox.api.create(one)


def _empty(api, namespace):
    api.wait_for(lambda: not _wipe(api, namespace), "an empty namespace")


def _wipe(api, namespace):
    """Tells whether there was anything."""
    found = [key for key in stored(api, namespace) if (key[0].kind, key[1]) != ("ServiceAccount", "default")]
    for known, name in found:
        api.send("PATCH", known.path(namespace, name), {"metadata": {"finalizers": None}}, content_type=MERGE_PATCH)
        api.send("DELETE", known.path(namespace, name), {"gracePeriodSeconds": 0, "propagationPolicy": "Background"})
    return bool(found)


def _bring_back(api, known, saved):
    old = saved["metadata"]
    body = {key: value for key, value in saved.items() if key != "status"}
    body["metadata"] = {key: old[key] for key in _SAVED if key in old}
    body["metadata"]["labels"] = old.get("labels", {}) | VELERO_LABELS
    if known.qualified_name == "services":
        body["spec"] = {key: value for key, value in body["spec"].items() if not key.startswith("clusterIP")}
    answer = api.send("POST", known.path(old["namespace"]), body)
    assert answer.status in (201, 409), answer.data
    if managers := [entry for entry in old.get("managedFields", ()) if not entry.get("subresource")]:
        patch = {"metadata": {"managedFields": managers}}
        api.request("PATCH", known.path(old["namespace"], old["name"]), patch, content_type=MERGE_PATCH)


def unlabel(saved):
    """An `edit`: the backup is of a release whose children beside their owner had only an owner reference."""
    metadata = saved["metadata"]
    if metadata["name"].endswith("-digest-key"):
        # Such a release had none.
        return
    for part, new in (("labels", _OWNER_LABELS), ("annotations", _NEW_ANNOTATIONS)):
        metadata[part] = {key: value for key, value in metadata.get(part, {}).items() if not key.startswith(new)}


def strip_labels(api, namespace):
    """The same for the live objects."""
    for (known, name), live in stored(api, namespace).items():
        before = {part: live["metadata"].get(part, {}) for part in ("labels", "annotations")}
        unlabel(live)
        gone = {part: dict.fromkeys(before[part].keys() - live["metadata"].get(part, {}).keys()) for part in before}
        if any(gone.values()):
            api.request_if_present("PATCH", known.path(namespace, name), {"metadata": gone}, content_type=MERGE_PATCH)


def identities(api, namespace):
    """What tells whether an object was replaced, restarted or given other values."""
    return {
        f"{known.qualified_name}/{name}": (
            live["metadata"]["uid"],
            live["metadata"].get("generation"),
            live.get("data"),
        )
        for (known, name), live in stored(api, namespace).items()
        if known.kind not in _NOT_RESTORED
    }


def orphan(driven):
    """`kubectl delete --cascade=orphan`. The garbage collector has finished before the first pass."""
    api, address = driven.api, (driven.kind, driven.namespace, driven.name)
    api.delete(*address, propagation="Orphan")
    api.wait_for_object(*address, lambda live: "orphan" not in live["metadata"]["finalizers"], "orphan", timeout=60)
    return driven.run()

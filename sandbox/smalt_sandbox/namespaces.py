"""Remove a namespace at once, whatever finalizers its objects hold."""

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Resource

from .api import MERGE_PATCH, Api, manifest, resource, wait_for
from .audit import Audit

_HOLD = "smalt/purge"


def purge_namespace(api: Api, audit: Audit, namespace: str, since: int) -> None:
    """The namespace controller waits five seconds and then asks for every kind; the audit log knows which are there."""
    if not (live := api.get("Namespace", "", namespace)):
        return
    if "deletionTimestamp" not in live["metadata"]:
        # The controller sweeps by name, and so on into the next namespace of that name. It skips a finalized one.
        _finalize(api, namespace, [_HOLD])
        api.delete("Namespace", "", namespace)

    def is_empty() -> bool:
        written = {
            Resource(request.api_version, "", request.resource)
            for request in audit.writes(since, namespace=namespace)
            if request.resource != "namespaces" and request.verb in ("create", "patch", "update")
        }
        removed = [_remove_all(api, known, namespace) for known in {*written, resource("Lease")}]
        return not any(removed)

    wait_for(is_empty, f"namespace {namespace} to empty", timeout=120)
    path = resource("Namespace").path(name=namespace)
    api.request_if_present("PATCH", path, {"metadata": {"finalizers": None}}, content_type=MERGE_PATCH)
    _finalize(api, namespace, [])


def _finalize(api: Api, namespace: str, held_by: list[str]) -> None:
    finalized = manifest("Namespace", "", namespace, metadata={"finalizers": held_by}, spec={"finalizers": []})
    api.request_if_present("PUT", f"{resource('Namespace').path(name=namespace)}/finalize", finalized)


def _remove_all(api: Api, known: Resource, namespace: str) -> bool:
    """Tell whether there was anything to remove. Refusals are left to the next round."""
    listing = api.send("GET", known.path(namespace))
    if listing.status != 200 or not (items := listing.json()["items"]):
        return False
    api.send("DELETE", known.path(namespace), {"gracePeriodSeconds": 0, "propagationPolicy": "Background"})
    for item in items:
        if item["metadata"].get("finalizers"):
            path = known.path(namespace, item["metadata"]["name"])
            api.send("PATCH", path, {"metadata": {"finalizers": None}}, content_type=MERGE_PATCH)
    return True

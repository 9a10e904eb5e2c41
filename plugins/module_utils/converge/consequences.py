"""What a plan's changes mean for a running cloud."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..api.kinds import KINDS
from ..api.resources import Manifest, resource
from ..api.services import SERVICES
from ..credentials.keyed_digests import key_secret_name
from ..engine.retention import drops_data, kept_keys_prefix
from .differences import Difference, mounted_config_maps
from .inventory import Found, Inventory

_ORDER = ("destroy", "keep", "job", "restart", "unknown")
_DATA_OF = {
    "MariaDB": "the database server, and with it access to every schema",
    "Namespace": "the namespace and everything in it",
    "OpenBaoCluster": "the vault, and with it access to every secret in it",
    "PersistentVolumeClaim": "the volume",
    "RabbitmqCluster": "the message bus and its queues",
}
_KEPT = {
    "MariaDB": "the database server stays, with every schema",
    "Namespace": "the namespace stays, since it holds data",
    "OpenBaoCluster": "the vault stays, with its seal key and every secret in it",
    "Secret": "Keystone's keys stay, here and in the secret store",
}
_ROWS = {"ApplicationCredential", "Domain", "Endpoint", "Project", "Region", "Role", "Service", "User"}
_OTHERS_SERVICES = [service.kind for service in SERVICES.values() if not service.is_ours]
_MEANING_OF_DIGEST = {
    "authtoken": "service user's password",
    "db-connection": "database login",
    "nova-notifier": "Nova notifier's password",
    "ovn-client": "OVN client certificate",
    "transport-url": "message bus URL",
}


@dataclass(frozen=True)
class Consequence:
    # One of _ORDER.
    type: str
    cluster: str
    apiVersion: str  # noqa: N815 (as in the manifest)
    kind: str
    namespace: str
    name: str
    message: str


def consequences_of(differences: Sequence[Difference], inventory: Inventory) -> list[Consequence]:
    new_secrets = {(one.cluster, *one.ref[1:]) for one in differences if one.ref.kind == "Secret" and not one.before}
    found = [
        Consequence(effect, one.cluster, one.manifest["apiVersion"], *one.ref, message)
        for one in differences
        for effect, message in _effects(one, _key_of(one) in new_secrets)
    ]
    found += _kept_by_planes(differences, inventory)
    return sorted(found, key=lambda consequence: _ORDER.index(consequence.type))


def _kept_by_planes(differences: Sequence[Difference], inventory: Inventory) -> Iterator[Consequence]:
    deleted = [Found(one.cluster, one.manifest) for one in differences if one.action == "delete"]
    going = {found.key for found in deleted}
    for plane in deleted:
        if plane.ref.kind != "ControlPlane" or drops_data(plane.manifest["metadata"]):
            continue
        for child in inventory.owned(plane, map(resource, _KEPT)):
            is_data = child.ref.kind != "Secret" or child.ref.name.startswith(kept_keys_prefix(plane.ref.name))
            if is_data and child.key not in going:
                yield Consequence(
                    "keep", child.cluster, child.manifest["apiVersion"], *child.ref, _KEPT[child.ref.kind]
                )


def _key_of(workload: Difference) -> tuple[str, str, str]:
    """Where the key of its digests is."""
    labels = workload.manifest["metadata"].get("labels") or {}
    kind, name = (labels.get(f"app.kubernetes.io/{label}", "") for label in ("name", "instance"))
    return workload.cluster, workload.ref.namespace, key_secret_name({"kind": kind, "metadata": {"name": name}})


def _effects(difference: Difference, has_new_key: bool) -> Iterator[tuple[str, str]]:
    kind, before, after = difference.ref.kind, difference.before, difference.after
    if before and difference.action == "replace" and kind == "ApplicationCredential":
        yield "destroy", "the old credential in Keystone, once the new one is delivered and any grace period is over"
    elif before and difference.action in ("delete", "replace"):
        yield from _losses(before)
    if after and kind == "Job" and difference.action != "update":
        container = after["spec"]["template"]["spec"]["containers"][0]
        yield "job", f"runs with {container['image']}"
    elif before and after and kind in ("Deployment", "DaemonSet"):
        if causes := list(_causes_of_restart(before, after, has_new_key)) or ["it is created anew"] * (
            difference.action == "replace"
        ):
            yield "restart", "; ".join(causes)
    elif before and after and kind in _OTHERS_SERVICES and before.get("spec") != after.get("spec"):
        yield "unknown", "its own operator decides what restarts or migrates"


def _losses(old: Manifest) -> Iterator[tuple[str, str]]:
    kind, spec = old["kind"], old.get("spec") or {}
    if kind in _DATA_OF:
        yield "destroy", _DATA_OF[kind]
    elif kind == "Secret" and "-keystone-kept-" in old["metadata"]["name"]:
        yield "destroy", "Keystone's keys"
    elif kind == "Database":
        schema = spec.get("name", old["metadata"]["name"])
        kept = spec.get("cleanupPolicy") == "Skip"
        yield ("keep", f"the schema {schema} stays") if kept else ("destroy", f"the schema {schema} is dropped")
    elif kind == "PushSecret" and spec.get("deletionPolicy") == "Delete":
        paths = {entry["match"]["remoteRef"]["remoteKey"] for entry in spec.get("data", ())}
        yield "destroy", f"{', '.join(sorted(paths))} in the secret store"
    elif kind in _ROWS and spec.get("managementPolicy") == "managed":
        if spec.get("managedOptions", {}).get("onDelete") != "detach":
            yield "destroy", "its entry in Keystone"
    elif kind in _OTHERS_SERVICES:
        yield "destroy", "the service; its own operator decides about its data"
    elif kind in KINDS and kind.startswith("Neutron"):
        yield "destroy", "the service"


def _causes_of_restart(before: Manifest, after: Manifest, has_new_key: bool) -> Iterator[str]:
    old, new = before["spec"]["template"], after["spec"]["template"]
    if old == new:
        return
    old_image, new_image = (template["spec"]["containers"][0]["image"] for template in (old, new))
    old_notes, new_notes = (template["metadata"].get("annotations") or {} for template in (old, new))
    digests = [
        key.rpartition("/")[2].removesuffix("-hash")
        for key in {**old_notes, **new_notes}
        if key.endswith("-hash") and old_notes.get(key) != new_notes.get(key)
    ]
    causes = [f"the {_MEANING_OF_DIGEST.get(name, name)} changes" for name in digests]
    if causes and has_new_key:
        causes = ["the digests of its credentials get a new key"]
    if mounted_config_maps(before) != mounted_config_maps(after):
        causes.insert(0, "the config changes")
    if old_image != new_image:
        causes.insert(0, f"the image becomes {new_image}")
    yield from causes or ["the pod's settings change"]

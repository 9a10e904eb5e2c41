"""Marking a child as a resource's own, and telling its children from other people's objects."""

from ..api.resources import Manifest
from ..kube.client import describe
from ..kube.digests import shortened
from ..kube.errors import NotOwned
from .cluster import Cluster
from .overlay import has_labels

# The group whose kinds keep children in other namespaces of the management cluster.
_SPANNING_GROUP = "c5c3.io/"
_REMOTE_PREFIX = "openstack.c5c3.io/owner"
_LONGEST_LABEL = 63


def controller_of(manifest: Manifest) -> Manifest | None:
    return next((owner for owner in manifest["metadata"].get("ownerReferences") or () if owner.get("controller")), None)


def can_reference_owner(cluster: Cluster, manifest: Manifest) -> bool:
    """Garbage collection follows a reference only within one namespace of one cluster."""
    return not cluster.is_remote and manifest["metadata"].get("namespace") == cluster.run.namespace


def spanning_labels(owner: Manifest) -> dict[str, str]:
    """What marks the children of a ControlPlane or a KeystoneService in other namespaces."""
    return _naming(_SPANNING_GROUP + owner["kind"].lower(), owner)


def remote_labels(owner: Manifest) -> dict[str, str]:
    """What marks any resource's children on a target cluster."""
    return {f"{_REMOTE_PREFIX}-kind": owner["kind"], **_naming(_REMOTE_PREFIX, owner)}


def _naming(prefix: str, owner: Manifest) -> dict[str, str]:
    return {f"{prefix}-{key}": shortened(owner["metadata"][key], _LONGEST_LABEL) for key in ("name", "namespace")}


def is_child_of(manifest: Manifest, owner: Manifest) -> bool:
    """Whether an object is a child of this owner.

    For a ControlPlane or a KeystoneService other than the resource of the pass.
    """
    controller = controller_of(manifest) or {}
    return controller.get("uid") == owner["metadata"]["uid"] or has_labels(manifest, spanning_labels(owner))


def ownership_labels(cluster: Cluster) -> dict[str, str]:
    """The labels that stand in for an owner reference on this cluster."""
    run = cluster.run
    labels = spanning_labels(run.cr) if run.cr["apiVersion"].startswith(_SPANNING_GROUP) else {}
    return labels | remote_labels(run.cr) if cluster.is_remote else labels


def owns(cluster: Cluster, manifest: Manifest) -> bool:
    controller = controller_of(manifest)
    if controller and controller["uid"] == cluster.run.cr["metadata"]["uid"]:
        return True
    labels = ownership_labels(cluster)
    return bool(labels) and has_labels(manifest, labels)


def claimed(cluster: Cluster, manifest: Manifest) -> Manifest:
    """A copy that carries the owner reference or, where that cannot work, the ownership labels."""
    metadata = dict(manifest["metadata"])
    if can_reference_owner(cluster, manifest):
        cr = cluster.run.cr
        reference = {"apiVersion": cr["apiVersion"], "kind": cr["kind"], "name": cluster.run.name}
        reference |= {"uid": cr["metadata"]["uid"], "controller": True, "blockOwnerDeletion": True}
        others = [owner for owner in metadata.get("ownerReferences") or () if owner["uid"] != reference["uid"]]
        metadata["ownerReferences"] = [*others, reference]
    else:
        metadata["labels"] = {**(metadata.get("labels") or {}), **ownership_labels(cluster)}
    return {**manifest, "metadata": metadata}


def require_writable(cluster: Cluster, live: Manifest, adopt: bool | None = None) -> None:
    """Refuse another's object. By default one that nobody controls is adopted, beside the resource only."""
    if owns(cluster, live):
        return
    controller = controller_of(live)
    if controller is None and (can_reference_owner(cluster, live) if adopt is None else adopt):
        return
    run = cluster.run
    holder = f"; {controller['kind']} {controller['name']} controls it" if controller else ""
    subject = describe(*cluster.address(live))
    raise NotOwned(f"{subject} exists and is not owned by {run.cr['kind']} {run.namespace}/{run.name}{holder}")

"""Marking a child as a resource's own, and telling its children from other people's objects."""

from ..api.resources import Manifest, UnknownKind, resource, resource_of
from ..kube.client import describe
from ..kube.digests import shortened
from ..kube.errors import ApiError, NotOwned, Wait
from .cluster import Cluster
from .overlay import has_labels
from .retention import outlives

# The group whose kinds have labels of their own, and keep children in other namespaces of the management cluster.
_SPANNING_GROUP = "c5c3.io/"
_REMOTE_PREFIX = "openstack.c5c3.io/owner"
_LONGEST_LABEL = 63
_GENERATOR = resource("VaultDynamicSecret")


def controller_of(manifest: Manifest) -> Manifest | None:
    return next((owner for owner in manifest["metadata"].get("ownerReferences") or () if owner.get("controller")), None)


def can_reference_owner(cluster: Cluster, manifest: Manifest) -> bool:
    """Garbage collection follows a reference only within one namespace of one cluster."""
    return not cluster.is_remote and manifest["metadata"].get("namespace") == cluster.run.namespace


def spanning_labels(owner: Manifest) -> dict[str, str]:
    """What marks the children of a ControlPlane or a KeystoneService."""
    return _naming(_SPANNING_GROUP + owner["kind"].lower(), owner)


def remote_labels(owner: Manifest) -> dict[str, str]:
    """What marks any resource's children on a target cluster, and those of a Neutron or an agent everywhere."""
    return {f"{_REMOTE_PREFIX}-kind": owner["kind"], **_naming(_REMOTE_PREFIX, owner)}


def _naming(prefix: str, owner: Manifest) -> dict[str, str]:
    return {f"{prefix}-{key}": shortened(owner["metadata"][key], _LONGEST_LABEL) for key in ("name", "namespace")}


def is_child_of(manifest: Manifest, owner: Manifest) -> bool:
    """Whether an object is a child of this owner.

    For a ControlPlane or a KeystoneService other than the resource of the pass.
    """
    controller = controller_of(manifest) or {}
    return controller.get("uid") == owner["metadata"]["uid"] or has_labels(manifest, spanning_labels(owner))


def labels_of(owner: Manifest, is_remote: bool = False) -> dict[str, str]:
    """The labels that name a child's owner. Unlike an owner reference, they survive a restore."""
    if not owner["apiVersion"].startswith(_SPANNING_GROUP):
        return remote_labels(owner)
    return spanning_labels(owner) | (remote_labels(owner) if is_remote else {})


def ownership_labels(cluster: Cluster) -> dict[str, str]:
    return labels_of(cluster.run.cr, cluster.is_remote)


def owns(cluster: Cluster, manifest: Manifest) -> bool:
    """By reference, or by its labels unless another controller has it."""
    controller = controller_of(manifest)
    if controller and controller["uid"] == cluster.run.cr["metadata"]["uid"]:
        return True
    if not (has_labels(manifest, ownership_labels(cluster)) or _has_our_generator(cluster, manifest)):
        return False
    return controller is None or not _is_live(cluster, manifest, controller)


def claimed(cluster: Cluster, manifest: Manifest, refer: bool = True) -> Manifest:
    """A copy that carries the ownership labels and, where one can work, the owner reference."""
    metadata = dict(manifest["metadata"])
    metadata["labels"] = {**(metadata.get("labels") or {}), **ownership_labels(cluster)}
    if can_reference_owner(cluster, manifest):
        # Whoever marks an object has found it free of other live controllers.
        others = [owner for owner in metadata.pop("ownerReferences", None) or () if not owner.get("controller")]
        others = [owner for owner in others if not (_names_owner(cluster, owner) or _names_anchor(cluster, owner))]
        if references := [*others, *_references(cluster, manifest, refer)]:
            metadata["ownerReferences"] = references
    return {**manifest, "metadata": metadata}


def is_marked(cluster: Cluster, live: Manifest) -> bool:
    return claimed(cluster, live) == live


def mark(cluster: Cluster, live: Manifest, refer: bool = True) -> Manifest:
    """Bring a child's marks up to date, and change nothing else."""
    wanted = claimed(cluster, live, refer)["metadata"]
    marks = {"ownerReferences": wanted.get("ownerReferences")}
    if refer:
        _require_living_owner(cluster, live)
    if not is_reissued_by_labels(cluster, live):
        marks["labels"] = wanted["labels"]
    return cluster.patch(live, {"metadata": marks})


def is_reissued_by_labels(cluster: Cluster, live: Manifest) -> bool:
    """External Secrets would answer new labels with a new database login, and the pods that use it would restart."""
    is_synced = bool(live.get("status", {}).get("syncedResourceVersion"))
    return bool(login_generator_of(live)) and is_synced and not has_labels(live, ownership_labels(cluster))


def login_generator_of(manifest: Manifest) -> str:
    """The VaultDynamicSecret of its own name that an ExternalSecret draws on, or nothing."""
    sources = manifest.get("spec", {}).get("dataFrom", ()) if manifest["kind"] == "ExternalSecret" else ()
    generators = (source.get("sourceRef", {}).get("generatorRef", {}) for source in sources)
    name = manifest["metadata"]["name"]
    return name if any((one.get("kind"), one.get("name")) == (_GENERATOR.kind, name) for one in generators) else ""


def require_writable(cluster: Cluster, live: Manifest, adopt: bool = False) -> None:
    """Refuse another's object. With `adopt`, one that nobody controls is taken."""
    controller = controller_of(live)
    if owns(cluster, live):
        _require_living_owner(cluster, live)
    elif controller or not adopt:
        run = cluster.run
        holder = f"; {controller['kind']} {controller['name']} controls it" if controller else ""
        subject = describe(*cluster.address(live))
        raise NotOwned(f"{subject} exists and is not owned by {run.cr['kind']} {run.namespace}/{run.name}{holder}")


def anchor_name(owner: Manifest) -> str:
    """An empty Secret that is the second owner of a plane's children, and that the teardown deletes last.

    A deletion in the foreground would otherwise have the garbage collector take them all at once.
    """
    return f"{owner['metadata']['name']}-{owner['kind'].lower()}-anchor"


def witness_name(owner: Manifest) -> str:
    """An empty Secret that has only the resource as its owner, and so shows whether a deletion orphans."""
    return f"{owner['metadata']['name']}-{owner['kind'].lower()}-witness"


def is_always_unreferenced(owner: Manifest, child: Manifest) -> bool:
    return outlives(owner, child) or (child["kind"], child["metadata"]["name"]) == ("Secret", anchor_name(owner))


def _references(cluster: Cluster, child: Manifest, refer: bool) -> list[Manifest]:
    cr, anchor = cluster.run.cr, cluster.run.state.anchor
    if is_always_unreferenced(cr, child):
        return []
    own = {"apiVersion": cr["apiVersion"], "kind": cr["kind"], "name": cluster.run.name}
    references = [own | {"uid": cr["metadata"]["uid"], "controller": True, "blockOwnerDeletion": True}] * refer
    if not anchor or child["metadata"]["name"] == witness_name(cr):
        return references
    second = {"apiVersion": "v1", "kind": "Secret", "name": anchor_name(cr), "uid": anchor}
    # The garbage collector would remove the plane's own again.
    is_stripped = "deletionTimestamp" in cr["metadata"] and controller_of(child) is None
    return [second] if is_stripped else [*references, second]


def _names_anchor(cluster: Cluster, reference: Manifest) -> bool:
    is_named = (reference["kind"], reference["name"]) == ("Secret", anchor_name(cluster.run.cr))
    return is_named and bool(cluster.run.state.anchor)


def _names_owner(cluster: Cluster, reference: Manifest) -> bool:
    """The resource, or a predecessor of its name."""
    return (reference["kind"], reference["name"]) == (cluster.run.cr["kind"], cluster.run.name)


def _has_our_generator(cluster: Cluster, manifest: Manifest) -> bool:
    """Such an ExternalSecret goes without labels, so its generator's count."""
    name = login_generator_of(manifest)
    generator = cluster.get(_GENERATOR, name, manifest["metadata"]["namespace"]) if name else None
    return generator is not None and has_labels(generator, ownership_labels(cluster))


def _is_live(cluster: Cluster, manifest: Manifest, controller: Manifest) -> bool:
    """A controller that cannot be looked up counts as live."""
    if can_reference_owner(cluster, manifest) and _names_owner(cluster, controller):
        return False
    try:
        found = cluster.get(resource_of(controller), controller["name"], manifest["metadata"].get("namespace", ""))
    except UnknownKind:
        return True
    except ApiError as error:
        if error.code != 403:
            raise
        return True
    return found is not None and found["metadata"]["uid"] == controller["uid"]


def _require_living_owner(cluster: Cluster, live: Manifest) -> None:
    """A deletion that began during the pass may have orphaned the child, and a new reference would doom it."""
    run = cluster.run
    if run.check_mode or "deletionTimestamp" in run.cr["metadata"] or controller_of(live):
        return
    if controller_of(claimed(cluster, live)):
        stored = cluster.client.get(resource_of(run.cr), run.name, run.namespace)
        if stored is None or "deletionTimestamp" in stored["metadata"]:
            raise Wait("", f"The {run.cr['kind']} was deleted during the pass", 0)

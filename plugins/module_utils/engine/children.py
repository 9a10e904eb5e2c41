"""All children beside a resource at once: taking them back after a restore, and leaving them to a successor.

A step marks only what it writes. Old ConfigMaps, preserved services and the like are reached from here.
"""

from collections.abc import Iterator
from contextlib import suppress

from ..api.resources import KORC_KINDS, Manifest, resource
from ..api.services import SATELLITE_KINDS, SERVICE_KINDS
from ..kube.errors import ApiError, NotServed, Wait, failing_as
from . import remembering
from .cluster import address
from .overlay import has_labels
from .own_metadata import annotate, set_finalizers
from .ownership import (
    anchor_name,
    claimed,
    controller_of,
    is_always_unreferenced,
    is_marked,
    mark,
    ownership_labels,
    owns,
    require_writable,
    witness_name,
)
from .run import Pass

# The UIDs of the owners that the children were last given.
CLAIMED = "smalt/children-claimed"
_FINALIZERS = (
    "c5c3.io/keystoneservice-teardown",
    "c5c3.io/orc-teardown",
    "neutron.openstack.c5c3.io/finalizer",
    "openstack.c5c3.io/remote-children",
)
_SECRET = resource("Secret")
_RETRY_SECONDS = 60
_OF_KORC = [f"{known.kind}.{known.group}" for known in KORC_KINDS]
_OF_A_REGISTRATION = [kind for kind in _OF_KORC if not kind.startswith("ApplicationCredential.")]
CHILD_KINDS = {
    "Neutron": (
        *("ConfigMap", "CronJob", "Database", "Deployment", "Grant", "HTTPRoute", "HorizontalPodAutoscaler", "Job"),
        *("NetworkPolicy", "PodDisruptionBudget", "Secret", "Service", "User", "VerticalPodAutoscaler"),
    ),
    "NeutronMetadataAgent": ("ConfigMap", "DaemonSet", "Secret", "VerticalPodAutoscaler"),
    "KeystoneService": ("ExternalSecret", "PushSecret", "Secret", *_OF_A_REGISTRATION),
    "ControlPlane": (
        *("Certificate", "VaultDynamicSecret", "ExternalSecret", "KeystoneService", "MariaDB", "Memcached"),
        *("OpenBaoCluster", "OpenBaoTenant", "Password", "PushSecret", "RabbitmqCluster", "Role", "RoleBinding"),
        *("Secret", "SecretStore", "ServiceAccount", *SERVICE_KINDS, *SATELLITE_KINDS, *_OF_KORC),
    ),
}


def claim_children(run: Pass) -> None:
    """Give each child its labels and its owner reference. This lists them all, so it is done once for a UID."""
    is_plane = run.cr["kind"] == "ControlPlane"
    if is_plane:
        run.state.anchor = _ensure_empty_secret(run, anchor_name(run.cr))
    if _has_witness(run):
        _ensure_empty_secret(run, witness_name(run.cr))
    claim = f"{run.cr['metadata']['uid']} {run.state.anchor}".strip()
    if run.cr["metadata"].get("annotations", {}).get(CLAIMED) == claim:
        return
    home, has_inherited = run.management, False
    for child in _children(run):
        has_record = remembering.RECORD in child["metadata"].get("annotations", {}) and child["kind"] == "Secret"
        if (is_marked(home, child) and not has_record) or not (live := _whole(run, child)):
            continue
        marked = mark(home, live)
        if has_record:
            has_inherited |= remembering.inherit(run, marked)
    try:
        annotate(run, {CLAIMED: claim})
    except ApiError as error:
        # The webhook may be down, or refuse a stored spec that the steps have their own answer to.
        run.warnings.append(f"The children are claimed, which is not recorded yet: {error}")
        run.requeue_within(_RETRY_SECONDS)
    if has_inherited and "deletionTimestamp" not in run.cr["metadata"]:
        raise Wait("", "The next pass goes on from the release that the predecessor left", 0)


def is_held(cr: Manifest) -> bool:
    return not set(_FINALIZERS).isdisjoint(cr["metadata"].get("finalizers", ()))


def release_if_orphaning(run: Pass) -> bool:
    """If the resource is deleted with `--cascade=orphan`, let it go and leave all else. Tells whether it is."""
    if not is_held(run.cr):
        return False
    uid, held = run.cr["metadata"]["uid"], run.cr["metadata"]["finalizers"]
    if "orphan" not in held and run.state.memo.get("cascades") == uid:
        return False
    children = list(_children(run))
    referring = [child for child in children if controller_of(child)]
    # What has another owner loses its reference in the foreground too.
    bare = [
        child
        for child in children
        if not (child["metadata"].get("ownerReferences") or is_always_unreferenced(run.cr, child))
    ]
    # The garbage collector may have removed the references and its finalizer before any pass saw it.
    if _has_witness(run) and run.cr["metadata"].get("annotations", {}).get(CLAIMED, "").startswith(uid):
        is_orphaned = witness_name(run.cr) in [child["metadata"]["name"] for child in bare]
    else:
        is_orphaned = len(bare) > len(referring)
    if not ("orphan" in held or is_orphaned):
        run.state.memo["cascades"] = uid
        return False
    for child in children:
        if (child in referring or (child in bare and child["kind"] == "Secret")) and (live := _whole(run, child)):
            remembering.bequeath(run, mark(run.management, live, refer=False))
    set_finalizers(run, _FINALIZERS, present=False)
    return True


def _has_witness(run: Pass) -> bool:
    """Where the children beside it cannot tell: they have a second owner, or there may be none."""
    spec = run.cr.get("spec", {})
    home = spec.get("controlPlaneRef", {}).get("namespace") or run.namespace
    has_none_beside = bool(run.children_cluster_name) or (home != run.namespace and "account" not in spec)
    return run.cr["kind"] == "ControlPlane" or has_none_beside


def _ensure_empty_secret(run: Pass, name: str) -> str:
    """Returns its UID. A resource that is being deleted creates none."""
    home = run.management
    if live := home.get(_SECRET, name):
        if not owns(home, live):
            require_writable(home, live)
    elif "deletionTimestamp" not in run.cr["metadata"]:
        metadata = {"name": name, "namespace": run.namespace}
        live = home.create(claimed(home, {"apiVersion": "v1", "kind": "Secret", "metadata": metadata}))
    return str(live["metadata"]["uid"]) if live else ""


def _children(run: Pass) -> Iterator[Manifest]:
    """Only their metadata. The lists are not noted as reads, since no change to them calls for a pass."""
    home = run.management
    for kind in map(resource, CHILD_KINDS.get(run.cr["kind"], ())):
        with failing_as("", prefix=f"listing {kind.qualified_name}"):
            listed = []
            try:
                with suppress(NotServed):
                    listed = home.client.list_metadata(kind, run.namespace)
            except ApiError as error:
                if not (error.code == 403 and run.check_mode):
                    raise
        for item in listed:
            found = {**item, "apiVersion": kind.api_version, "kind": kind.kind}
            if "deletionTimestamp" in found["metadata"] or is_neighbours_product(run.cr, found):
                continue
            is_candidate = has_labels(found, ownership_labels(home)) or kind.kind == "ExternalSecret"
            if (controller_of(found) or {}).get("uid") == run.cr["metadata"]["uid"]:
                yield found
            elif is_candidate and (live := _whole(run, found)) and owns(home, live):
                yield live


def is_neighbours_product(owner: Manifest, found: Manifest) -> bool:
    """External Secrets and the RabbitMQ operator hand a child's labels on to what they make, and must control that."""
    if (controller_of(found) or {}).get("uid") == owner["metadata"]["uid"]:
        return False
    labels = found["metadata"].get("labels") or {}
    is_derived = owner["kind"] == "ControlPlane" and "app.kubernetes.io/name" in labels
    return is_derived or "reconcile.external-secrets.io/managed" in labels


def _whole(run: Pass, child: Manifest) -> Manifest | None:
    kind, namespace, name = address(child)
    live = run.management.get(kind, name, namespace)
    return live if live and live["metadata"]["uid"] == child["metadata"]["uid"] else None

"""What becomes of a row, or of a password in the store, when a KeystoneService's child is deleted."""

from collections.abc import Sequence

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.objects import ATTACH, DETACH, GROUP
from ...credentials.korc.taking_over import is_taking_its_double_along
from ...engine.cluster import Cluster
from .claiming import is_adopted
from .plane import access_of
from .registration import Registration
from .round_trip import settle_purge

# The kind of row on which another kind hangs.
_PARENTS = {"Endpoint": "Service", "RoleAssignment": "User"}


def is_managed(child: Manifest) -> bool:
    return bool(child["apiVersion"].startswith(f"{GROUP}/")) and not status.is_import(child)


def _adopted_kinds(registration: Registration, mark: str, children: Sequence[Manifest]) -> set[str]:
    """Of its service and its user. A block that has gone may have allowed it."""
    blocks = {"Service": registration.catalog, "User": registration.account}
    return {
        kind
        for child in filter(is_managed, children)
        if (kind := child["kind"]) in blocks
        and is_adopted(child, mark, (blocks[kind] or {"adopt": True}).get("adopt", False))
    }


def settle(
    cluster: Cluster,
    registration: Registration,
    mark: str,
    children: Sequence[Manifest],
    going: Sequence[Manifest],
    keep: bool,
) -> None:
    """Says so on each child that is going, before the first is deleted. With `keep` everything stays."""
    adopted = _adopted_kinds(registration, mark, children)
    leaving = {child["kind"] for child in going if is_managed(child)}
    for child in children:
        kind, parent = child["kind"], _PARENTS.get(child["kind"])
        if kind == "PushSecret" and child in going:
            settle_purge(cluster, child, keep)
        elif not is_managed(child) or is_taking_its_double_along(child):
            continue
        # Also one that stays: its registration may be frozen, and be freed by dropping `adopt`.
        elif keep or kind in adopted:
            cluster.patch(child, {"spec": DETACH})
        elif parent in adopted:
            # One that does not say may have been there before.
            if parent in leaving and "managedOptions" not in child["spec"]:
                cluster.patch(child, {"spec": DETACH})
        elif child in going and registration.is_built_in and status.is_detached(child):
            cluster.patch(child, {"spec": ATTACH})


def settle_registrations(cluster: Cluster, registrations: Sequence[Manifest], children: Sequence[Manifest]) -> None:
    """For a plane that deletes the children of its registrations itself, because those have had no pass."""
    plane = cluster.run.cr
    for registration in map(Registration, registrations):
        own = [child for child in children if registration.is_child_name(child["metadata"]["name"])]
        settle(cluster, registration, registration.mark(access_of(plane)), own, own, registration.guards_rows(plane))

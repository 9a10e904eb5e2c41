"""Which of Smalt's resources belong together."""

from collections.abc import Iterator

from ..api.resources import Manifest, resource
from ..engine.overlay import has_labels
from ..engine.ownership import controller_of, remote_labels, spanning_labels
from .connection import Connection, Ref

PLANE = "ControlPlane"
ROTATION = "CredentialRotation"
# The kinds with a playbook of their own that a ControlPlane creates.
PROJECTED = ("KeystoneService", "Neutron")


def is_owner(owner: Manifest, child: Manifest) -> bool:
    """By reference, or by the labels that stand in for one in another namespace or cluster."""
    kind, namespace, name = Ref.of(owner)
    if controller := controller_of(child):
        return (controller["kind"], child["metadata"].get("namespace"), controller["name"]) == (kind, namespace, name)
    return bool(namespace) and (has_labels(child, spanning_labels(owner)) or has_labels(child, remote_labels(owner)))


def namespaces_of(cr: Manifest) -> list[str]:
    """Its own namespace, and those that a plane gives to its services."""
    services = cr.get("spec", {}).get("services", {}).values()
    placed = (service.get("namespace", {}).get("name") for service in services)
    return list(dict.fromkeys(filter(None, (cr["metadata"]["namespace"], *placed))))


def projected_by(connection: Connection, cr: Manifest) -> Iterator[Manifest]:
    if cr["kind"] == PLANE:
        for kind in PROJECTED:
            for namespace in namespaces_of(cr):
                yield from (child for child in connection.list(resource(kind), namespace) if is_owner(cr, child))


def partners_of(connection: Connection, cr: Manifest) -> dict[Ref, bool]:
    """The resources that do part of this one's work, and whether that work lasts until they are Ready."""
    namespace, spec = cr["metadata"]["namespace"], cr.get("spec", {})
    if cr["kind"] == "KeystoneService" and (plane := spec.get("controlPlaneRef", {})).get("name"):
        return {Ref(PLANE, plane.get("namespace") or namespace, plane["name"]): False}
    if cr["kind"] == ROTATION and "deletionTimestamp" not in cr["metadata"]:
        # A rotation is Ready once it has asked. These two then replace the credential.
        account = [Ref("KeystoneService", namespace, spec["keystoneService"])] if spec.get("keystoneService") else []
        return dict.fromkeys([*account, *map(Ref.of, connection.list(resource(PLANE), namespace))], True)
    return {}

"""Which of Smalt's resources belong together."""

from collections.abc import Iterator

from ..api.resources import Manifest, resource
from ..kube.overlay import has_labels
from ..kube.ownership import controller_of
from .connection import Connection, Ref

PLANE = "ControlPlane"
# The kinds with a playbook of their own that a ControlPlane creates.
PROJECTED = ("KeystoneService", "Neutron")


def is_owner(owner: Manifest, child: Manifest) -> bool:
    """By reference, or by the labels that stand in for one in another namespace or cluster."""
    kind, namespace, name = Ref.of(owner)
    if controller := controller_of(child):
        return (controller["kind"], child["metadata"].get("namespace"), controller["name"]) == (kind, namespace, name)
    spanning, remote = f"c5c3.io/{kind.lower()}", "openstack.c5c3.io/owner"
    return has_labels(child, {f"{spanning}-name": name, f"{spanning}-namespace": namespace}) or has_labels(
        child, {f"{remote}-kind": kind, f"{remote}-name": name, f"{remote}-namespace": namespace}
    )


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


def planes_serving(connection: Connection, cr: Manifest) -> list[Ref]:
    """The plane that does part of a registration's or a rotation's work."""
    namespace = cr["metadata"]["namespace"]
    if cr["kind"] == "KeystoneService":
        plane = cr.get("spec", {}).get("controlPlaneRef", {})
        return [Ref(PLANE, plane.get("namespace") or namespace, plane["name"])] if plane.get("name") else []
    if cr["kind"] == "CredentialRotation":
        return [Ref.of(plane) for plane in connection.list(resource(PLANE), namespace)]
    return []

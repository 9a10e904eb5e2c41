"""Telling which endpoints of an adopted service, and which roles of an adopted user, were there before."""

from collections.abc import Sequence

from ...api.resources import Manifest
from ...engine.applying import read_live
from . import status
from .asking import Keystone, Unanswered
from .objects import ATTACH, DETACH, korc_kind
from .rows import namesakes

DEPENDENT_KINDS = ("Endpoint", "RoleAssignment")


def with_origin(keystone: Keystone, wanted: Manifest, earlier: Sequence[Manifest]) -> Manifest:
    """The manifest, whose row goes with it only if that is known to be new. Takes the objects applied before it."""
    if live := read_live(keystone.cluster, wanted):
        fate = {key: live["spec"][key] for key in DETACH if key in live["spec"]} or DETACH
    else:
        look = _has_endpoint if wanted["kind"] == "Endpoint" else _has_assignment
        try:
            fate = DETACH if look(keystone, wanted["spec"]["resource"], earlier) else ATTACH
        except Unanswered:
            fate = DETACH
    return {**wanted, "spec": fate | wanted["spec"]}


def _has_endpoint(keystone: Keystone, fields: Manifest, earlier: Sequence[Manifest]) -> bool:
    service = _named(earlier, fields["serviceRef"])["spec"]["resource"]
    return any(
        row.get("region_id") == keystone.access.region
        for found in namesakes(keystone, "Service", service)
        for row in keystone.rows("endpoints", service_id=found["id"], interface=fields["interface"])
    )


def _has_assignment(keystone: Keystone, fields: Manifest, earlier: Sequence[Manifest]) -> bool:
    project, user = (
        status.row_id(keystone.cluster.get(korc_kind(kind), fields[reference], keystone.access.namespace))
        for kind, reference in (("Project", "projectRef"), ("User", "userRef"))
    )
    if not (project and user):
        raise Unanswered("K-ORC has not yet reported the user and the project")
    roles = namesakes(keystone, "Role", _named(earlier, fields["roleRef"])["spec"]["import"]["filter"])
    return any(keystone.row("projects", project, "users", user, "roles", role["id"]) is not None for role in roles)


def _named(objects: Sequence[Manifest], name: str) -> Manifest:
    return next(korc for korc in objects if korc["metadata"]["name"] == name)

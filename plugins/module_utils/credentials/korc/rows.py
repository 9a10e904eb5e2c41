"""Looking in Keystone for the rows that K-ORC objects stand for."""

from collections.abc import Sequence

from ...api.resources import Manifest
from . import status
from .asking import Keystone, Unanswered
from .objects import korc_kind


def namesakes(keystone: Keystone, kind: str, fields: Manifest) -> list[Manifest]:
    """The users, projects or services that a managed object with these fields would adopt."""
    filters: dict[str, str] = {key: fields[key] for key in ("name", "type") if key in fields}
    if reference := fields.get("domainRef"):
        filters["domain_id"] = status.row_id(
            keystone.cluster.get(korc_kind("Domain"), reference, keystone.access.namespace)
        )
        if not filters["domain_id"]:
            raise Unanswered(f'Domain "{reference}" is not yet Available')
    return keystone.rows(korc_kind(kind).plural, **filters)


def rows_behind_endpoints(keystone: Keystone, objects: Sequence[Manifest]) -> set[tuple[str, str]]:
    """The kinds and ids that one request for each service proves: no endpoint outlives its service or its region."""
    if not any(korc["kind"] == "Endpoint" for korc in objects):
        return set()
    services = (status.row_id(korc) for korc in objects if korc["kind"] == "Service")
    return {
        (kind, row.get(field, ""))
        for service in services
        for row in keystone.rows("endpoints", service_id=service)
        for kind, field in (("Endpoint", "id"), ("Service", "service_id"), ("Region", "region_id"))
    }


def row_of(keystone: Keystone, korc: Manifest) -> Manifest | None:
    """None if the row that K-ORC reported has gone."""
    if korc["kind"] != "RoleAssignment":
        return keystone.row(korc_kind(korc["kind"]).plural, status.row_id(korc))
    ids = korc["status"]["resource"]
    return keystone.row("projects", ids["projectID"], "users", ids["userID"], "roles", ids["roleID"])

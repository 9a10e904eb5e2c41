"""Turning the results of the identity modules into status fields. No I/O."""

from ...api.controlplane.rules.rotation import schedule_warnings
from ...api.resources import Manifest
from ...kube.conditions import find_condition


def stored_condition(cr: Manifest, kind: str) -> Manifest:
    """A resource's condition as it was when the pass began, at whatever generation."""
    return find_condition(cr, kind) or {"status": "", "reason": ""}


def catalog_status(rows: list[Manifest]) -> Manifest:
    """A KeystoneService's `status.catalog`."""
    endpoints = [_known(interface=row["interface"], id=row.get("id")) for row in rows if row["kind"] == "Endpoint"]
    return _known(serviceID=rows[0].get("id"), endpoints=endpoints)


def account_status(cr: Manifest, project: Manifest | None = None, user: Manifest | None = None) -> Manifest:
    """A KeystoneService's `status.account`.

    Only the time of the last rotation is carried over from the stored status.
    """
    project, user = project or {}, user or {}
    return _known(
        secretName=f"{cr['name']}-credentials",
        projectID=project.get("id"),
        userID=user.get("id"),
        passwordGeneration=user.get("generation"),
        lastPasswordRotation=user.get("last_rotation") or cr["status"].get("account", {}).get("lastPasswordRotation"),
    )


def first_of_each(surveys: list[Manifest]) -> dict[str, str]:
    """Several surveys of K-ORC objects as one survey of all their objects."""
    fields = ("retry_error", "terminal", "failure_reason", "failure", "pending")
    return {field: next((survey[field] for survey in surveys if survey[field]), "") for field in fields}


def schedule_warning(spec: Manifest) -> str:
    """Which fields of a CredentialRotation cannot do what they promise, or empty."""
    return "; ".join(map(str, schedule_warnings(spec)))


def _known(**fields: object) -> Manifest:
    return {key: value for key, value in fields.items() if value}

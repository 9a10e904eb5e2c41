"""Managing catalog rows that exist already, without doubling them.

K-ORC adopts an endpoint only if its URL is the wanted one, and creates a row whenever its search has failed.
"""

from collections.abc import Sequence

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest
from ...engine.applying import ensure, read_live
from ...engine.ownership import require_writable
from ...kube.errors import Wait
from . import status
from .access import KORC_POLLING
from .asking import Keystone, Unanswered
from .objects import ATTACH
from .rows import namesakes, row_of

# The id of the row that the object is meant to adopt. It goes when K-ORC has answered.
ADOPTS = "smalt/adopts"


def is_catalog_row(korc: Manifest) -> bool:
    return korc["kind"] in ("Service", "Endpoint", "Region") and not status.is_import(korc)


def is_taking_its_double_along(korc: Manifest) -> bool:
    """Such an object stands for an adopted row, but the row that it holds is K-ORC's own and must go."""
    return status.is_terminating(korc) and _holds_another_row(korc)


def take(keystone: Keystone, wanted: Manifest, earlier: Sequence[Manifest]) -> Manifest:
    """Apply a Region, a Service, or an Endpoint whose Service is among the `earlier` objects. Returns it as stored."""
    cluster, live = keystone.cluster, read_live(keystone.cluster, wanted)
    if wanted["kind"] == "Region":
        return ensure(cluster, wanted if status.row_id(live) else _findable(keystone, wanted, live), adopt=False)
    service = next((korc for korc in earlier if korc["kind"] == "Service"), wanted)
    if live:
        require_writable(cluster, live, adopt=False)
    try:
        if status.is_terminating(service):
            return _dropped(keystone, live) if live else service
        if live and _is_a_double(keystone, live, service):
            return _dropped(keystone, cluster.patch(live, {"spec": ATTACH}) if status.is_detached(live) else live)
        if live is None and not cluster.run.check_mode:
            wanted = _aimed(keystone, wanted, service)
    except Unanswered as failure:
        # One that has its row, and was not told which to adopt, may stay as it is.
        if not cluster.run.check_mode and (live is None or _meant_row(live)):
            message = f"Looking for the row of {status.title(wanted)}: {failure}"
            raise Wait("WaitingForCatalog", message, KORC_POLLING) from None
    if live:
        stored = live["spec"]["resource"]
        wanted = _with(wanted, regionRef=stored.get("regionRef"))
        if _meant_row(live) and not status.row_id(live):
            wanted = _with(wanted, _meant_row(live), url=stored.get("url"))
    return ensure(cluster, wanted, adopt=False)


def _findable(keystone: Keystone, wanted: Manifest, live: Manifest | None) -> Manifest:
    """K-ORC finds a region by its description too. Without one it finds any, and clears what that has."""
    fields = wanted["spec"]["resource"]
    if not (description := fields.get("description")):
        return wanted
    try:
        found = (keystone.row("regions", fields["name"]) or {}).get("description")
    except Unanswered:
        found = live and status.description(live)
    findable = fields | {"description": description if found == description else None}
    return {**wanted, "spec": wanted["spec"] | {"resource": findable}}


def _aimed(keystone: Keystone, wanted: Manifest, service: Manifest) -> Manifest:
    services, access = namesakes(keystone, "Service", service["spec"]["resource"]), keystone.access
    if wanted is service:
        return _with(wanted, services[0]["id"] if services else "")
    fields = wanted["spec"]["resource"]
    rows = _endpoints_like(keystone, wanted, services[0]["id"]) if services else []
    row = next((row for row in rows if row.get("region_id") == access.region), {})
    if not row or len(rows) > 1:
        # Without one K-ORC would create the row outside every region, or look for it in all.
        wanted = _with(wanted, regionRef=fields.get("regionRef") or f"{access.plane}-region")
    return _with(wanted, row.get("id", ""), url=row.get("url"))


def _endpoints_like(keystone: Keystone, endpoint: Manifest, service_id: str) -> list[Manifest]:
    return keystone.rows("endpoints", service_id=service_id, interface=endpoint["spec"]["resource"]["interface"])


def _with(wanted: Manifest, meant_row: str = "", **fields: str | None) -> Manifest:
    metadata = wanted["metadata"] | ({"annotations": {ADOPTS: meant_row}} if meant_row else {})
    resource = wanted["spec"]["resource"] | {key: value for key, value in fields.items() if value}
    return {**wanted, "metadata": metadata, "spec": wanted["spec"] | {"resource": resource}}


def _meant_row(live: Manifest) -> str:
    return str(live["metadata"].get("annotations", {}).get(ADOPTS, ""))


def _holds_another_row(live: Manifest) -> bool:
    return bool(_meant_row(live)) and status.row_id(live) not in ("", _meant_row(live))


def _is_still_a_match(keystone: Keystone, live: Manifest, service: Manifest) -> bool:
    """Otherwise K-ORC's search may have succeeded, and found another row that somebody else made."""
    fields = live["spec"]["resource"]
    if live["kind"] == "Service":
        matches = namesakes(keystone, "Service", fields)
    elif service_id := status.row_id(service):
        matches = [row for row in _endpoints_like(keystone, live, service_id) if row["url"] == fields["url"]]
    else:
        raise Unanswered(f"{status.title(service)} has no row yet")
    return any(row["id"] == _meant_row(live) for row in matches)


def _is_a_double(keystone: Keystone, live: Manifest, service: Manifest) -> bool:
    """Whether K-ORC has created a row beside the one that it was meant to adopt, or outside every region."""
    if _holds_another_row(live) and _is_still_a_match(keystone, live, service):
        return True
    if live["kind"] != "Endpoint" or not status.row_id(live) or value_at(live, "status.resource.region"):
        return False
    row = row_of(keystone, live)
    return row is not None and not row.get("region_id")


def _dropped(keystone: Keystone, live: Manifest) -> Manifest:
    keystone.cluster.delete(live)
    return {**live, "metadata": {"deletionTimestamp": keystone.cluster.run.clock.timestamp(), **live["metadata"]}}

"""The status fields that safety depends on, kept in an annotation too: a restore brings back no status."""

import json

from ..api.neutron.fields import UPGRADE_PHASES
from ..api.resources import Manifest
from ..kube.errors import ApiError, Wait
from .own_metadata import Vanished, annotate
from .run import Pass

RECORD = "smalt/release-state"
# By kind. Without the first of them, nothing is installed.
_FIELDS = {
    "Neutron": ("installedRelease", "installedImage", "targetRelease", "upgradePhase"),
    "ControlPlane": ("services", "updatePhase", "targetRelease"),
}
_OF_A_SERVICE = ("name", "release", "upgrade")
_RETRY_SECONDS = 60


def recalled(cr: Manifest) -> Manifest:
    """Its status, or what the annotation has if that was lost. A stored one wins: a person may have corrected it."""
    status: Manifest = cr.get("status") or {}
    return status if status.get("conditions") else _read(cr, cr) | status


def is_upgrading(cr: Manifest) -> bool:
    status = recalled(cr)
    return bool(status.get("upgradePhase")) or status.get("updatePhase", "Idle") != "Idle"


def remember(run: Pass, status: Manifest) -> None:
    """Before the status is written, so that no backup has a status that is ahead of the annotation."""
    if run.check_mode:
        return
    essence = _essence(run.cr["kind"], status)
    try:
        annotate(run, {RECORD: _written(run.cr, essence) if essence else None})
    except Vanished:
        return
    except Wait as backing_off:
        run.requeue_within(backing_off.requeue)
    except ApiError as error:
        # A webhook that is down must not keep the status from being written.
        run.warnings.append(f"The release is not recorded in {RECORD} yet, and would not survive a restore: {error}")
        run.requeue_within(_RETRY_SECONDS)


def bequeath(run: Pass, child: Manifest) -> None:
    """Leave the record on an orphan, for a successor that comes from a manifest."""
    if child["kind"] == "Secret" and (essence := _essence(run.cr["kind"], run.state.status)):
        run.management.patch(child, {"metadata": {"annotations": {RECORD: _written(run.cr, essence)}}})


def inherit(run: Pass, child: Manifest) -> bool:
    """Take the record that a predecessor left on this child. Tells whether this pass began without it."""
    left = {} if _essence(run.cr["kind"], run.state.status) else _read(child, run.cr)
    if left:
        annotate(run, {RECORD: _written(run.cr, _essence(run.cr["kind"], left))})
        run.state.status |= left
        run.cr["status"] |= left
    run.management.patch(child, {"metadata": {"annotations": {RECORD: None}}})
    return bool(left)


def _essence(kind: str, status: Manifest) -> Manifest:
    fields = _FIELDS.get(kind, ())
    essence = {field: status[field] for field in fields if status.get(field)}
    if "services" in essence:
        known = (entry for entry in essence["services"] if entry.get("release") or entry.get("upgrade"))
        essence["services"] = [{key: entry[key] for key in _OF_A_SERVICE if entry.get(key)} for entry in known]
    return essence if fields and essence.get(fields[0]) else {}


def _written(cr: Manifest, essence: Manifest) -> str:
    return json.dumps({"of": cr["metadata"]["name"], **essence}, separators=(",", ":"))


def _read(holder: Manifest, cr: Manifest) -> Manifest:
    """A copy of a resource under another name has the annotation too, and has installed nothing."""
    try:
        record = json.loads(holder["metadata"].get("annotations", {}).get(RECORD, ""))
    except (RecursionError, ValueError):
        return {}
    if not isinstance(record, dict) or record.pop("of", None) != cr["metadata"]["name"]:
        return {}
    services = record.get("services", [])
    if not (isinstance(services, list) and all(isinstance(entry, dict) and "name" in entry for entry in services)):
        return {}
    texts = [value for key, value in record.items() if key != "services"]
    texts += (value for entry in services for value in entry.values())
    if not all(isinstance(text, str) for text in texts) or record.get("upgradePhase") not in (None, *UPGRADE_PHASES):
        return {}
    essence = _essence(cr["kind"], record)
    for entry in essence.get("services", ()):
        entry["ready"] = False
    return essence

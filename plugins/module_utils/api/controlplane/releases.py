"""Which release a service's resource has, and which releases a plane may go to from there."""

from collections.abc import Mapping
from typing import NamedTuple

from ..release import Release, try_parse
from ..resources import Manifest
from ..services import SERVICES
from ..suggestions import did_you_mean
from .paths import block_at, value_at

HOLD_ANNOTATION = "smalt/hold-upgrade"
# The reason of Stalled at a hold.
HELD = "UpgradeHeld"


class Refusal(NamedTuple):
    reason: str
    message: str


class Span(NamedTuple):
    """The releases that a service's schema is between."""

    oldest: Release
    # It cannot go back to one before this. None while it has installed nothing.
    floor: Release | None


def release_at(manifest: Manifest | None, path: str) -> Release | None:
    return try_parse(str(value_at(manifest, path) or ""))


def asked_of(service: str, child: Manifest | None) -> Release | None:
    """None for an image that names no release, where the resource has no field for one."""
    return release_at(child, "spec.openStackRelease" if SERVICES[service].has_release_field else "spec.image.tag")


def installed_by(service: str, child: Manifest | None) -> Release | None:
    """With an image that names no release, Keystone's operator leaves the last one standing."""
    return release_at(child, "status.installedRelease") if asked_of(service, child) else None


def span_of(service: str, child: Manifest | None) -> Span | None:
    installed = installed_by(service, child)
    oldest = installed or asked_of(service, child)
    # That phase drops what the old release needs.
    is_contracting = value_at(child, "status.upgradePhase") == "Contracting"
    floor = release_at(child, "status.targetRelease") if is_contracting else installed
    return Span(oldest, floor) if oldest and SERVICES[service].reports_release else None


def refusal_of(wanted: Release, spans: Mapping[str, Span]) -> Refusal | None:
    for subject, (_, floor) in spans.items():
        if floor and wanted < floor:
            cause = f"the schema of {subject} is migrated, which is not reversible"
            return Refusal("DowngradeNotSupported", f"cannot go back from {floor} to {wanted}: {cause}")
    for subject, (oldest, _) in sorted(spans.items(), key=lambda item: item[1].oldest):
        if wanted > oldest.next():
            message = f"{wanted} skips a release, since {subject} has {oldest}; upgrade to {oldest.next()} first"
            return Refusal("UpgradePathInvalid", message)
    return None


def hold_of(plane: Manifest) -> str:
    return str(block_at(plane, "metadata.annotations").get(HOLD_ANNOTATION) or "")


def hold_problem(hold: str) -> str:
    if not hold or hold in SERVICES:
        return ""
    return f'"{hold}" is not a service' + (did_you_mean(hold, SERVICES) or f"; name one of {', '.join(SERVICES)}")

"""What a requested release needs, given the one that is installed and any upgrade under way."""

from ..api import release
from ..api.resources import Manifest
from ..engine.own_metadata import annotate
from ..engine.run import Pass
from ..kube.errors import StepError, Wait
from .workloads.containers import image_reference

_DATABASE_WAIT = 30
# The release that an aborted upgrade may have expanded the schema for. The status has no field for it.
_EXPANDED_FOR = "smalt/schema-expanded-for"


def decide(run: Pass, wanted: str, image: Manifest) -> str:
    """sync, start, abort, or the phase that is under way."""
    status = run.state.status
    installed, target, phase = (status.get(key) or "" for key in ("installedRelease", "targetRelease", "upgradePhase"))
    # The way out of an upgrade stays open whatever the image says.
    if phase and wanted == installed:
        return "abort"
    _require_matching_tag(wanted, image)
    if phase and wanted != target:
        raise _refusal(
            "UpgradeTargetChanged",
            f"Spec release changed to {wanted} during active upgrade {installed} → {target};"
            " complete or roll back the current upgrade first",
        )
    unchanged_image = image_reference(image) == status.get("installedImage")
    if phase and unchanged_image:
        # A digest passes the tag check, and the old binary would then finish the upgrade in name only.
        raise _refusal(
            "ImageReleaseMismatch",
            f"spec.image is back at {image_reference(image)}, which installed {installed}, during active upgrade"
            f" {installed} → {target}; set a {target} image to go on, or spec.openStackRelease to {installed} to abort",
        )
    if phase:
        return phase
    if not installed or not _is_upgrade(installed, wanted):
        return "sync"
    if unchanged_image:
        raise _refusal(
            "ImageReleaseMismatch",
            f"spec.openStackRelease moves from {installed} to {wanted}, but spec.image is still"
            f" {image_reference(image)}, which installed the current schema, so no migration would run."
            f" If that is a {installed} image, set spec.image to a {wanted} one. If it is a {wanted} image,"
            f" db-sync has already migrated the schema: set status.installedRelease to {wanted}",
        )
    return "start"


def track_expansion(run: Pass, need: str) -> str:
    """The release after the installed one whose revisions the schema may hold, or nothing."""
    status = run.state.status
    if need == "abort" and status.get("targetRelease"):
        annotate(run, {_EXPANDED_FOR: status["targetRelease"]})
    expanded = release.try_parse(run.cr["metadata"].get("annotations", {}).get(_EXPANDED_FOR, ""))
    installed = release.try_parse(status.get("installedRelease") or "")
    if expanded and installed and installed < expanded:
        return str(expanded)
    annotate(run, {_EXPANDED_FOR: None})
    return ""


def _require_matching_tag(wanted: str, image: Manifest) -> None:
    tagged = release.try_parse(image.get("tag", ""))
    if tagged and release.try_parse(wanted) not in (None, tagged):
        message = f"spec.image.tag {image['tag']} names release {tagged}, but spec.openStackRelease is {wanted}"
        raise Wait("ImageReleaseMismatch", f"{message}; change them together", _DATABASE_WAIT)


def _is_upgrade(installed: str, wanted: str) -> bool:
    try:
        old, new = release.parse(installed), release.parse(wanted)
    except release.ReleaseError as error:
        raise _refusal("VersionParseError", f"Cannot go from release {installed} to {wanted}: {error}") from None
    if new < old:
        raise _refusal("DowngradeNotSupported", f"Downgrade from {installed} to {wanted} is not supported")
    if new != old and not release.is_next(old, new):
        message = f"Upgrade from {installed} to {wanted} skips a release; upgrade to {old.next()} first"
        raise _refusal("UpgradePathInvalid", message)
    return new != old


def _refusal(reason: str, message: str) -> StepError:
    return StepError(message, reason, event="Warning")

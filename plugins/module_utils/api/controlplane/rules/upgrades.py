"""Rules for a change of a plane's release. They go by what is installed, so that a typo can be corrected."""

from contextlib import suppress

from ...admission import Lookup, LookupFailed, Review
from ...release import Release
from ...resources import resource
from ...services import SERVICES
from ..paths import value_at
from ..plane import Plane, service_path
from ..releases import HOLD_ANNOTATION, Span, hold_of, hold_problem, refusal_of, release_at, span_of

_RELEASE = "spec.openStackRelease"


def check_hold(review: Review, plane: Plane, old: Plane | None) -> None:
    hold = hold_of(plane.manifest)
    if (problem := hold_problem(hold)) and not (old and hold_of(old.manifest) == hold):
        review.refuse(f"metadata.annotations[{HOLD_ANNOTATION}]", problem)


def check_release_change(review: Review, plane: Plane, old: Plane, lookup: Lookup | None) -> None:
    wanted, former = release_at(plane.manifest, _RELEASE), release_at(old.manifest, _RELEASE)
    if not (wanted and former) or wanted == former or (plane.is_external and wanted > former):
        return
    spans = _of_children(old, lookup) or _of_status(old) or {"the plane": Span(former, former)}
    if refusal := refusal_of(wanted, spans):
        review.refuse(_RELEASE, refusal.message)
    else:
        _warn_of_images(review, plane, wanted)


def _of_children(plane: Plane, lookup: Lookup | None) -> dict[str, Span]:
    """The plane's status is a pass behind them."""
    with suppress(LookupFailed):
        return {
            name: span
            for name in plane.services
            if lookup
            and (child := lookup.get(resource(SERVICES[name].kind), f"{plane.name}-{name}", plane.namespace_of(name)))
            and (span := span_of(name, child))
        }
    return {}


def _of_status(plane: Plane) -> dict[str, Span]:
    return {
        entry["name"]: Span(installed, installed)
        for entry in value_at(plane.manifest, "status.services") or ()
        if entry.get("name") in SERVICES
        and SERVICES[entry["name"]].reports_release
        and (installed := release_at(entry, "release"))
    }


def _warn_of_images(review: Review, plane: Plane, wanted: Release) -> None:
    for name, block in plane.services.items():
        tagged = release_at(block, "image.tag")
        if tagged and tagged < wanted and SERVICES[name].reports_release:
            review.warn(service_path(name, "image.tag"), f"names {tagged}, so the upgrade waits for a {wanted} image")

"""Bounds on a plane's name and release. A stored plane may keep a value that a new one could not have."""

from ...admission import Review
from ...rules.text import check_release_floor
from ...services import SERVICES
from ..paths import value_at
from ..plane import Plane, service_path

_LONGEST_EXTERNAL_NAME = 226
_RELEASE = "spec.openStackRelease"


def check_name(review: Review, plane: Plane, old: Plane | None) -> None:
    limits = {
        f"with {service}": limit
        for service in plane.services
        if (limit := SERVICES[service].longest_plane_name) and not (old and service in old.services)
    }
    if plane.is_external:
        limits["with an External Keystone"] = _LONGEST_EXTERNAL_NAME
    for when, limit in limits.items():
        if len(plane.name) > limit:
            message = f"name must have at most {limit} characters {when}, since its children are named after it"
            review.refuse("metadata.name", message)


def check_releases(review: Review, plane: Plane, old: Plane | None) -> None:
    check_release_floor(review, _RELEASE, _release(plane), _release(old) if old else None)
    for service in plane.services:
        if SERVICES[service].has_release_field or plane.is_external:
            continue
        old_tag = _tag(old, service) if old and service in old.services else None
        starts_following_release = old and (old_tag is None or "image" in old.service(service))
        if "image" in plane.service(service) or starts_following_release:
            check_release_floor(review, service_path(service, "image.tag"), _tag(plane, service), old_tag)


def _release(plane: Plane) -> str:
    return str(value_at(plane.manifest, _RELEASE) or "")


def _tag(plane: Plane, service: str) -> str:
    block = plane.service(service)
    return str(block["image"].get("tag", "")) if "image" in block else _release(plane)

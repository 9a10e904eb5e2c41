"""Which rules hold for each kind: at admission, and for a stored object at the start of a pass."""

from ..admission import Lookup, LookupFailed, Review, only_finishes_deletion
from ..resources import Manifest
from ..schema.checking import check_schema
from ..schema.definition import Definition
from ..schema.inspecting import check_flaws
from . import defaulting
from .fields import plane as plane_fields
from .fields import registration as registration_fields
from .fields import sizing as sizing_fields
from .paths import block_at
from .plane import Plane
from .rules import backing, exposure, extra_config, limits, namespaces, registration, services, sizing, upgrades
from .rules.rotation import schedule_warnings
from .rules.updates import Update


def validate_plane(manifest: Manifest, stored: Manifest | None, lookup: Lookup | None) -> Review:
    review = Review()
    if only_finishes_deletion(manifest, stored):
        return review
    plane, old = Plane(manifest), Plane(_sized(stored, lookup)) if stored else None
    _check_plane(review, plane, old, lookup)
    backing.check_bus_is_declared(review, plane)
    backing.check_dedicated_databases_are_static(review, plane)
    services.check_rotation_interval(review, plane)
    namespaces.check_central_namespace(review, plane, old)
    limits.check_name(review, plane, old)
    sizing.check_resolution(review, plane, old, lookup)
    upgrades.check_hold(review, plane, old)
    if old:
        Update(review, plane, old, lookup).check()
    _check_fields(review, plane_fields.DEFINITION, manifest, stored)
    _check_flaws(review, plane_fields.DEFINITION, manifest, stored)
    extra_config.check_option_flaws(review, plane, old)
    services.check_image_releases(review, plane, old)
    namespaces.check_other_planes(review, plane, old, lookup)
    return review


def validate_stored_plane(manifest: Manifest) -> Review:
    """Judged as an update that changes nothing, and without the rules for which a step has its own answer.

    Those answers are InvalidRotationInterval, OVNCentralNamespaceForbidden, DuplicateControlPlane and
    SizingProfileNotFound; Static credentials for a dedicated database; and a Cinder or Nova that waits for a bus.
    """
    review, plane = Review(), Plane(manifest)
    _check_plane(review, plane, plane, None)
    backing.check_bus_is_declared(review, plane, ("neutron",))
    sizing.check_resolution(review, plane, None, None)
    _check_fields(review, plane_fields.DEFINITION, manifest, None)
    return Review(review.errors, review.warnings)


def validate_profile(manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
    review = Review()
    if only_finishes_deletion(manifest, old):
        return review
    spec = block_at(manifest, "spec")
    sizing.check_values(review, "spec", spec, block_at(old, "spec"), lookup)
    _check_fields(review, sizing_fields.DEFINITION, manifest, old)
    _check_flaws(review, sizing_fields.DEFINITION, manifest, old)
    if old is None or block_at(old, "spec") != spec:
        sizing.check_referring_planes(review, manifest, lookup)
    return review


def validate_stored_profile(manifest: Manifest) -> Review:
    return validate_profile(manifest, manifest, None)


def validate_registration(manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
    review = Review()
    if only_finishes_deletion(manifest, old):
        return review
    registration.check_name(review, manifest)
    registration.check_endpoints(review, manifest)
    if old:
        registration.check_same_plane(review, manifest, old)
    _check_fields(review, registration_fields.DEFINITION, manifest, old)
    _check_flaws(review, registration_fields.DEFINITION, manifest, old)
    return review


def validate_stored_registration(manifest: Manifest) -> Review:
    review = Review()
    registration.check_endpoints(review, manifest)
    _check_fields(review, registration_fields.DEFINITION, manifest, None)
    return review


def validate_fields(definition: Definition, manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
    """For a kind that has no rules beyond its schema."""
    review = Review()
    _check_fields(review, definition, manifest, old)
    _check_flaws(review, definition, manifest, old)
    return review


def validate_rotation(
    definition: Definition, manifest: Manifest, old: Manifest | None, lookup: Lookup | None
) -> Review:
    review = validate_fields(definition, manifest, old, lookup)
    if not review.errors:
        review.warnings += schedule_warnings(manifest.get("spec") or {})
    return review


def _check_plane(review: Review, plane: Plane, old: Plane | None, lookup: Lookup | None) -> None:
    backing.check_backing_services(review, plane)
    exposure.check_exposure(review, plane)
    namespaces.check_namespaces(review, plane)
    services.check_services(review, plane)
    limits.check_releases(review, plane, old)
    extra_config.check_extra_config(review, plane, old)
    sizing.check_plane_sizing(review, plane, old, lookup)


def _check_fields(review: Review, definition: Definition, manifest: Manifest, old: Manifest | None) -> None:
    """Runs after the other rules, whose more exact message for a field then stands alone."""
    check_schema(review, "", definition.root.without("status"), manifest, old)
    review.errors, review.warnings = list(dict.fromkeys(review.errors)), list(dict.fromkeys(review.warnings))


def _check_flaws(review: Review, definition: Definition, manifest: Manifest, old: Manifest | None) -> None:
    check_flaws(review, "spec", definition.spec, manifest.get("spec"), old and old.get("spec"))


def _sized(stored: Manifest, lookup: Lookup | None) -> Manifest:
    """A plane that was stored while no webhook ran lacks the sizes that its new version has just been given."""
    try:
        return defaulting.default_from_cluster(stored, lookup) if lookup else stored
    except LookupFailed:
        return stored

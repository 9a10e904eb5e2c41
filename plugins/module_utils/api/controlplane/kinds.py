"""Ties each kind's fields to its rules."""

from ..admission import Lookup, Review
from ..kind import Kind
from ..resources import Manifest
from ..schema.checking import check_schema
from ..schema.definition import Definition
from . import defaulting
from .fields import credentials, plane, registration, sizing


def _kind(definition: Definition, *, has_webhooks: bool = True) -> Kind:
    def validate(manifest: Manifest, old: Manifest | None = None, lookup: Lookup | None = None) -> Review:
        review = Review()
        check_schema(review, "", definition.root.without("status"), manifest, old)
        return review

    is_plane = definition is plane.DEFINITION
    return Kind(
        definition.resource,
        definition.crd,
        defaulting.default if is_plane else definition.default,
        validate,
        validate,
        definition,
        has_webhooks,
        defaulting.default_from_cluster if is_plane else None,
    )


CONTROL_PLANE_KINDS = (
    _kind(plane.DEFINITION),
    _kind(sizing.DEFINITION),
    _kind(registration.DEFINITION),
    _kind(credentials.ROTATION, has_webhooks=False),
    _kind(credentials.AGGREGATE, has_webhooks=False),
)

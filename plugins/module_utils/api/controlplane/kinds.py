"""Ties each kind's fields to its defaults and rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..admission import Lookup, Review
from ..kind import Kind
from ..resources import Manifest
from ..schema.definition import Definition
from . import defaulting, validation
from .fields import credentials, plane, registration, sizing


def _kind(
    definition: Definition,
    validate: Callable[[Manifest, Manifest | None, Lookup | None], Review],
    validate_stored: Callable[[Manifest], Review],
) -> Kind:
    return Kind(definition.resource, definition.crd, definition.default, validate, validate_stored, definition)


def _without_webhooks(definition: Definition, validate: Callable[..., Review] = validation.validate_fields) -> Kind:
    # A pass refuses nothing: a rotation answers a bad spec with reasons of its own, such as UnsupportedTarget.
    kind = _kind(definition, partial(validate, definition), lambda manifest: Review())
    return replace(kind, has_webhooks=False)


CONTROL_PLANE_KINDS = (
    replace(
        _kind(plane.DEFINITION, validation.validate_plane, validation.validate_stored_plane),
        default=defaulting.default,
        default_from_cluster=defaulting.default_from_cluster,
    ),
    _kind(sizing.DEFINITION, validation.validate_profile, validation.validate_stored_profile),
    _kind(registration.DEFINITION, validation.validate_registration, validation.validate_stored_registration),
    _without_webhooks(credentials.ROTATION, validation.validate_rotation),
    _without_webhooks(credentials.AGGREGATE),
)

"""Ties each kind's fields to its rules."""

from ..admission import Lookup, Review
from ..kind import Kind
from ..resources import Manifest
from ..schema.checking import check_schema
from ..schema.definition import Definition
from . import agent_fields, fields


def _kind(definition: Definition) -> Kind:
    def validate(manifest: Manifest, old: Manifest | None = None, lookup: Lookup | None = None) -> Review:
        review = Review()
        check_schema(review, "spec", definition.spec, manifest.get("spec", {}), old and old.get("spec"))
        return review

    return Kind(definition.resource, definition.crd, definition.default, validate, validate, definition)


NEUTRON = _kind(fields.DEFINITION)
METADATA_AGENT = _kind(agent_fields.DEFINITION)

"""One served kind: everything that the generic machinery needs to know about it."""

from collections.abc import Callable
from dataclasses import dataclass

from .admission import Lookup, Review
from .resources import Manifest, Resource
from .schema.definition import Definition


@dataclass(frozen=True)
class Kind:
    resource: Resource
    # The CustomResourceDefinition.
    crd: Callable[[], Manifest]
    # Returns a copy with the schema's and the mutating webhook's defaults filled in.
    default: Callable[[Manifest], Manifest]
    # Judges a defaulted object, given the stored one (None on create) and a cluster (None offline).
    validate: Callable[[Manifest, Manifest | None, Lookup | None], Review]
    # Judges a defaulted stored object at the start of a pass, which refuses less than admission does.
    validate_stored: Callable[[Manifest], Review]
    # The fields, for the reference and for checking a file as the API server would.
    definition: Definition
    has_webhooks: bool = True
    # The mutating webhook's further defaults, which need a cluster. Takes a defaulted object.
    default_from_cluster: Callable[[Manifest, Lookup], Manifest] | None = None

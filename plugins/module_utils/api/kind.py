"""One served kind: everything that the generic machinery needs to know about it."""

from collections.abc import Callable
from dataclasses import dataclass

from .admission import Lookup, Review
from .resources import Manifest, Resource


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

"""Reads the cluster's ControlPlanes for the rules that compare an object with them."""

from ...admission import Lookup, LookupFailed, Review
from ...resources import resource
from ..plane import Plane


def list_planes(review: Review, path: str, lookup: Lookup) -> list[Plane]:
    """A failed read refuses the object at `path`, since the rule could not be checked."""
    try:
        return [Plane(manifest) for manifest in lookup.list(resource("ControlPlane"))]
    except LookupFailed as error:
        review.refuse(path, f"failed to list ControlPlanes: {error}", "InternalError")
        return []

"""The rules for a KeystoneService."""

from ...admission import Review
from ...resources import Manifest
from ...rules.text import check_url
from ..paths import value_at

# 253, less the longest suffix of a child's name.
_LONGEST_NAME, _LONGEST_NAME_WITH_ROLES = 210, 198
_PLANE_NAMESPACE = "spec.controlPlaneRef.namespace"


def check_endpoints(review: Review, manifest: Manifest) -> None:
    for index, endpoint in enumerate(value_at(manifest, "spec.catalog.endpoints") or []):
        check_url(review, f"spec.catalog.endpoints[{index}].url", endpoint.get("url", ""))


def check_name(review: Review, manifest: Manifest) -> None:
    length = len(value_at(manifest, "metadata.name") or "")
    limit = _LONGEST_NAME_WITH_ROLES if value_at(manifest, "spec.account.roles") else _LONGEST_NAME
    if length > limit:
        review.refuse("metadata.name", f"name must have at most {limit} characters, since children are named after it")


def check_same_plane(review: Review, manifest: Manifest, old: Manifest) -> None:
    """No CEL rule can do this, since none can read metadata.namespace."""
    own = value_at(old, "metadata.namespace")
    if (value_at(manifest, _PLANE_NAMESPACE) or own) != (value_at(old, _PLANE_NAMESPACE) or own):
        review.refuse(_PLANE_NAMESPACE, "namespace is immutable, and unset means metadata.namespace")

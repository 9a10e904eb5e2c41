"""An image of another release than the spec names."""

from .. import release
from ..admission import Review
from ..resources import Manifest


def check_image_release(review: Review, path: str, image: Manifest, wanted: str, *, refuse: bool) -> None:
    """An update may change the two in turn, or leave an upgrade with the new image, so it is never refused."""
    tagged = release.try_parse(image.get("tag", ""))
    paths = (f"{path}.tag", "spec.openStackRelease")
    is_named = any(finding.path in paths for finding in (*review.errors, *review.warnings))
    if tagged and release.try_parse(wanted) not in (None, tagged) and not is_named:
        message = f"the tag names release {tagged}, but spec.openStackRelease is {wanted}; change them together"
        (review.refuse if refuse else review.warn)(f"{path}.tag", message)

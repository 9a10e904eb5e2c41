"""Whether a ControlPlane may use the OVNCentral that it names."""

from ...api.admission import Review
from ...api.controlplane.plane import Plane
from ...api.controlplane.rules.namespaces import check_central_namespace
from ...api.resources import Manifest


def central_refusal(spec: Manifest, namespace: str) -> str:
    """What admission would answer, for a plane that was stored without it; empty if it would admit the reference."""
    review = Review()
    check_central_namespace(review, Plane({"metadata": {"namespace": namespace}, "spec": spec}))
    return "; ".join(map(str, review.errors))

"""Removing the finalizers of an operator that cannot remove them itself."""

from ...api.resources import Manifest
from ...engine.cluster import Cluster, address
from ...kube.errors import ApiError
from .objects import GROUP

KORCS = f"{GROUP}/"
_CONFLICT_ATTEMPTS = 3


def release_from(cluster: Cluster, live: Manifest, prefix: str = KORCS) -> bool:
    """Those that begin with the prefix. Tells whether there were any."""
    kind, namespace, name = address(live)
    for attempts_left in reversed(range(_CONFLICT_ATTEMPTS)):
        current = cluster.get(kind, name, namespace)
        if current is None or current["metadata"]["uid"] != live["metadata"]["uid"]:
            return False
        held = current["metadata"].get("finalizers", [])
        kept = [each for each in held if not each.startswith(prefix)]
        if kept == held:
            return False
        try:
            cluster.patch(current, {"metadata": {"finalizers": kept or None}}, exact_version=True)
        except ApiError as error:
            if error.code == 404 or (error.code == 409 and attempts_left):
                continue
            raise
        return True
    return False

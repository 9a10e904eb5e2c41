"""Looking up the namespaces that a ControlPlane assigns to tenants."""

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest, resource
from ...engine.record import cluster_title
from ...engine.run import Pass
from ...kube.conditions import truncate
from ...kube.errors import StepError, Wait
from ...kube.targets import UNAVAILABLE

_NAMESPACE = resource("Namespace")
_MAX_MESSAGE_BYTES = 32768


def look_up(run: Pass, assignment: Manifest) -> Manifest:
    """The entry of `status.namespaceAssignments`. Trouble is part of the answer, and never raised."""
    reason, message = _verdict(run, assignment["namespace"], cluster_of(assignment))
    return {
        **{key: assignment[key] for key in ("namespace", "targetClusterRef", "allowedRoles") if assignment.get(key)},
        "clusterReachable": reason not in (UNAVAILABLE, "ClusterUnreachable"),
        "namespaceExists": reason in ("Assigned", "NamespaceTerminating"),
        "reason": reason,
        **({"message": truncate(message, _MAX_MESSAGE_BYTES)} if message else {}),
    }


def cluster_of(assignment: Manifest) -> str:
    return str(value_at(assignment, "targetClusterRef.name") or "")


def _verdict(run: Pass, name: str, cluster_name: str) -> tuple[str, str]:
    title, earlier_error = cluster_title(cluster_name), run.state.unreachable.get(cluster_name)
    if earlier_error:
        problem = f"{title} did not answer an earlier read in this pass: {earlier_error}"
        return "ClusterUnreachable", f'namespace "{name}" not read: {problem}'
    try:
        cluster = run.cluster(cluster_name)
    except (Wait, StepError) as unresolved:
        return UNAVAILABLE, str(unresolved)
    try:
        namespace = cluster.get(_NAMESPACE, name)
    except StepError as error:
        return "ClusterUnreachable", f'getting namespace "{name}": {error.cause}'
    if namespace is None:
        return "NamespaceNotFound", f'namespace "{name}" does not exist on {title}'
    if "deletionTimestamp" in namespace["metadata"]:
        return "NamespaceTerminating", f'namespace "{name}" on {title} is being deleted'
    return "Assigned", ""

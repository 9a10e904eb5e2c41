"""A Deployment, and the placement of Job pods, from CobaltCore's DeploymentSpec and JobSpec."""

from ...api.fields.workloads import grace_seconds, pre_stop_seconds
from ...api.resources import Manifest

_PLACEMENT = ("priorityClassName", "nodeSelector", "tolerations", "affinity")
_SPREAD_OVER = ("topology.kubernetes.io/zone", "kubernetes.io/hostname")
_PREFIX = "app.kubernetes.io/"


def selector_labels(cr: Manifest, component: str = "") -> dict[str, str]:
    """The labels that select a resource's pods, or those of one component."""
    labels = {f"{_PREFIX}name": cr["kind"].lower(), f"{_PREFIX}instance": cr["name"]}
    return {**labels, f"{_PREFIX}component": component} if component else labels


def object_labels(cr: Manifest, component: str = "") -> dict[str, str]:
    """The labels of a resource's children, or of those of one component."""
    return {**selector_labels(cr, component), f"{_PREFIX}managed-by": f"{cr['kind'].lower()}-operator"}


def job_placement(spec: Manifest) -> Manifest:
    """What `jobs` leaves out comes from `deployment`. An empty value opts out of that."""
    fallback = spec.get("deployment", {})
    # Pod affinity is about the API's pods, and could make a Job unschedulable.
    node_affinity = {key: value for key, value in fallback.get("affinity", {}).items() if key == "nodeAffinity"}
    return _placement({**fallback, "affinity": node_affinity, **spec.get("jobs", {})})


def deployment(cr: Manifest, name: str, component: str, block: Manifest, template: Manifest) -> Manifest:
    """`template` has the pod's annotations, volumes and its one container; the block adds the rest."""
    selector = {"matchLabels": selector_labels(cr, component)}
    default_spread = [
        {"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": "ScheduleAnyway", "labelSelector": selector}
        for key in _SPREAD_OVER
    ]
    drain = {"preStop": {"exec": {"command": ["/bin/sh", "-c", f"sleep {pre_stop_seconds(block)}"]}}}
    pod = {
        **template["spec"],
        **_placement(block),
        "containers": [{"lifecycle": drain, **container} for container in template["spec"]["containers"]],
        "terminationGracePeriodSeconds": grace_seconds(block),
        "topologySpreadConstraints": block.get("topologySpreadConstraints", default_spread) or None,
    }
    labels = object_labels(cr, component)
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "labels": labels},
        "spec": {
            "replicas": block["replicas"],
            "selector": selector,
            "strategy": _strategy(block.get("strategy")),
            "template": {"metadata": {**template.get("metadata", {}), "labels": labels}, "spec": pod},
        },
    }


def _strategy(strategy: Manifest | None) -> Manifest:
    if strategy is None:
        return {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
    if strategy.get("type") == "Recreate":
        return strategy
    # Spelled out, Kubernetes' defaults are Smalt's to remove. Left behind, they would block a change to Recreate.
    bounds = {"maxSurge": "25%", "maxUnavailable": "25%", **strategy.get("rollingUpdate", {})}
    return {"type": "RollingUpdate", "rollingUpdate": bounds}


def _placement(block: Manifest) -> Manifest:
    return {key: block[key] for key in _PLACEMENT if block.get(key)}

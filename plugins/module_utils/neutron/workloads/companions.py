"""Small objects, and parts of objects, that go with a workload."""

from ...api.resources import Manifest


def vertical_autoscaler(workload: Manifest, labels: dict[str, str]) -> Manifest:
    """The VerticalPodAutoscaler of a workload."""
    policy = workload["policy"]
    containers = {
        "containerName": "*",
        # Limits stay as the spec has them.
        "controlledValues": "RequestsOnly",
        "controlledResources": ["cpu", "memory"],
        **{bound: policy[bound] for bound in ("minAllowed", "maxAllowed") if policy.get(bound)},
    }
    return {
        "apiVersion": "autoscaling.k8s.io/v1",
        "kind": "VerticalPodAutoscaler",
        "metadata": {"name": workload["name"], "labels": labels},
        "spec": {
            "targetRef": {"apiVersion": "apps/v1", "kind": workload["kind"], "name": workload["name"]},
            "updatePolicy": {"updateMode": policy["updateMode"], "minReplicas": policy.get("minReplicas")},
            "resourcePolicy": {"containerPolicies": [containers]},
        },
    }


def namespace_peer(namespace: str) -> Manifest:
    """A NetworkPolicy peer for every pod of a namespace."""
    return {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}}}

"""The pods that a resource runs or may still start, which tell whether an old ConfigMap or Secret is in use."""

from collections.abc import Iterator

from ..api.resources import Manifest, resource
from .cluster import Cluster


def has_ended(pod: Manifest) -> bool:
    return pod["status"]["phase"] in ("Succeeded", "Failed")


def pod_specs(cluster: Cluster, *workload_kinds: str) -> Iterator[Manifest]:
    """A held-back workload has an old template, and a stuck rollout old pods, which need theirs to restart."""
    labels = {"app.kubernetes.io/instance": cluster.run.name}
    for kind in workload_kinds:
        for workload in cluster.list(resource(kind), labels):
            yield workload["spec"].get("jobTemplate", workload)["spec"]["template"]["spec"]
    for pod in cluster.list(resource("Pod"), labels):
        if not has_ended(pod):
            yield pod["spec"]

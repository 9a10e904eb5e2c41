"""Immutable ConfigMaps that are named after their content, with a short history."""

from collections.abc import Iterator, Mapping

from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster
from ..engine.consumers import pod_specs
from ..engine.ownership import claimed, owns, require_writable
from ..kube.digests import digest_entries
from ..kube.errors import failing_as

_CONFIG_MAP = resource("ConfigMap")
_BASE_LABEL = "cobaltcore.c5c3.io/config-base"
_MAX_LABEL_LENGTH = 63


def ensure_config_map(cluster: Cluster, base_name: str, data: Mapping[str, str], keep: int, mounted_by: str) -> str:
    """Returns the ConfigMap's name."""
    name = f"{base_name}-{digest_entries(data)[:8]}"
    labels = {_BASE_LABEL: base_name[:_MAX_LABEL_LENGTH].rstrip("-.")}
    with failing_as("ConfigError", prefix="creating config ConfigMap"):
        live = cluster.get(_CONFIG_MAP, name)
        if live is None:
            metadata = {"name": name, "namespace": cluster.run.namespace, "labels": labels}
            wanted = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "immutable": True, "data": data}
            cluster.create(claimed(cluster, wanted))
        else:
            require_writable(cluster, live, adopt=False)
    with failing_as("ConfigError", prefix="pruning config ConfigMaps"):
        history = [
            found
            for found in cluster.list(_CONFIG_MAP, labels)
            if found["metadata"]["name"].startswith(f"{base_name}-")
            and found["metadata"]["name"] != name
            and owns(cluster, found)
        ]
        history.sort(
            key=lambda found: (found["metadata"]["creationTimestamp"], found["metadata"]["name"]), reverse=True
        )
        _prune(cluster, history[keep:], mounted_by)
    return name


def _prune(cluster: Cluster, surplus: list[Manifest], mounted_by: str) -> None:
    mounted = set(_mounted(cluster, mounted_by)) if surplus else set()
    for config_map in surplus:
        if config_map["metadata"]["name"] not in mounted:
            cluster.delete(config_map)


def _mounted(cluster: Cluster, kind: str) -> Iterator[str]:
    for pod in pod_specs(cluster, kind):
        for volume in pod.get("volumes", ()):
            yield volume.get("configMap", {}).get("name", "")

"""Immutable ConfigMaps that are named after their content, with a short history."""

from collections.abc import Iterator, Mapping

from ..api.resources import Manifest, resource
from ..engine.applying import keep_patched, placed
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
    labels = {_BASE_LABEL: base_name[:_MAX_LABEL_LENGTH].rstrip("-.")}
    # The site's patches find it by its base name, as in Kustomize.
    base = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": base_name, "labels": labels}, "data": data}
    wanted: Manifest = placed(cluster, base) | {"immutable": True}
    name = wanted["metadata"]["name"] = f"{base_name}-{digest_entries(_texts(wanted))[:8]}"
    with failing_as("ConfigError", prefix="creating config ConfigMap"):
        live = cluster.get(_CONFIG_MAP, name)
        if live is None:
            cluster.create(claimed(cluster, wanted))
        else:
            require_writable(cluster, live, adopt=False)
            keep_patched(cluster, live, base)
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


def _texts(config_map: Manifest) -> dict[str, str]:
    """What is not text is the API server's to refuse."""
    return {key: str(value) for part in ("data", "binaryData") for key, value in config_map.get(part, {}).items()}


def _prune(cluster: Cluster, surplus: list[Manifest], mounted_by: str) -> None:
    mounted = set(_mounted(cluster, mounted_by)) if surplus else set()
    for config_map in surplus:
        if config_map["metadata"]["name"] not in mounted:
            cluster.delete(config_map)


def _mounted(cluster: Cluster, kind: str) -> Iterator[str]:
    for pod in pod_specs(cluster, kind):
        for volume in pod.get("volumes", ()):
            yield volume.get("configMap", {}).get("name", "")

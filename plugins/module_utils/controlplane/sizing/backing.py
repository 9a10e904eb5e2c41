"""The sizing fields of the backing services' custom resources.

`declared` is the database, cache or messaging block of the ControlPlane; what it sets beats the sizing.
"""

from ...api.controlplane.paths import block_at, put
from ...api.controlplane.sizing.profiles import standard_replicas
from ...api.resources import Manifest
from .pods import picked, pod_settings

# What the RabbitMQ operator fills in when a cluster names no resources.
RABBITMQ_DEFAULT_RESOURCES = {"requests": {"cpu": "1", "memory": "2Gi"}, "limits": {"cpu": "2", "memory": "2Gi"}}


def mariadb_sizing(sizing: Manifest, declared: Manifest) -> Manifest:
    replicas = _replicas(sizing, "database", declared)
    size = declared.get("storageSize") or block_at(sizing, "database").get("storageSize", "100Gi")
    return {
        "replicas": replicas,
        "galera": {"enabled": replicas > 1},
        "storage": {"size": size},
        **pod_settings(sizing, "database"),
    }


def memcached_sizing(sizing: Manifest, declared: Manifest) -> Manifest:
    return {"replicas": _replicas(sizing, "cache", declared), **picked(block_at(sizing, "cache"), "resources")}


def rabbitmq_sizing(sizing: Manifest, declared: Manifest) -> Manifest:
    pod = pod_settings(sizing, "messaging")
    spec = {"replicas": _replicas(sizing, "messaging", declared), **picked(pod, "resources", "tolerations")}
    if override := picked(pod, "nodeSelector", "priorityClassName"):
        # The RabbitmqCluster schema requires `containers` in any pod override.
        put(spec, "override.statefulSet.spec.template.spec", {**override, "containers": []})
    return spec


def openbao_sizing(sizing: Manifest) -> Manifest:
    return picked(block_at(sizing, "secretStore"), "resources")


def _replicas(sizing: Manifest, path: str, declared: Manifest) -> int:
    return int(declared.get("replicas") or block_at(sizing, path).get("replicas") or standard_replicas(path))

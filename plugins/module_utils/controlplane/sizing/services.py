"""The sizing fields of each service's custom resource."""

from dataclasses import dataclass

from ...api.controlplane.paths import block_at, put
from ...api.controlplane.sizing.components import COMPONENTS, UWSGI
from ...api.controlplane.sizing.profiles import standard_replicas
from ...api.resources import Manifest
from ...api.services import SERVICES
from .pods import picked, pod_settings


@dataclass(frozen=True)
class _Workload:
    """Where the settings of one sizing component go in the child's spec."""

    component: str
    deployment: str
    # The value of app.kubernetes.io/component in the child's pod selector, if it has one.
    label: str = ""
    uwsgi: str = ""


_API_SERVER = _Workload("api", "deployment", uwsgi="apiServer.uwsgi")
_NESTED_API = _Workload("api", "api.deployment", "api", "api.uwsgi")
_SCHEDULER = _Workload("scheduler", "scheduler.deployment", "scheduler")
_CONSOLE_PROXY = _Workload("consoleProxy", "consoleProxy.deployment", "novncproxy")

# The services that have more than a plain API server.
_WORKLOADS = {
    "keystone": [_Workload("api", "deployment", uwsgi="uwsgi")],
    "horizon": [_Workload("api", "deployment")],
    "neutron": [_Workload("api", "deployment", "api", "apiServer.uwsgi"), _Workload("workers", "workers.deployment")],
    "cinder": [
        _NESTED_API,
        _SCHEDULER,
        _Workload("volume", "volume.deployment"),
        _Workload("backup", "backup.deployment"),
    ],
    "nova": [
        _NESTED_API,
        _Workload("metadata", "metadata.deployment", "metadata", "metadata.uwsgi"),
        _SCHEDULER,
        _Workload("conductor", "conductor.deployment", "conductor"),
        _CONSOLE_PROXY,
    ],
}


def service_sizing(sizing: Manifest, plane: Manifest, service: str) -> Manifest:
    """The part of the child's spec that a resolved sizing decides, to be merged recursively into the rest."""
    if service not in SERVICES:
        raise ValueError(f"{service!r} is not a service; choose from {', '.join(SERVICES)}")
    selector = {
        "app.kubernetes.io/name": service,
        "app.kubernetes.io/instance": f"{plane['metadata']['name']}-{service}",
    }
    spec: Manifest = {}
    for workload in _WORKLOADS.get(service, [_API_SERVER]):
        # The Nova CRD refuses a deployment block on a proxy that is switched off.
        if workload is _CONSOLE_PROXY and block_at(plane, "spec.services.nova.consoleProxy").get("enabled") is False:
            continue
        path = f"{service}.{workload.component}"
        settings = block_at(sizing, path)
        labels = selector | ({"app.kubernetes.io/component": workload.label} if workload.label else {})
        put(spec, workload.deployment, _deployment(sizing, path, labels))
        if uwsgi := picked(settings, *UWSGI):
            put(spec, workload.uwsgi, uwsgi)
        if "workers" in settings:
            put(spec, f"{workload.component}.workers", settings["workers"])
        spec |= picked(settings, "autoscaling")
    if jobs := picked(block_at(sizing, f"{service}.jobs"), "resources", "priorityClassName"):
        spec["jobs"] = jobs
    if proxy := picked(block_at(sizing, f"{service}.federationProxy"), "resources"):
        spec["federation"] = {"proxyResources": proxy["resources"]}
    return spec


def _deployment(sizing: Manifest, path: str, selector: dict[str, str]) -> Manifest:
    settings = block_at(sizing, path)
    # Always written: the children's schemas would otherwise default even a singleton to 3.
    replicas = settings.get("replicas", standard_replicas(path)) if "replicas" in COMPONENTS[path] else 1
    deployment = {"replicas": replicas, **pod_settings(sizing, path)}
    if constraints := settings.get("spreadConstraints"):
        deployment["topologySpreadConstraints"] = [
            {**constraint, "labelSelector": {"matchLabels": dict(selector)}} for constraint in constraints
        ]
    return deployment

"""The computed parts of Neutron's children. Private to this collection's roles."""

from collections.abc import Callable
from typing import Any

from ..module_utils.kube.service_names import published_host
from ..module_utils.neutron import agent_pod, api_server, config, egress, pods
from ..plugin_utils.pure import on_plain_values

_FILTERS: dict[str, Callable[..., Any]] = {
    "agent_files": config.agent_files,
    "agent_pod_template": agent_pod.agent_pod_template,
    "cache_servers": egress.cache_servers,
    "neutron_api_deployment": pods.api_deployment,
    "neutron_egress": egress.egress_rules,
    "neutron_files": config.neutron_files,
    "neutron_max_connections": api_server.max_user_connections,
    "neutron_migration_job": pods.migration_job,
    "neutron_sync_pod_template": pods.sync_pod_template,
    "neutron_worker_deployment": pods.worker_deployment,
    "overridden_keys": config.overridden_keys,
    "published_host": published_host,
}


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {name: on_plain_values(function) for name, function in _FILTERS.items()}

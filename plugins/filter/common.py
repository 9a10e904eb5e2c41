"""Helpers that the roles of every kind use. Private to this collection's roles."""

from collections.abc import Callable
from typing import Any

from ..module_utils.credentials.database_url import schema_address
from ..module_utils.engine.record import cluster_title
from ..module_utils.engine.retention import cleanup_policy
from ..module_utils.neutron.workloads import companions, containers, deployments


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {
            "cleanup_policy": cleanup_policy,
            "cluster_title": cluster_title,
            "image_reference": containers.image_reference,
            "labels": deployments.object_labels,
            "namespace_peer": companions.namespace_peer,
            "schema_address": schema_address,
            "selector": deployments.selector_labels,
            "vertical_autoscaler": companions.vertical_autoscaler,
        }

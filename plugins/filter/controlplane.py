"""The computed parts of a ControlPlane's children and status. Private to this collection's roles."""

from collections.abc import Callable
from typing import Any

from ..module_utils.controlplane import openbao_access, projection, removal
from ..plugin_utils.pure import on_plain_values

_FILTERS: dict[str, Callable[..., Any]] = {
    "kv_external_secret": openbao_access.kv_external_secret,
    "rotation_schedule": projection.rotation_schedule,
    "service_child": projection.service_child,
    "unwanted_objects": removal.unwanted_objects,
    "with_pull_policy": projection.with_pull_policy,
}


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {name: on_plain_values(function) for name, function in _FILTERS.items()}

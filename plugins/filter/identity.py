"""The computed parts of the identity roles. Private to this collection's roles."""

from collections.abc import Callable
from typing import Any

from ..module_utils.controlplane.identity import nudging, reporting
from ..plugin_utils.pure import on_plain_values

_FILTERS: dict[str, Callable[..., Any]] = {
    "account_status": reporting.account_status,
    "catalog_status": reporting.catalog_status,
    "first_of_each": reporting.first_of_each,
    "rotation_served": nudging.is_served,
    "schedule_warning": reporting.schedule_warning,
    "stored_condition": reporting.stored_condition,
}


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {name: on_plain_values(function) for name, function in _FILTERS.items()}

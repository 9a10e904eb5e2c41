"""The computed parts of a ControlPlane's service steps. Private to this collection's roles."""

from collections.abc import Callable
from typing import Any

from ..module_utils.controlplane.services import backends, reach, registrations
from ..plugin_utils.pure import on_plain_values

_FILTERS: dict[str, Callable[..., Any]] = {
    "central_refusal": reach.central_refusal,
    "cinder_backends": backends.cinder_backends,
    "glance_backends": backends.glance_backends,
    "registration_names": registrations.registration_names,
}


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {name: on_plain_values(function) for name, function in _FILTERS.items()}

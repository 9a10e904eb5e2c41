"""What can be sized, and with which settings."""

from collections.abc import Iterator

from ...resources import Manifest
from ...services import SERVICES
from ..paths import block_at

PLACEMENT = ("nodeSelector", "tolerations", "priorityClassName")
UWSGI = ("processes", "threads")
_POD = ("resources", *PLACEMENT)
_DEPLOYMENT = ("replicas", *_POD, "spreadConstraints")

_API_SERVICES = [name for name, service in SERVICES.items() if service.port]

# A component's dotted path under the sizing, and the settings that it takes.
COMPONENTS: dict[str, tuple[str, ...]] = {
    "database": ("replicas", "storageSize", *_POD),
    "cache": ("replicas", "resources"),
    "messaging": ("replicas", *_POD),
    "secretStore": ("resources",),
    **{f"{service}.api": (*_DEPLOYMENT, *UWSGI, "autoscaling") for service in _API_SERVICES},
    **{f"{service}.jobs": ("resources", "priorityClassName") for service in _API_SERVICES},
    "keystone.federationProxy": ("resources",),
    "horizon.api": (*_DEPLOYMENT, "autoscaling"),
    "neutron.workers": ("replicas", *_POD),
    "cinder.scheduler": _DEPLOYMENT,
    "cinder.volume": _POD,
    "cinder.backup": _POD,
    "nova.metadata": (*_DEPLOYMENT, *UWSGI),
    "nova.scheduler": (*_DEPLOYMENT, "workers"),
    "nova.conductor": (*_DEPLOYMENT, "workers"),
    "nova.consoleProxy": _DEPLOYMENT,
}


def set_components(sizing: Manifest) -> Iterator[tuple[str, Manifest]]:
    for path in COMPONENTS:
        if settings := block_at(sizing, path):
            yield path, settings

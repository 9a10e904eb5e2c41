"""What can be sized, and with which settings."""

from collections.abc import Iterator

from ...resources import Manifest

PLACEMENT = ("nodeSelector", "tolerations", "priorityClassName")
UWSGI = ("processes", "threads")
_POD = ("resources", *PLACEMENT)
_DEPLOYMENT = ("replicas", *_POD, "spreadConstraints")

_API_SERVICES = ("keystone", "glance", "placement", "barbican", "neutron", "cinder", "nova")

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


def component(sizing: Manifest, path: str) -> Manifest:
    """The settings of one component; empty when the sizing has none."""
    for key in path.split("."):
        sizing = sizing.get(key) or {}
    return sizing


def set_components(sizing: Manifest) -> Iterator[tuple[str, Manifest]]:
    for path in COMPONENTS:
        if settings := component(sizing, path):
            yield path, settings


def put(tree: Manifest, path: str, value: object) -> None:
    """Set a dotted path, creating the objects that lead to it."""
    *parents, last = path.split(".")
    for key in parents:
        tree = tree.setdefault(key, {})
    tree[last] = value

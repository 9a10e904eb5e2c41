"""The two built-in profiles."""

from ...resources import Manifest
from ..paths import put
from .components import COMPONENTS

PROFILES = ("Minimal", "Standard")
DEFAULT_PROFILE = "Standard"

_SINGLE_BY_DEFAULT = ("cinder.scheduler", "nova.metadata", "nova.scheduler", "nova.conductor", "nova.consoleProxy")
_COUNTS = ("replicas", "processes", "threads", "workers")
# CPU request, then memory as both request and limit. The services' own operators size their memory.
_MINIMAL_BACKING = {
    "database": ("65m", "1Gi"),
    "cache": ("15m", "96Mi"),
    "messaging": ("815m", "1Gi"),
    "secretStore": ("35m", "64Mi"),
}


def built_in(profile: str) -> Manifest:
    settings_of = {"Minimal": _minimal, "Standard": _standard}[profile]
    sizing: Manifest = {}
    for path in COMPONENTS:
        if settings := settings_of(path):
            put(sizing, path, settings)
    return sizing


def standard_replicas(path: str) -> int:
    return 1 if path in _SINGLE_BY_DEFAULT else 3


def _standard(path: str) -> Manifest:
    settings: Manifest = {}
    if "replicas" in COMPONENTS[path]:
        settings["replicas"] = standard_replicas(path)
    if path == "database":
        settings["storageSize"] = "100Gi"
    return settings


def _minimal(path: str) -> Manifest:
    if path == "keystone.federationProxy":
        return {}
    settings: Manifest = {count: 1 for count in _COUNTS if count in COMPONENTS[path]}
    if path == "database":
        settings["storageSize"] = "512Mi"
    if path in _MINIMAL_BACKING:
        cpu, memory = _MINIMAL_BACKING[path]
        settings["resources"] = {"requests": {"cpu": cpu, "memory": memory}, "limits": {"memory": memory}}
    else:
        settings["resources"] = {"requests": {"cpu": "15m"}}
    return settings

"""The requests and limits that a container gets for what its spec leaves out. They are never stored."""

from copy import deepcopy
from typing import NamedTuple

from .fields.workloads import DEFAULT_PROCESSES, DEFAULT_THREADS
from .quantity import canonical
from .resources import Manifest


class ResourceDefaults(NamedTuple):
    cpu_request: str
    memory: str
    limits_memory: bool = True


WORKER = ResourceDefaults("70m", "368Mi")
MIGRATION = ResourceDefaults("70m", "368Mi")
# The sync loads both network models, so any fixed limit would one day kill it.
OVN_DB_SYNC = ResourceDefaults("70m", "256Mi", limits_memory=False)
METADATA_AGENT = ResourceDefaults("230m", "2Gi")


def api_defaults(uwsgi: Manifest | None = None) -> ResourceDefaults:
    processes = (uwsgi or {}).get("processes", DEFAULT_PROCESSES)
    threads = (uwsgi or {}).get("threads", DEFAULT_THREADS)
    return ResourceDefaults("70m", canonical(f"{16 + processes * (352 + (threads - 1) * 32)}Mi"))


def with_resource_defaults(resources: Manifest | None, defaults: ResourceDefaults) -> Manifest:
    """A resource that is named as a request or as a limit stays exactly as written."""
    resolved = deepcopy(resources or {})
    named = {*resolved.get("requests", {}), *resolved.get("limits", {})}
    if "cpu" not in named:
        resolved.setdefault("requests", {})["cpu"] = defaults.cpu_request
    if "memory" not in named:
        resolved.setdefault("requests", {})["memory"] = defaults.memory
        if defaults.limits_memory:
            resolved.setdefault("limits", {})["memory"] = defaults.memory
    return resolved

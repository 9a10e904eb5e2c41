"""What the steps require and await."""

import time
from collections.abc import Callable

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from smalt_sandbox import condition, wait_for

from .host import Failure
from .node import PATIENCE, Kubectl


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def wait(predicate: Callable[[], object], what: str) -> None:
    """Looks once a second, which leaves the cores to the pods."""
    deadline = time.monotonic() + PATIENCE
    while not predicate():
        require(time.monotonic() < deadline, f"Waited {PATIENCE} s for {what}")
        time.sleep(1)


def is_serving(pod: Manifest) -> bool:
    return condition(pod, "Ready").get("status") == "True" and "deletionTimestamp" not in pod["metadata"]


def require_no_restart(pod: Manifest) -> None:
    for status in pod["status"].get("containerStatuses", []):
        require(not status["restartCount"], f"{pod['metadata']['name']} restarted: {status['lastState']}")


def inventory(kubectl: Kubectl, namespace: str) -> set[str]:
    """Every object in the namespace. Events are a log, and expire by themselves."""
    kinds = kubectl("api-resources", "--namespaced", "--verbs=list", "--output=name").split()
    listed = ",".join(kind for kind in kinds if not kind.startswith("events"))
    return set(kubectl("get", f"--namespace={namespace}", listed, "--output=name").split())


def wait_for_inventory(kubectl: Kubectl, namespace: str, wanted: set[str]) -> None:
    def difference() -> set[str]:
        return inventory(kubectl, namespace) ^ wanted

    wait_for(lambda: not difference(), "the children to go", 180, difference)

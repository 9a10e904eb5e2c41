"""Reading a plane's upgrade off its children and its status."""

from smalt_sandbox import condition
from tests.support.services import provision

OLD, NEW = "2026.1", "2026.2"
ORDER = ("keystone", "glance", "cinder", "placement", "nova", "neutron", "barbican", "horizon")
HOLD = "smalt/hold-upgrade"


def child_of(plane, service):
    return plane.child(service.capitalize(), f"-{service}")


def release_of(child):
    return child["spec"].get("openStackRelease") or child["spec"]["image"].get("tag")


def asks_for_new(child):
    return release_of(child) == NEW


def moved(plane):
    """The services that have been given the new release."""
    return [name for name in ORDER if (child := child_of(plane, name)) and asks_for_new(child)]


def reported(plane, field):
    return {entry["name"]: entry.get(field) for entry in plane.status["services"]}


def is_verified(child):
    ready = condition(child, "Ready")
    is_current = ready.get("status") == "True" and ready["observedGeneration"] == child["metadata"]["generation"]
    has_installed = child["kind"] == "Horizon" or child["status"].get("installedRelease") == NEW
    return is_current and has_installed and not condition(child, "Reconciling")


def await_verified(plane, service):
    plane.api.wait_for_object(service.capitalize(), plane.namespace, f"cloud-{service}", is_verified, "the new release")


def run_to(plane, reason):
    """Until it is Stalled for this reason or, without one, done."""

    def arrived(record):
        provision(plane)
        return record.is_stalled and record.cause.reason == reason if reason else record.outcome == "done"

    return plane.run_until(arrived, reason or "the upgrade's end", timeout=240)

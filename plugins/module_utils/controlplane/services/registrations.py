"""The KeystoneServices through which a ControlPlane's own services get their accounts and catalog rows."""

from ...api.controlplane.paths import block_at, value_at
from ...api.controlplane.plane import Plane
from ...api.resources import Manifest, resource
from ...api.services import SERVICES
from ...engine.applying import ensure, placed
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from ...kube.conditions import find_condition, has_condition
from ...kube.errors import Wait
from ...kube.progress import passed_on

_REGISTRATION = resource("KeystoneService")
_WAITING = "WaitingForServiceRegistration"
_RECLAIMED = "ServiceRegistrationFieldsReclaimed"
_REQUEUE = 10
# An apply does not take these away from another field manager.
_NEVER_PROJECTED = ("catalog.adopt", "account.adopt", "account.rotation")


def registration_names(spec: Manifest, name: str, namespace: str, only: str = "") -> list[str]:
    """`namespace/name` of each that the plane of this name projects, for all its services or only one."""
    plane, names = Plane({"metadata": {"namespace": namespace}, "spec": spec}), []
    for service, block in plane.services.items():
        if not SERVICES[service].registers or only not in ("", service):
            continue
        own = f"{plane.namespace_of(service)}/{name}-{service}"
        names.append(own)
        if service == "neutron" and "nova" in plane.services:
            names.append(f"{own}-nova")
        if "hypervisorOperator" in block:
            names.append(f"{own}-hypervisor-operator")
    return names


def ensure_registration(cluster: Cluster, wanted: Manifest) -> Manifest:
    """Apply it, and reset what others added: an endpoint of theirs would be published, and sent admin tokens."""
    live = ensure(cluster, wanted, adopt=False)
    spec = placed(cluster, wanted)["spec"]
    if foreign := _foreign_fields(live["spec"], spec):
        cluster.replace(live, {**live, "spec": spec})
        message = f"{_subject(live)} had fields that this ControlPlane does not project; reset {', '.join(foreign)}"
        cluster.run.emit("Warning", _RECLAIMED, message)
        raise Wait(_RECLAIMED, message, _REQUEUE)
    return live


def missing_account(cluster: Cluster, registration: Manifest) -> str:
    """Why its account cannot be used yet; empty if it can."""
    if cluster.is_planned(registration) or has_condition(registration, "AccountReady"):
        return ""
    cluster.run.note_progress(passed_on(registration))
    cause = _failure(registration, "AccountReady")
    return f"{_subject(registration)} has not provisioned its account yet" + (f": {_quoted(cause)}" if cause else "")


def require_ready(cluster: Cluster, namespace: str, name: str) -> None:
    """Relays the first failing condition, whose reason says more than that of Ready."""
    registration = cluster.get(_REGISTRATION, name, namespace)
    if registration is None or not owns(cluster, registration):
        raise Wait(_WAITING, f"KeystoneService {namespace}/{name} has not been projected yet", _REQUEUE)
    cluster.run.note_progress(passed_on(registration))
    if has_condition(registration):
        return
    if cause := _failure(registration, "CatalogReady") or _failure(registration, "AccountReady"):
        raise Wait(cause["reason"], f"KeystoneService child {name}: {_quoted(cause)}", _REQUEUE)
    raise Wait(_WAITING, f"{_subject(registration)} has not reported Ready yet", _REQUEUE)


def _foreign_fields(live: Manifest, wanted: Manifest) -> list[str]:
    if "catalog" in live and "catalog" not in wanted:
        return ["spec.catalog"]
    declared = {endpoint["interface"] for endpoint in block_at(wanted, "catalog").get("endpoints", ())}
    return [f"spec.{path}" for path in _NEVER_PROJECTED if value_at(live, path)] + [
        f"spec.catalog.endpoints[{endpoint['interface']}]"
        for endpoint in block_at(live, "catalog").get("endpoints", ())
        if endpoint["interface"] not in declared
    ]


def _failure(registration: Manifest, kind: str) -> Manifest | None:
    condition = find_condition(registration, kind)
    return condition if condition and condition["status"] == "False" else None


def _quoted(condition: Manifest) -> str:
    return f"{condition['type']}={condition['status']}/{condition['reason']}: {condition.get('message', '')}"


def _subject(registration: Manifest) -> str:
    return f"KeystoneService {registration['metadata']['namespace']}/{registration['metadata']['name']}"

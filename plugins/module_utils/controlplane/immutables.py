"""Holding a ControlPlane to the fields that say where its data lives, also when no webhook sees an edit."""

import json

from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.plane import Plane, service_path
from ..api.controlplane.rules.backing import BUS
from ..api.resources import Manifest, resource
from ..api.services import SERVICES
from ..credentials.database_url import DEFAULT_PORT
from ..engine.beginning import refuse_spec
from ..engine.own_metadata import annotate
from ..engine.ownership import owns
from ..engine.run import Pass
from ..kube.errors import ApiError, NotServed

_RECORD = "smalt/immutable-fields"
# The record's keys beside the blocks: whose it is, and the services that run on without a block.
_OF, _UNDECLARED = "of", "undeclared"
_RETRY_SECONDS = 60
_ADDRESS = ("database.host", "database.port")
_BACKING = ("database.clusterRef.name", *_ADDRESS, "database.database", "cache.clusterRef.name")
_OF_THE_PLANE = (
    "region",
    "korc.adminCredential.cloudCredentialsRef.secretName",
    *(f"infrastructure.{field}" for field in _BACKING),
)
# Barbican's secret store is not among them: its step recreates the store.
_OF_A_SERVICE = (
    "namespace.name",
    "namespace.lifecycle",
    "targetClusterRef.name",
    *(f"dedicatedBackingServices.{field}" for field in _BACKING),
)


def hold_to_first_values(run: Pass) -> None:
    """Refuse a spec in which one of them has changed. Otherwise record them, before any child depends on them."""
    plane, recorded = Plane(run.cr), _recorded(run)
    present, running = _values(plane), _running_without_a_block(run, plane, recorded)
    earlier = recorded | {service_path(service): values for service, values in running.items()}
    errors = [
        f"{block}.{field}: is immutable, and " + (f'is "{old[field]}"' if field in old else "is unset")
        for block, new in present.items()
        if isinstance(old := earlier.get(block), dict)
        for field in sorted({*old, *new})
        # The record of Smalt's first release has no address.
        if old.get(field) != new.get(field) and (_OF in recorded or not field.endswith(_ADDRESS))
    ]
    if errors:
        advice = f"set it back, or remove the annotation {_RECORD} to leave behind what the old value made"
        refuse_spec(run, "; ".join([*errors, advice]))
        return
    undeclared = {service: values for service, values in running.items() if service not in plane.services}
    record = {_OF: f"{run.namespace}/{run.name}", **present} | ({_UNDECLARED: undeclared} if undeclared else {})
    text = json.dumps(record, separators=(",", ":"))
    try:
        annotate(run, {_RECORD: text})
    except ApiError as error:
        # The webhook may be down, or refuse a stored spec that the steps have their own answer to.
        run.warnings.append(f"The immutable fields are not recorded yet: {error}")
        run.requeue_within(_RETRY_SECONDS)
        run.cr["metadata"].setdefault("annotations", {})[_RECORD] = text


def undeclared_children(run: Pass) -> dict[str, Manifest]:
    """By service, the resources that the record knows and the spec does not."""
    recorded, declared = block_at(_recorded(run), _UNDECLARED), Plane(run.cr).services
    names = (name for name in SERVICES if name in recorded and name not in declared)
    return {name: child for name in names if (child := _child(run, name, block_at(recorded, name)))}


def _running_without_a_block(run: Pass, plane: Plane, recorded: Manifest) -> dict[str, Manifest]:
    """The values of each service that has lost its block, or has only now got it back, while its resource is there."""
    running = {}
    for service in SERVICES:
        values = block_at(recorded, _UNDECLARED).get(service)
        if (as_declared := recorded.get(service_path(service))) is not None:
            values = None if service in plane.services else as_declared
        elif _OF not in recorded and (recorded or service not in plane.services) and _may_have_child(run, service):
            values = {}
        if isinstance(values, dict) and _child(run, service, values):
            running[service] = values
    return running


def _child(run: Pass, service: str, values: Manifest) -> Manifest | None:
    namespace = str(values.get("namespace.name") or run.namespace)
    child = run.management.get(resource(SERVICES[service].kind), f"{run.name}-{service}", namespace)
    return child if child and owns(run.management, child) else None


def _may_have_child(run: Pass, service: str) -> bool:
    """Where no record tells. A plane needs neither the CRD of a service that it does not run, nor a right to it."""
    try:
        kind = resource(SERVICES[service].kind)
        return run.management.client.get(kind, f"{run.name}-{service}", run.namespace) is not None
    except ApiError as error:
        if isinstance(error, NotServed) or error.code == 403:
            return False
        raise


def _values(plane: Plane) -> dict[str, Manifest]:
    """By block. A block that is new is not compared."""
    fields = {"spec": _OF_THE_PLANE} | {service_path(service): _OF_A_SERVICE for service in plane.services}
    if block_at(plane.manifest, BUS):
        fields[BUS] = ("clusterRef.name",)
    values = {
        block: {name: value for name in names if (value := _value(plane, f"{block}.{name}"))}
        for block, names in fields.items()
    }
    if plane.is_external:
        values["spec"]["services.keystone.mode"] = "External"
    return values


def _value(plane: Plane, path: str) -> object:
    value = value_at(plane.manifest, path)
    if path.endswith("database.port"):
        is_brownfield = value_at(plane.manifest, path.removesuffix("port") + "host")
        return (value or DEFAULT_PORT) if is_brownfield else None
    return value


def _recorded(run: Pass) -> Manifest:
    """A restored plane is bound by it. A copy under another name or in another namespace has it too, and is not."""
    try:
        recorded = json.loads(run.cr["metadata"].get("annotations", {}).get(_RECORD, ""))
    except (RecursionError, ValueError):
        return {}
    is_own = value_at(recorded, _OF) == f"{run.namespace}/{run.name}"
    return recorded if is_own or value_at(recorded, "uid") == run.cr["metadata"]["uid"] else {}

"""Holding a ControlPlane to the fields that say where its data lives, also when no webhook sees an edit."""

import json

from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.plane import Plane, service_path
from ..api.controlplane.rules.backing import BUS
from ..engine.beginning import refuse_spec
from ..engine.own_metadata import annotate
from ..engine.run import Pass
from ..kube.errors import ApiError

_RECORD = "smalt/immutable-fields"
_RETRY_SECONDS = 60
_BACKING = ("database.clusterRef.name", "database.database", "cache.clusterRef.name")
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
    recorded, present = _recorded(run), _values(Plane(run.cr))
    errors = [
        f"{block}.{field}: is immutable, and " + (f'is "{old[field]}"' if field in old else "is unset")
        for block, new in present.items()
        if isinstance(old := recorded.get(block), dict)
        for field in sorted({*old, *new})
        if old.get(field) != new.get(field)
    ]
    if errors:
        advice = f"set it back, or remove the annotation {_RECORD} to leave behind what the old value made"
        refuse_spec(run, "; ".join([*errors, advice]))
        return
    try:
        annotate(run, {_RECORD: json.dumps({"uid": run.cr["metadata"]["uid"], **present}, separators=(",", ":"))})
    except ApiError as error:
        # The webhook may be down, or refuse a stored spec that the steps have their own answer to.
        run.warnings.append(f"The immutable fields are not recorded yet: {error}")
        run.requeue_within(_RETRY_SECONDS)


def _values(plane: Plane) -> dict[str, dict[str, str]]:
    """By block. A block that comes or goes is not compared, so this refuses nothing that the webhook admits."""
    fields = {"spec": _OF_THE_PLANE} | {service_path(service): _OF_A_SERVICE for service in plane.services}
    if block_at(plane.manifest, BUS):
        fields[BUS] = ("clusterRef.name",)
    values = {
        block: {name: value for name in names if (value := value_at(plane.manifest, f"{block}.{name}"))}
        for block, names in fields.items()
    }
    if plane.is_external:
        values["spec"]["services.keystone.mode"] = "External"
    return values


def _recorded(run: Pass) -> dict[str, object]:
    """A copy of a plane has the annotation too, and is not bound by it."""
    try:
        recorded = json.loads(run.cr["metadata"].get("annotations", {}).get(_RECORD, ""))
    except (RecursionError, ValueError):
        return {}
    return recorded if value_at(recorded, "uid") == run.cr["metadata"]["uid"] else {}

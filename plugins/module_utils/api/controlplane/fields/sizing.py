"""The sizing fields, and the SizingProfile that consists of them."""

from ...fields.backing import DATABASE
from ...fields.kubernetes import RESOURCES
from ...fields.scheduling import NODE_SELECTOR, SPREAD_CONSTRAINT, TOLERATIONS
from ...fields.workloads import AUTOSCALING
from ...resources import resource
from ...schema.definition import AGE_COLUMN, Column, Definition
from ...schema.language import Schema, block, integer, list_of, string
from ..sizing.components import COMPONENTS, PLACEMENT
from ..sizing.profiles import DEFAULT_PROFILE, PROFILES
from .common import NAME, not_both, reference

_SPREAD = {name: field for name, field in SPREAD_CONSTRAINT.fields.items() if field.required}
_SETTINGS = {
    "replicas": integer("The number of pods.", minimum=1),
    "processes": integer("Server processes in each pod.", minimum=1),
    "threads": integer("Threads in each process.", minimum=1),
    "workers": integer("Worker processes in each pod.", minimum=1),
    "storageSize": DATABASE.fields["storageSize"].but("The size of each volume."),
    "resources": RESOURCES,
    "nodeSelector": NODE_SELECTOR,
    "tolerations": TOLERATIONS,
    "priorityClassName": string('The pods\' PriorityClass, which must exist. `""` means none.'),
    "spreadConstraints": list_of(block("", _SPREAD, title="SpreadConstraint"), "Spreads the pods over a topology."),
    "autoscaling": AUTOSCALING,
}


def _sizing_fields() -> dict[str, Schema]:
    fields = {name: _SETTINGS[name] for name in PLACEMENT}
    services: dict[str, dict[str, Schema]] = {}
    for path, names in COMPONENTS.items():
        service, _, component = path.rpartition(".")
        siblings = services.setdefault(service, {}) if service else fields
        siblings[component] = block(f"The sizing of {path}.", {name: _SETTINGS[name] for name in names})
    return fields | {name: block(f"The components of {name}.", parts) for name, parts in services.items()}


_FIELDS = _sizing_fields()

SIZING = block(
    "Replicas, resources and placement, laid over a profile.",
    {
        "profile": string(f"A built-in profile. Unset means {DEFAULT_PROFILE}.", enum=PROFILES),
        "profileRef": reference("A SizingProfile, in place of a built-in one.", NAME.but(max_size=253)),
        **_FIELDS,
    },
    rules=(not_both("profile", "profileRef"),),
)

_BASE = string(
    "The built-in profile to start from.", enum=PROFILES, default=DEFAULT_PROFILE, webhook_default=DEFAULT_PROFILE
)
DEFINITION = Definition(
    resource("SizingProfile"),
    "A sizing that several ControlPlanes can share.",
    block("Replicas, resources and placement.", {"base": _BASE, **_FIELDS}, webhook_default={}),
    columns=(Column("Base", "string", ".spec.base"), AGE_COLUMN),
    short_names=("sizing",),
)

"""Kubernetes' types for placing pods on nodes."""

from ..schema.language import Schema, block, integer, list_of, string
from .kubernetes import LABEL_SELECTOR, STRING_MAP, STRINGS

NODE_SELECTOR = STRING_MAP.but("Labels that a node must have to run the pods.")

TOLERATIONS = list_of(
    block(
        "",
        {
            "key": string(),
            "operator": string(),
            "value": string(),
            "effect": string(),
            "tolerationSeconds": integer(format="int64"),
        },
        title="core/v1 Toleration",
    ),
    "Taints that the pods put up with.",
)

_NODE_REQUIREMENTS = list_of(
    block(
        "",
        {
            "key": string(required=True),
            "operator": string(required=True, enum=("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")),
            "values": STRINGS,
        },
    )
)
_NODE_TERM = block("", {"matchExpressions": _NODE_REQUIREMENTS, "matchFields": _NODE_REQUIREMENTS})
_POD_TERM = block(
    "",
    {
        "topologyKey": string(required=True, min_size=1),
        "labelSelector": LABEL_SELECTOR,
        "namespaceSelector": LABEL_SELECTOR,
        "namespaces": STRINGS,
        "matchLabelKeys": STRINGS,
        "mismatchLabelKeys": STRINGS,
    },
)


def _affinity(required: Schema, term_name: str, term: Schema) -> Schema:
    weighted = {"weight": integer(required=True, minimum=1, maximum=100), term_name: term.but(required=True)}
    return block(
        "",
        {
            "requiredDuringSchedulingIgnoredDuringExecution": required,
            "preferredDuringSchedulingIgnoredDuringExecution": list_of(block("", weighted)),
        },
    )


_NODE_TERMS = block("", {"nodeSelectorTerms": list_of(_NODE_TERM, required=True, min_size=1)})
_POD_AFFINITY = _affinity(list_of(_POD_TERM), "podAffinityTerm", _POD_TERM)
AFFINITY = block(
    "Which nodes and which other pods the pods seek or avoid.",
    {
        "nodeAffinity": _affinity(_NODE_TERMS, "preference", _NODE_TERM),
        "podAffinity": _POD_AFFINITY,
        "podAntiAffinity": _POD_AFFINITY,
    },
    title="core/v1 Affinity",
)

_INCLUSION_POLICY = string(enum=("Honor", "Ignore"))
SPREAD_CONSTRAINT = block(
    "",
    {
        "maxSkew": integer(required=True, minimum=1),
        "topologyKey": string(required=True, min_size=1),
        "whenUnsatisfiable": string(required=True, enum=("DoNotSchedule", "ScheduleAnyway")),
        "labelSelector": LABEL_SELECTOR,
        "matchLabelKeys": STRINGS,
        "minDomains": integer(minimum=1),
        "nodeAffinityPolicy": _INCLUSION_POLICY,
        "nodeTaintsPolicy": _INCLUSION_POLICY,
    },
    title="core/v1 TopologySpreadConstraint",
)

PLACEMENT = {"nodeSelector": NODE_SELECTOR, "tolerations": TOLERATIONS, "affinity": AFFINITY}

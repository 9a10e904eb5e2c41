"""Kubernetes' own types, as of 1.34, with every field, since the API server prunes what a schema leaves out."""

from .. import quantity
from ..flaws.amounts import amount_flaws
from ..schema.language import block, int_or_string, integer, list_of, map_of, string

STRINGS = list_of(string())
STRING_MAP = map_of(string())

QUANTITY = int_or_string(
    pattern=quantity.PATTERN,
    max_size=quantity.MAX_LENGTH,
    mismatch="must be a quantity such as 500m, 2 or 1Gi",
    title="Quantity",
)
QUANTITIES = map_of(QUANTITY, flaws=amount_flaws)

LABEL_SELECTOR = block(
    "Selects objects by their labels. An empty selector matches all.",
    {
        "matchLabels": STRING_MAP,
        "matchExpressions": list_of(
            block(
                "",
                {
                    "key": string(required=True),
                    "operator": string(required=True, enum=("In", "NotIn", "Exists", "DoesNotExist")),
                    "values": STRINGS,
                },
            )
        ),
    },
    title="meta/v1 LabelSelector",
)

RESOURCES = block(
    "A container's requests and limits.",
    {
        "requests": QUANTITIES,
        "limits": QUANTITIES,
        "claims": list_of(block("", {"name": string(required=True), "request": string()}), list_keys=("name",)),
    },
    title="core/v1 ResourceRequirements",
)

DEPLOYMENT_STRATEGY = block(
    "How new pods replace old ones.",
    {
        "type": string(enum=("RollingUpdate", "Recreate")),
        "rollingUpdate": block("", {"maxSurge": int_or_string(), "maxUnavailable": int_or_string()}),
    },
    title="apps/v1 DeploymentStrategy",
)

_SCALING_RULES = block(
    "",
    {
        "stabilizationWindowSeconds": integer(),
        "selectPolicy": string(),
        "policies": list_of(
            block(
                "",
                {
                    "type": string(required=True),
                    "value": integer(required=True),
                    "periodSeconds": integer(required=True),
                },
            )
        ),
        "tolerance": QUANTITY,
    },
)
SCALING_BEHAVIOR = block(
    "How fast the autoscaler moves in each direction.",
    {"scaleUp": _SCALING_RULES, "scaleDown": _SCALING_RULES},
    title="autoscaling/v2 HorizontalPodAutoscalerBehavior",
)

EGRESS_RULE = block(
    "",
    {
        "ports": list_of(
            block(
                "",
                {
                    "protocol": string(enum=("TCP", "UDP", "SCTP")),
                    "port": int_or_string(),
                    "endPort": integer(minimum=1, maximum=65535),
                },
            )
        ),
        "to": list_of(
            block(
                "",
                {
                    "ipBlock": block("", {"cidr": string(required=True), "except": STRINGS}),
                    "namespaceSelector": LABEL_SELECTOR,
                    "podSelector": LABEL_SELECTOR,
                },
            )
        ),
    },
    title="networking/v1 NetworkPolicyEgressRule",
)

CONDITIONS = list_of(
    block(
        "",
        {
            "type": string(required=True, max_size=316),
            "status": string(required=True, enum=("True", "False", "Unknown")),
            "reason": string(required=True, min_size=1, max_size=1024, pattern=r"^[A-Za-z]([\w,:]*\w)?$"),
            "message": string(required=True, max_size=32768),
            "lastTransitionTime": string(required=True, format="date-time"),
            "observedGeneration": integer(format="int64", minimum=0),
        },
        title="meta/v1 Condition",
    ),
    "What each step last found. Ready sums them up.",
    list_keys=("type",),
)
OBSERVED_GENERATION = integer("The generation that the last pass worked from.", format="int64")

"""Who may reach a service, and how."""

from ..schema.language import Rule, block, list_of, string
from .kubernetes import EGRESS_RULE, LABEL_SELECTOR, STRING_MAP

NO_INGRESS = "at least one ingress source must be specified"
_NO_PARENT = "parentRef.name must be set when spec.gateway is configured"

NETWORK_POLICY = block(
    "Adds a NetworkPolicy that admits the listed sources and lets the pods reach only what they need.",
    {
        "ingress": list_of(
            block(
                "",
                {
                    "namespaceSelector": LABEL_SELECTOR.but("The clients' namespaces; `{}` is all.", required=True),
                    "podSelector": LABEL_SELECTOR.but("Narrows the source to some pods in those namespaces."),
                },
            ),
            "The clients that may connect.",
            required=True,
            missing=NO_INGRESS,
        ),
        "additionalEgress": list_of(EGRESS_RULE, "Egress rules to add after the derived ones."),
    },
    rules=(
        Rule(
            "size(self.ingress) > 0",
            NO_INGRESS,
            lambda policy: policy["ingress"],
            lambda policy: [(".ingress", NO_INGRESS)],
        ),
    ),
)

GATEWAY = block(
    "Publishes the service with a Gateway API HTTPRoute.",
    {
        "hostname": string(
            "The public host name.",
            required=True,
            min_size=1,
            missing="hostname must be set when spec.gateway is configured",
        ),
        "parentRef": block(
            "The Gateway that serves the route.",
            {
                "name": string("The Gateway's name.", required=True, min_size=1, missing=_NO_PARENT),
                "namespace": string("The Gateway's namespace. Unset means this object's."),
                "sectionName": string("One listener of the Gateway. Unset means all."),
            },
            required=True,
            missing=_NO_PARENT,
        ),
        "path": string("The path prefix to route. Unset means `/`."),
        "annotations": STRING_MAP.but("Annotations for the HTTPRoute."),
    },
)

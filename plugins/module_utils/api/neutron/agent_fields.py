"""The fields of a NeutronMetadataAgent."""

from collections.abc import Iterator

from ..fields.backing import MESSAGING
from ..fields.configuration import INI, INI_FROM_SECRETS, LOGGING
from ..fields.kubernetes import CONDITIONS, OBSERVED_GENERATION, RESOURCES
from ..fields.references import IMAGE, RELEASE, TARGET_CLUSTER_IS_IMMUTABLE, TARGET_CLUSTER_REF, name_flaws, secret_ref
from ..fields.workloads import VERTICAL_AUTOSCALING
from ..flaws import Flaw
from ..flaws.addresses import host_problem
from ..options import unquoted
from ..resources import resource
from ..schema.definition import AGE_COLUMN, READY_COLUMN, Column, Definition
from ..schema.language import Rule, block, integer, string
from .option_types import is_host_address

# Resolved in each pass and never stored.
DEFAULT_METADATA_WORKERS = 4

_CA_NEEDS_HTTPS = "caBundleSecretRef may only be set when protocol is https"


def _host_flaws(path: str, host: str) -> Iterator[Flaw]:
    """oslo.config is stricter than a resolver."""
    if "$" not in host and not is_host_address(unquoted(host)):
        yield Flaw(path, host_problem(host) or "must be an IP address, or a name of letters, digits, '-' and '.'", host)


_CHASSIS_REF = block(
    "The OVNChassis, in the same namespace, on whose nodes the agent runs.",
    {
        "name": string(
            "The OVNChassis' name.", required=True, min_size=1, missing="chassisRef.name must be set", flaws=name_flaws
        )
    },
    required=True,
    rules=(Rule("self.name == oldSelf.name", "chassisRef is immutable", lambda ref, old: ref["name"] == old["name"]),),
)

_NOVA_METADATA = block(
    "Nova's metadata API, to which the agent forwards instances' requests.",
    {
        "host": string("Its host name or address.", flaws=_host_flaws),
        "port": integer(
            "Its port. 0 means the default.", minimum=0, maximum=65535, webhook_default=8775, unset_value=0
        ),
        "protocol": string("Its protocol.", enum=("http", "https"), webhook_default="http"),
        "sharedSecretRef": secret_ref("The Secret with which requests are signed.", "shared_secret"),
        "caBundleSecretRef": secret_ref("The Secret with the CA of Nova's certificate.", "ca.crt"),
    },
    rules=(
        Rule(
            "!has(self.caBundleSecretRef) || (has(self.protocol) && self.protocol == 'https')",
            _CA_NEEDS_HTTPS,
            lambda nova: "caBundleSecretRef" not in nova or nova.get("protocol") == "https",
            lambda nova: [(".caBundleSecretRef", _CA_NEEDS_HTTPS)],
        ),
    ),
)

SPEC = block(
    "What to run.",
    {
        "openStackRelease": RELEASE,
        "image": IMAGE.but("The agent's image.", required=True),
        "chassisRef": _CHASSIS_REF,
        "novaMetadata": _NOVA_METADATA,
        "metadataWorkers": integer(
            f"Worker processes on each node. Unset means {DEFAULT_METADATA_WORKERS}.", minimum=0
        ),
        "messaging": MESSAGING.with_fields(replicas=MESSAGING.fields["replicas"].but(default=3)),
        "resources": RESOURCES.but("For both containers. CPU or memory that is not named gets a default."),
        "verticalAutoscaling": VERTICAL_AUTOSCALING,
        "logging": LOGGING,
        "extraConfig": INI,
        "extraConfigFrom": INI_FROM_SECRETS,
        "targetClusterRef": TARGET_CLUSTER_REF,
    },
    required=True,
    rules=TARGET_CLUSTER_IS_IMMUTABLE,
)

STATUS = block(
    "What was last observed.",
    {
        "conditions": CONDITIONS,
        "observedGeneration": OBSERVED_GENERATION,
        "installedImage": string("The image that the DaemonSet last rolled out."),
        "desiredNumberScheduled": integer("The number of nodes that should run the agent."),
        "numberReady": integer("The number of nodes on which it is ready."),
    },
)

DEFINITION = Definition(
    resource("NeutronMetadataAgent"),
    "Neutron's OVN metadata agent, on every node of one OVNChassis.",
    SPEC,
    STATUS,
    (
        READY_COLUMN,
        Column("Desired", "integer", ".status.desiredNumberScheduled"),
        Column("Ready pods", "integer", ".status.numberReady"),
        AGE_COLUMN,
    ),
    short_names=("nma",),
)

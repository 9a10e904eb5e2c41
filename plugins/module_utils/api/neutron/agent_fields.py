"""The fields of a NeutronMetadataAgent."""

from ..fields.backing import MESSAGING
from ..fields.configuration import INI, LOGGING
from ..fields.kubernetes import CONDITIONS, OBSERVED_GENERATION, RESOURCES
from ..fields.references import IMAGE, RELEASE, TARGET_CLUSTER_IS_IMMUTABLE, TARGET_CLUSTER_REF, secret_ref
from ..fields.workloads import VERTICAL_AUTOSCALING
from ..resources import resource
from ..schema.definition import AGE_COLUMN, READY_COLUMN, Column, Definition
from ..schema.language import Rule, block, integer, string

# Resolved in each pass and never stored.
DEFAULT_METADATA_WORKERS = 4

_CA_NEEDS_HTTPS = "caBundleSecretRef may only be set when protocol is https"

_CHASSIS_REF = block(
    "The OVNChassis, in the same namespace, on whose nodes the agent runs.",
    {"name": string("The OVNChassis' name.", required=True, min_size=1, missing="chassisRef.name must be set")},
    required=True,
    rules=(Rule("self.name == oldSelf.name", "chassisRef is immutable", lambda ref, old: ref["name"] == old["name"]),),
)

_NOVA_METADATA = block(
    "Nova's metadata API, to which the agent forwards instances' requests.",
    {
        "host": string("Its host name or address."),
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

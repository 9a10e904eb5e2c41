"""The fields of a ControlPlane."""

from ...fields.configuration import INI, SUSPEND
from ...fields.kubernetes import CONDITIONS, OBSERVED_GENERATION
from ...fields.references import PULL_POLICIES, RELEASE, SECRET_REF, SECRET_STORE_REF, TARGET_CLUSTER_REF
from ...resources import resource
from ...schema.definition import AGE_COLUMN, READY_COLUMN, SUSPENDED_COLUMN, Column, Definition
from ...schema.language import Schema, block, boolean, list_of, string
from .common import INTERFACES, LABEL, OPENSTACK_ID, OPENSTACK_NAME, short_name_flaws
from .infrastructure import INFRASTRUCTURE
from .services import POLICY, SERVICE_BLOCKS
from .sizing import SIZING

_METHODS = ("CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT", "TRACE")
_UPGRADE_STATES = ("Pending", "Held", "Upgrading", "Failed", "Upgraded", "RollingBack")
_ASSIGNMENT_REASONS = (
    "Assigned",
    "NamespaceNotFound",
    "NamespaceTerminating",
    "TargetClusterUnavailable",
    "ClusterUnreachable",
)


def _defaulted(description: str, default: str) -> Schema:
    return string(description, default=default, webhook_default=default)


_APPLICATION_CREDENTIAL = block(
    "The application credential that the plane mints for K-ORC. A change mints a new one.",
    {
        "restricted": boolean("Keeps it from creating further credentials.", default=True),
        "accessRules": list_of(
            block(
                "",
                {
                    "service": string("A service type in the catalog, or the name of a K-ORC Service.", required=True),
                    "method": string("The HTTP method. By default any.", enum=_METHODS),
                    "path": string("The API path. By default any.", pattern=r"^/", mismatch="must start with /"),
                },
            ),
            "Limits it to these requests.",
        ),
        "rotation": block(
            "Its rotation.",
            {
                "mode": _defaulted("Accepted, and without effect.", "PasswordDriven").but(
                    enum=("PasswordDriven", "Scheduled", "Manual")
                )
            },
            webhook_default={},
        ),
    },
    webhook_default={},
)

_ADMIN_CREDENTIAL = block(
    "The administrator as whom the plane acts in Keystone.",
    {
        "cloudCredentialsRef": block(
            "The clouds.yaml that K-ORC reads.",
            {
                "cloudName": _defaulted("The entry in clouds.yaml.", "admin"),
                "secretName": _defaulted("The Secret's name. Immutable.", "k-orc-clouds-yaml"),
            },
            webhook_default={},
        ),
        "passwordSecretRef": SECRET_REF.with_defaults(name="keystone-admin", key="password").but(
            "The administrator's password, where the plane does not manage it.", webhook_default={}
        ),
        "userName": _defaulted("The user's name.", "admin"),
        "projectName": _defaulted("The project that tokens are scoped to.", "admin"),
        "domainName": _defaulted("The domain of both.", "Default").but(flaws=short_name_flaws),
        "applicationCredential": _APPLICATION_CREDENTIAL,
    },
    webhook_default={},
)

_KORC = block(
    "How the plane works in Keystone, through K-ORC.",
    {
        "adminCredential": _ADMIN_CREDENTIAL,
        "serviceRegistrations": block(
            "Who may register with this plane.",
            {
                "allowedNamespaces": list_of(
                    LABEL,
                    "Namespaces whose KeystoneServices are served, beside the plane's own and its services'.",
                    max_size=32,
                    unique=True,
                )
            },
        ),
    },
    webhook_default={},
)

_ASSIGNMENT = block(
    "",
    {
        "namespace": LABEL.but("The namespace's name.", required=True),
        "targetClusterRef": TARGET_CLUSTER_REF.but("The namespace's cluster. Unset means this one."),
        "allowedRoles": list_of(
            OPENSTACK_NAME, "The only roles that its accounts may ask for. Unset means none.", max_size=16, unique=True
        ),
    },
)

SPEC = block(
    "What to run.",
    {
        "openStackRelease": RELEASE,
        "imagePullPolicy": string("The pull policy of the services' images.", enum=PULL_POLICIES),
        "region": OPENSTACK_NAME.but(
            "The Keystone region. Immutable.", default="RegionOne", webhook_default="RegionOne"
        ),
        "regionDescription": string("The region's description in Keystone.", max_size=255),
        "infrastructure": INFRASTRUCTURE,
        "secretStoreRef": SECRET_STORE_REF.but(
            "The External Secrets store for all credentials. Unset means a SecretStore that the plane creates."
        ),
        "services": SERVICE_BLOCKS,
        "sizing": SIZING,
        "globalPolicyOverrides": POLICY,
        "globalExtraConfig": INI.but("Options by section, for every service but Horizon. Values are strings."),
        "korc": _KORC,
        "namespaceAssignments": list_of(_ASSIGNMENT, "Namespaces that are set aside for others.", max_size=32),
        "suspend": SUSPEND,
    },
    webhook_default={},
)

_IMPORT = block(
    "",
    {
        "name": string("The K-ORC object's name.", required=True),
        "kind": string("Its kind.", required=True, enum=("Service", "Endpoint")),
        "interface": string("An Endpoint's interface.", enum=INTERFACES),
        "resolved": boolean("Whether it was found in Keystone.", required=True),
        "id": OPENSTACK_ID,
    },
)

STATUS = block(
    "What was last observed.",
    {
        "conditions": CONDITIONS,
        "observedGeneration": OBSERVED_GENERATION,
        "updatePhase": string(
            "The phase of a release update.", enum=("Idle", "Updating", "UpdatingServices", "Verifying", "RollingBack")
        ),
        "targetRelease": string("The release that the services are going to, during an upgrade."),
        "services": list_of(
            block(
                "",
                {
                    "name": string("The service's name.", required=True),
                    "ready": boolean("Whether it is ready.", required=True),
                    "release": string("The release that it has installed. Unset while that is not known."),
                    "upgrade": string("Where it stands, during an upgrade.", enum=_UPGRADE_STATES),
                },
            ),
            "The declared services.",
            list_keys=("name",),
        ),
        "adminApplicationCredential": block(
            "The minted credential.",
            {
                "id": string("Its id in Keystone."),
                "restricted": boolean("Whether it is restricted."),
                "lastRotation": string("When the id last changed.", format="date-time"),
                "superseded": list_of(
                    block(
                        "",
                        {
                            "id": string("Its id in Keystone."),
                            "validUntil": string("The end of its grace period.", format="date-time"),
                        },
                    ),
                    "Earlier ones that are not yet revoked.",
                ),
            },
        ),
        "catalog": block(
            "The catalog of an External Keystone.",
            {"imports": list_of(_IMPORT, "The identity service and its endpoints.", list_keys=("name",))},
        ),
        "namespaceAssignments": list_of(
            _ASSIGNMENT.with_fields(
                clusterReachable=boolean("Whether the cluster answered.", required=True),
                namespaceExists=boolean("Whether the namespace is there.", required=True),
                reason=string("The entry's state.", required=True, enum=_ASSIGNMENT_REASONS),
                message=string("Why it is not Assigned.", max_size=32768),
            ),
            "The state of each entry of spec.namespaceAssignments.",
        ),
    },
)

DEFINITION = Definition(
    resource("ControlPlane"),
    "An OpenStack control plane: its backing services, its services and their credentials.",
    SPEC,
    STATUS,
    (READY_COLUMN, Column("Release", "string", ".spec.openStackRelease"), SUSPENDED_COLUMN, AGE_COLUMN),
    short_names=("plane",),
)

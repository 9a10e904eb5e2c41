"""The fields of a Neutron."""

from ..fields.backing import CACHE, DATABASE, MESSAGING_WITH_KEYS
from ..fields.configuration import INI, INI_FROM_SECRETS, LOGGING, SUSPEND
from ..fields.exposure import GATEWAY, NETWORK_POLICY
from ..fields.kubernetes import CONDITIONS, OBSERVED_GENERATION
from ..fields.references import (
    IMAGE,
    RELEASE,
    SECRET_STORE_REF,
    TARGET_CLUSTER_IS_IMMUTABLE,
    TARGET_CLUSTER_REF,
    name_flaws,
    own_namespace,
    secret_ref,
)
from ..fields.workloads import AUTOSCALING, DEPLOYMENT, JOB, UWSGI
from ..flaws.addresses import url_flaws
from ..resources import resource
from ..schema.definition import AGE_COLUMN, READY_COLUMN, SUSPENDED_COLUMN, Column, Definition
from ..schema.language import Rule, Schema, block, boolean, string

# Resolved in each pass and never stored, so that an unset field follows the operator's default.
DEFAULT_SYNC_SCHEDULE = "0 * * * *"
DEFAULT_SYNC_MODE = "log"

UPGRADE_PHASES = ("Expanding", "Migrating", "RollingUpdate", "Contracting")

_NO_CENTRAL = "centralRef.name must be set (the OVNCentral this Neutron programs)"
_NO_NOTIFIER_PASSWORD = (
    "serviceUser.secretRef.name must be set when spec.nova is configured: "
    "it carries the password Neutron notifies Nova with"
)
_TWO_AUTOSCALERS = (
    "deployment.verticalAutoscaling must not be set beside autoscaling: both would scale the API Deployment"
)
_KEYSTONE_URL = string(pattern=r"^https?://", mismatch="scheme must be http or https", flaws=url_flaws)


def _account(description: str, username: str, missing: str = "") -> Schema:
    return block(
        description,
        {
            "username": string("The user's name.", webhook_default=username),
            "projectName": string("The project that tokens are scoped to.", webhook_default="service"),
            "userDomainName": string("The user's domain.", webhook_default="Default"),
            "projectDomainName": string("The project's domain.", webhook_default="Default"),
            "secretRef": secret_ref("The Secret with the password.", "password", required=True, missing=missing),
        },
        required=True,
        missing=missing,
    )


_OVN = block(
    "The OVN control plane that Neutron programs.",
    {
        "centralRef": block(
            "The OVNCentral with the Northbound and Southbound databases.",
            {
                "name": string(
                    "The OVNCentral's name.", required=True, min_size=1, missing=_NO_CENTRAL, flaws=name_flaws
                ),
                "namespace": string(
                    "Its namespace. Unset means this object's.", webhook_default=own_namespace, flaws=name_flaws
                ),
            },
            required=True,
            missing=_NO_CENTRAL,
        )
    },
    required=True,
)

_NOVA = block(
    "Its presence makes Neutron tell Nova when a port changes.",
    {
        "region": string("The region in which Nova's endpoint is looked up."),
        "serviceUser": _account(
            "The account that sends the events. It needs the admin role.", "neutron-nova", _NO_NOTIFIER_PASSWORD
        ),
    },
)

_OVN_DB_SYNC = block(
    "Its presence adds a CronJob that compares Neutron's database with OVN's Northbound.",
    {
        "schedule": string(f"A CronJob schedule, without a time zone. Unset means `{DEFAULT_SYNC_SCHEDULE}`."),
        "syncMode": string(
            f"Whether to report differences or to rewrite the Northbound. Unset means {DEFAULT_SYNC_MODE}.",
            enum=("log", "repair"),
        ),
        "suspend": boolean("Pauses the CronJob."),
    },
)

SPEC = block(
    "What to run.",
    {
        "openStackRelease": RELEASE,
        "image": IMAGE.but("The image of the API, the workers and the Jobs.", required=True),
        "database": DATABASE.but(required=True),
        "cache": CACHE.but(required=True),
        "messaging": MESSAGING_WITH_KEYS.with_fields(
            replicas=MESSAGING_WITH_KEYS.fields["replicas"].but(default=3)
        ).but(required=True),
        "ovn": _OVN,
        "keystoneEndpoint": _KEYSTONE_URL.but(
            "Keystone's URL, as Neutron's pods reach it.",
            required=True,
            min_size=1,
            missing="keystoneEndpoint must be set (the Keystone auth_url the Neutron pods reach)",
        ),
        "keystonePublicEndpoint": _KEYSTONE_URL.but("Keystone's URL for clients. Unset means keystoneEndpoint."),
        "serviceUser": _account("The account with which Neutron validates tokens.", "neutron"),
        "region": string("The Keystone region."),
        "nova": _NOVA,
        "deployment": DEPLOYMENT.but("The API's pods.", webhook_default={}),
        "apiServer": block("The API's processes.", {"uwsgi": UWSGI}),
        "autoscaling": AUTOSCALING,
        "workers": block(
            "The periodic workers and the OVN maintenance worker.",
            {
                "deployment": DEPLOYMENT.but(
                    "The pods of both Deployments. topologySpreadConstraints may only be unset or empty.",
                    webhook_default={},
                )
            },
            webhook_default={},
        ),
        "jobs": JOB.but("The pods of the migration Jobs and of the sync CronJob."),
        "ovnDBSync": _OVN_DB_SYNC,
        "gateway": GATEWAY,
        "networkPolicy": NETWORK_POLICY,
        "logging": LOGGING,
        "extraConfig": INI,
        "extraConfigFrom": INI_FROM_SECRETS,
        "secretStoreRef": SECRET_STORE_REF,
        "targetClusterRef": TARGET_CLUSTER_REF,
        "suspend": SUSPEND,
    },
    required=True,
    moved={name: f"spec.deployment.{name}" for name in DEPLOYMENT.fields} | {"uwsgi": "spec.apiServer.uwsgi"},
    rules=(
        *TARGET_CLUSTER_IS_IMMUTABLE,
        Rule(
            "!has(self.autoscaling) || !has(self.deployment) || !has(self.deployment.verticalAutoscaling)",
            _TWO_AUTOSCALERS,
            lambda spec: "autoscaling" not in spec or "verticalAutoscaling" not in spec.get("deployment", {}),
            lambda spec: [(".deployment.verticalAutoscaling", _TWO_AUTOSCALERS)],
        ),
    ),
)

STATUS = block(
    "What was last observed.",
    {
        "conditions": CONDITIONS,
        "observedGeneration": OBSERVED_GENERATION,
        "endpoint": string("The API's URL inside the cluster."),
        "installedRelease": string("The release whose schema the database has."),
        "installedImage": string("The image that last migrated the schema."),
        "targetRelease": string("The release that a running upgrade leads to."),
        "upgradePhase": string("The phase of a running upgrade.", enum=UPGRADE_PHASES),
    },
)

DEFINITION = Definition(
    resource("Neutron"),
    "OpenStack's network service with the ML2/OVN driver: its API, its workers and its database schema.",
    SPEC,
    STATUS,
    (
        READY_COLUMN,
        Column("Release", "string", ".status.installedRelease"),
        Column("Endpoint", "string", ".status.endpoint"),
        SUSPENDED_COLUMN,
        AGE_COLUMN,
    ),
    short_names=("ntn",),
)

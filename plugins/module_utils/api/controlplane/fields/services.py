"""The block of each service under `spec.services`."""

from ...fields.backing import CREDENTIALS_MODES
from ...fields.configuration import INI, INI_FROM_SECRETS
from ...fields.exposure import GATEWAY
from ...fields.kubernetes import STRING_MAP
from ...fields.references import IMAGE, LOCAL_REF, SECRET_REF, TARGET_CLUSTER_REF, own_namespace, secret_ref
from ...flaws.sizes import settings_size_flaws
from ...schema.language import Rule, anything, block, boolean, integer, map_of, string
from ...services import SERVICES
from . import image_import, storage
from .common import INTERFACES, LABEL, NAME, OPENSTACK_NAME, URL_PREFIX, URL_WITH_HOST, present_exactly_when
from .infrastructure import DEDICATED, DEDICATED_CACHE
from .moved import moved_to_sizing

POLICY = block(
    "Overrides of Keystone's oslo.policy rules.",
    {
        "rules": STRING_MAP.but(
            "Rules by name.",
            flaws=settings_size_flaws,
            rules=(
                Rule("!('' in self)", "policy rule name must not be empty", lambda rules: "" not in rules),
                Rule(
                    "self.all(name, self[name] != '')",
                    "policy rule value must not be empty",
                    lambda rules: all(rules.values()),
                ),
            ),
        ),
        "configMapRef": LOCAL_REF.but("A ConfigMap with more rules."),
    },
)

_IMAGE = IMAGE.but(title="ImageSpec")
_SERVICE = block(
    "",
    {
        "image": _IMAGE.but("Unset means CobaltCore's image, tagged with openStackRelease."),
        "gateway": GATEWAY,
        "publicEndpoint": URL_PREFIX.but(
            "The URL for clients, without a path. Unset means `https://` and the gateway's hostname.", max_size=512
        ),
        "extraConfig": INI.but("Options by section, laid over globalExtraConfig. Values are strings."),
        "databaseCredentialsMode": string("Unset means the mode of the database.", enum=CREDENTIALS_MODES),
        "dedicatedBackingServices": DEDICATED,
        "namespace": block(
            "A namespace for the service and its backing services. Unset means the plane's. Immutable.",
            {
                "name": LABEL.but("The namespace's name.", required=True),
                "lifecycle": string(
                    "The plane creates and deletes a Managed namespace. An External one must exist.",
                    enum=("Managed", "External"),
                    default="Managed",
                    webhook_default="Managed",
                ),
            },
        ),
        "targetClusterRef": TARGET_CLUSTER_REF.but(
            "The registered cluster that runs the service. Unset means this one. Immutable."
        ),
    },
)


def _needs_managed_keystone(field: str) -> Rule:
    message = f"{field} must not be set when mode is External"
    return Rule(
        f"!has(self.mode) || self.mode != 'External' || !has(self.{field})",
        message,
        lambda keystone: keystone.get("mode") != "External" or field not in keystone,
        lambda keystone: [(f".{field}", message)],
    )


_MANAGED_KEYSTONE = _SERVICE.with_fields(
    publicEndpoint=_SERVICE.fields["publicEndpoint"].but(
        "The URL for clients, with `/v3`. Unset means `https://<gateway.hostname>/v3`."
    ),
    policyOverrides=POLICY.but("Policy rules, laid over globalPolicyOverrides."),
    rotationInterval=string("How often keys rotate: `168h` is weekly, any other multiple of `24h` daily."),
    federationProxyImage=_IMAGE.but("The image of the federation proxy."),
    caBundleSecretRef=secret_ref("The CA of a Keystone on a target cluster, in the plane's namespace.", "ca.crt"),
)
_KEYSTONE = _MANAGED_KEYSTONE.with_fields(
    mode=string(
        "External uses a Keystone that runs elsewhere, and allows no other field or service. Immutable.",
        enum=("Managed", "External"),
        default="Managed",
        webhook_default="Managed",
    ),
    external=block(
        "The Keystone to use in External mode.",
        {
            "authURL": URL_WITH_HOST.but("Its identity endpoint.", required=True, max_size=2048),
            "endpointType": string(
                "The catalog interface to use.", enum=INTERFACES, default="public", webhook_default="public"
            ),
            "caBundleSecretRef": secret_ref("The Secret with its CA.", "ca.crt"),
            "catalog": block(
                "How its catalog is imported.",
                {"identityServiceName": OPENSTACK_NAME.but("Picks one of several services of type identity.")},
            ),
        },
    ),
).with_rules(
    present_exactly_when("external", "mode", "External"), *map(_needs_managed_keystone, _MANAGED_KEYSTONE.fields)
)

_HORIZON = _SERVICE.without("databaseCredentialsMode").with_fields(
    publicEndpoint=_SERVICE.fields["publicEndpoint"].but(max_size=499),
    extraConfig=map_of(
        anything(), "Django settings by name. globalExtraConfig does not apply.", flaws=settings_size_flaws
    ),
    dedicatedBackingServices=DEDICATED_CACHE,
    secretKeyRef=SECRET_REF.but(
        "Django's SECRET_KEY, in Horizon's namespace. Unset means `secret-key` in `horizon-secret-key`."
    ),
)

_CENTRAL_REF = block(
    "The OVNCentral, which the plane only reads.",
    {
        "name": NAME,
        "namespace": LABEL.but(
            "The plane's namespace, which is the default, or one of its External service namespaces.",
            webhook_default=own_namespace,
        ),
    },
    required=True,
)

_NOVA = _SERVICE.with_fields(
    consoleProxy=block(
        "The noVNC proxy.",
        {"enabled": boolean("Unset means on."), "gateway": GATEWAY.but("Publishes the proxy.")},
        rules=(
            Rule(
                "!has(self.enabled) || self.enabled || !has(self.gateway)",
                "gateway must not be set while enabled is false",
                lambda proxy: proxy.get("enabled", True) or "gateway" not in proxy,
            ),
        ),
    ),
    metadataGateway=GATEWAY.but("Publishes the metadata API."),
    metadataSharedSecretRef=SECRET_REF.but("The secret shared with the metadata agents. Unset generates one."),
    remoteCompute=block(
        "Serves compute nodes outside the cluster. Needs an existing broker with TLS, and published services.",
        {
            "transportURLSecretRef": secret_ref(
                "The broker's URL as those nodes reach it, in the plane's namespace.", "transport_url", required=True
            )
        },
    ),
    hypervisorOperator=block("`{}` creates an account for the hypervisor operator.", {}),
    dbArchive=block(
        "Archives deleted rows.",
        {
            "schedule": string("A cron schedule."),
            "maxRows": integer("Rows in one batch.", minimum=1),
            "retentionDays": integer("Rows deleted more recently than this stay.", minimum=1),
            "sleep": integer("Seconds between batches.", minimum=0),
            "suspend": boolean("Pauses the CronJob."),
        },
    ),
)

# The services with fields of their own.
_SPECIAL = {
    "keystone": _KEYSTONE,
    "horizon": _HORIZON,
    "glance": _SERVICE.with_fields(backends=storage.GLANCE_BACKENDS, **image_import.BLOCKS).with_rules(
        image_import.DECOMPRESSION_NEEDS_STAGING
    ),
    "barbican": _SERVICE.with_fields(secretStore=storage.SECRET_STORE),
    "neutron": _SERVICE.with_fields(
        ovn=block("The OVN control plane that Neutron programs.", {"centralRef": _CENTRAL_REF}, required=True),
        extraConfigFrom=INI_FROM_SECRETS,
    ),
    "cinder": _SERVICE.with_fields(backends=storage.CINDER_BACKENDS, backupBackend=storage.CINDER_BACKUP_BACKEND),
    "nova": _NOVA,
}

SERVICE_BLOCKS = block(
    "The services to run. `{}` runs one with its defaults.",
    {
        name: _SPECIAL.get(name, _SERVICE).but(service.purpose, moved=moved_to_sizing(f"{name}.api"))
        for name, service in SERVICES.items()
    },
    required=True,
)

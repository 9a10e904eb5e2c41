"""The database, the cache and the message bus."""

from ..flaws.addresses import cache_server_flaws, host_flaws
from ..flaws.amounts import volume_size_flaws
from ..schema.language import Rule, block, exactly_one, integer, list_of, string
from .references import LOCAL_REF, SECRET_REF, secret_ref

CACHE_BACKEND = "dogpile.cache.pymemcache"
CREDENTIALS_MODES = ("Static", "Dynamic")

_INJECTS_LINES = (
    "value must not contain a newline or carriage return: it is rendered verbatim into the service configuration "
    "file, so a newline injects arbitrary config lines"
)
_REPLICAS = integer("The size of a managed cluster. Only a ControlPlane reads it.", minimum=1)

DATABASE = block(
    "The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).",
    {
        "clusterRef": LOCAL_REF.but("The MariaDB in which the database and its user are created."),
        "host": string(
            "An existing server's name or address.", min_size=1, pattern=r"^[a-zA-Z0-9._:-]+$", flaws=host_flaws
        ),
        "port": integer("The server's port. Unset means 3306.", minimum=1, maximum=65535),
        "database": string("The schema's name.", required=True, min_size=1, max_size=64, pattern=r"^[A-Za-z0-9_]+$"),
        "secretRef": SECRET_REF.but("The Secret with the keys `username` and `password`.", required=True),
        "credentialsMode": string(
            "With Dynamic, the secret store issues the user and none is created. Unset means Static.",
            enum=CREDENTIALS_MODES,
        ),
        "tls": block(
            "Encrypts the connection.",
            {
                "mode": string(
                    "Unset means disabled. Each other mode verifies the CA and, except verify-ca, the host name.",
                    enum=("disabled", "prefer", "require", "verify-ca", "verify-full"),
                ),
                "caBundleSecretRef": SECRET_REF.but("The Secret with `ca.crt`.", required=True),
                "clientCertSecretRef": SECRET_REF.but("The Secret with `tls.crt` and `tls.key`.", required=True),
            },
        ),
        "replicas": _REPLICAS,
        "storageSize": string(
            "The volume size of a managed cluster. Only a ControlPlane reads it.",
            pattern=r"^[0-9]+(Mi|Gi|Ti)$",
            flaws=volume_size_flaws,
        ),
    },
    rules=(
        exactly_one("clusterRef", "host"),
        Rule(
            "!has(self.credentialsMode) || self.credentialsMode != 'Dynamic' || has(self.clusterRef)",
            "credentialsMode Dynamic requires clusterRef (managed mode)",
            lambda database: database.get("credentialsMode") != "Dynamic" or "clusterRef" in database,
        ),
    ),
)

CACHE = block(
    "Memcached: a managed one (clusterRef) or existing servers (servers).",
    {
        "clusterRef": LOCAL_REF.but("The Memcached, which is reached at `<name>:11211`."),
        "servers": list_of(
            string(pattern=r"^[^\n\r]*$", mismatch=_INJECTS_LINES, flaws=cache_server_flaws),
            "Existing servers, as host:port.",
        ),
        "backend": string("The oslo.cache backend.", webhook_default=CACHE_BACKEND),
        "replicas": _REPLICAS,
    },
    rules=(
        Rule(
            "has(self.clusterRef) != (has(self.servers) && size(self.servers) > 0)",
            "exactly one of clusterRef or servers must be set",
            lambda cache: ("clusterRef" in cache) != bool(cache.get("servers")),
        ),
        Rule(
            r"!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches('[\n\r]')",
            "clusterRef.name must not contain a newline or carriage return",
            lambda cache: not {"\n", "\r"} & set(cache.get("clusterRef", {}).get("name", "")),
            lambda cache: [(".clusterRef.name", _INJECTS_LINES)],
        ),
    ),
)

# Without webhook defaults; MESSAGING_WITH_KEYS has them.
MESSAGING = block(
    "RabbitMQ: a managed cluster (clusterRef) or an existing broker (secretRef).",
    {
        "clusterRef": LOCAL_REF.but("The RabbitmqCluster whose default user is used."),
        "secretRef": SECRET_REF.but("The Secret with a whole `rabbit://` URL. Unset, the key is `transport_url`."),
        "replicas": _REPLICAS,
        "tls": block(
            "Its presence encrypts the connection.",
            {
                "caBundleSecretRef": secret_ref(
                    "The Secret with the broker's CA. Unset, the key is `ca.crt`.",
                    required=True,
                    missing="caBundleSecretRef.name must be set when spec.messaging.tls is configured",
                )
            },
        ),
    },
    rules=(exactly_one("clusterRef", "secretRef"),),
)

_BROKER_TLS = MESSAGING.fields["tls"]
MESSAGING_WITH_KEYS = MESSAGING.with_fields(
    secretRef=MESSAGING.fields["secretRef"].with_defaults(key="transport_url"),
    tls=_BROKER_TLS.with_fields(caBundleSecretRef=_BROKER_TLS.fields["caBundleSecretRef"].with_defaults(key="ca.crt")),
)

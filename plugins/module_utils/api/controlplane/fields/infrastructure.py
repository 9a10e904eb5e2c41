"""The backing services. Their `clusterRef` has a default here, so the schema refuses only two sources, never none."""

from dataclasses import replace

from ...fields import backing
from ...schema.language import Rule, Schema, at_least_one, block
from ..plane import is_external
from .common import not_both
from .moved import moved_to_sizing


def _managed_by_default(shared: Schema, cluster: str, replicas: str, *rules: Rule) -> Schema:
    fields = {
        "clusterRef": shared.fields["clusterRef"].but(cluster),
        "replicas": shared.fields["replicas"].but(replicas),
    }
    return replace(shared.with_fields(**fields), rules=rules)


DATABASE = (
    _managed_by_default(
        backing.DATABASE,
        "The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` "
        "when dedicated. Immutable.",
        "The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.",
        not_both("clusterRef", "host"),
        Rule(
            "!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != 'Dynamic'",
            "credentialsMode Dynamic requires clusterRef (managed mode)",
            lambda database: "host" not in database or database.get("credentialsMode") != "Dynamic",
        ),
    )
    .with_fields(
        secretRef=backing.DATABASE.fields["secretRef"].with_defaults(name="keystone-db"),
        credentialsMode=backing.DATABASE.fields["credentialsMode"].but(
            "With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed "
            "database. Any other is always Static."
        ),
        storageSize=backing.DATABASE.fields["storageSize"].but(
            "The volume size of a managed cluster. Unset is filled from the sizing. Immutable."
        ),
    )
    .with_defaults(database="keystone", secretRef={})
    .but(title="ControlPlane database", moved=moved_to_sizing("database"))
)

CACHE = _managed_by_default(
    backing.CACHE,
    "The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or "
    "`<plane>-<service>-cache` when dedicated. Immutable.",
    "The size of a managed Memcached. Unset follows the sizing.",
    Rule(
        "!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0",
        "clusterRef and servers must not both be set",
        lambda cache: "clusterRef" not in cache or not cache.get("servers"),
    ),
    *(rule for rule in backing.CACHE.rules if "servers" not in rule.cel),
).but(title="ControlPlane cache", moved=moved_to_sizing("cache"))

MESSAGING = _managed_by_default(
    backing.MESSAGING_WITH_KEYS,
    "The RabbitmqCluster to create or adopt. Without `secretRef`, it is named `openstack-rabbitmq`. Immutable.",
    "The size of a managed cluster. Unset follows the sizing.",
    not_both("clusterRef", "secretRef"),
).but(moved=moved_to_sizing("messaging"))

INFRASTRUCTURE = block(
    "The backing services that all services share. Created unless Keystone is External, which forbids it.",
    {
        "database": DATABASE.but(webhook_default={}),
        "cache": CACHE.but(webhook_default={}),
        "messaging": MESSAGING.but("The RabbitMQ that Neutron, Cinder and Nova need. It cannot be removed."),
    },
    webhook_default=lambda plane: None if is_external(plane) else {},
)

_DEDICATED = "Instances for this service alone, in place of the shared ones. They cannot be added or removed later."
DEDICATED = block(_DEDICATED, {"database": DATABASE, "cache": CACHE}, rules=(at_least_one("database", "cache"),))
DEDICATED_CACHE = block(_DEDICATED, {"cache": CACHE}, rules=(at_least_one("cache", message="cache must be set"),))

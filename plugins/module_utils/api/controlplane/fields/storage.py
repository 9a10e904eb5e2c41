"""Where Glance, Cinder and Barbican keep their data."""

from ...fields.references import NAME as OBJECT_NAME
from ...flaws.addresses import host_flaws, server_flaws, url_flaws
from ...schema.language import Rule, Schema, block, boolean, exactly_one, integer, list_of, string
from .common import LABEL, NAME, URL_PREFIX, immutable, present_exactly_when, reference

_S3 = block(
    "An S3 bucket.",
    {
        "endpoint": URL_PREFIX.but("The service's URL.", required=True, min_size=1),
        "bucket": string("The bucket's name.", required=True, min_size=1),
        "region": string("The S3 region."),
        "bucketURLFormat": string("Whether the bucket is in the URL's path or its host.", enum=("path", "virtual")),
        "credentialsSecretRef": reference(
            "The Secret with the access keys, in Glance's namespace.", NAME.but(max_size=253)
        ).but(required=True),
    },
)

GLANCE_BACKENDS = list_of(
    block(
        "",
        {
            "name": LABEL.but("The store's name.", required=True),
            "type": string("The kind of store.", required=True, enum=("S3",)),
            "isDefault": boolean("New images go here. Exactly one entry sets this."),
            "s3": _S3,
        },
        rules=(present_exactly_when("s3", "type", "S3"),),
    ),
    "The image stores.",
    required=True,
    min_size=1,
    max_size=32,
    list_keys=("name",),
    rules=(
        Rule(
            "self.exists_one(entry, has(entry.isDefault) && entry.isDefault)",
            "exactly one backend must have isDefault: true",
            lambda backends: sum(bool(entry.get("isDefault")) for entry in backends) == 1,
        ),
    ),
)

SECRET_STORE = block(
    "Where Barbican keeps its secrets. The choice, and an external store's address, are immutable.",
    {
        "dedicated": block("`{}` runs a single-replica OpenBao for this plane. Not for production.", {}),
        "external": block(
            "An existing OpenBao or Vault.",
            {
                "url": string(
                    "The server's URL.",
                    required=True,
                    min_size=1,
                    pattern=r"^https://",
                    mismatch="must start with https://",
                    flaws=url_flaws,
                ),
                "credentialsSecretRef": reference(
                    "The Secret with an AppRole's `role-id` and `secret-id`, in Barbican's namespace."
                ).but(required=True),
                "caBundleSecretRef": reference("The Secret with the server's `ca.crt`, in Barbican's namespace."),
                "kvMountpoint": string("The KV mount.", min_size=1, default="barbican", webhook_default="barbican"),
                "namespace": string("A namespace of OpenBao or Vault, not of Kubernetes."),
            },
        ),
    },
    required=True,
    rules=(exactly_one("dedicated", "external"),),
)

_NFS = block(
    "An NFS share.",
    {
        "server": string(
            "The server's name or address.", required=True, min_size=1, pattern=r"^[A-Za-z0-9.-]+$", flaws=host_flaws
        ),
        "path": string("The exported path.", required=True, pattern=r"^/[!-~]*$"),
        "mountOptions": string("Options for mount.", pattern=r"^[^\n\r]*$", mismatch="must be a single line"),
    },
)

_CEPH_NAME = string(required=True, min_size=1, max_size=64, pattern=r"^[A-Za-z0-9._-]+$")
_RBD = block(
    "A Ceph pool.",
    {
        "pool": _CEPH_NAME.but("The pool's name."),
        "user": _CEPH_NAME.but("The Ceph user, without `client.`.").with_rules(
            Rule(
                "!self.startsWith('client.')",
                "user must not carry the client. prefix",
                lambda user: not user.startswith("client."),
            )
        ),
        "monitors": list_of(
            string(min_size=1, max_size=253, pattern=r"^[A-Za-z0-9.-]+(:[0-9]{1,5})?$", flaws=server_flaws),
            "The monitors, as host or host:port.",
            required=True,
            min_size=1,
            max_size=16,
        ),
        "networks": list_of(
            string(pattern=r"^([0-9]{1,3}\.){3}[0-9]{1,3}/[0-9]{1,2}$", mismatch="must be an IPv4 CIDR"),
            "The Ceph cluster's public networks, as IPv4 CIDRs.",
            required=True,
            min_size=1,
            max_size=16,
        ),
        "clusterName": string("The Ceph cluster's name.", max_size=63, pattern=r"^[A-Za-z0-9_-]+$"),
        "keySecretRef": reference(
            "The Secret with `userKey`, in Cinder's namespace and cluster.", OBJECT_NAME.but(max_size=253)
        ).but(required=True),
        "secretUUID": string(
            "The libvirt secret that holds the key on the hypervisors.",
            pattern=r"^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$",
            mismatch="must be a UUID in lower case",
        ),
    },
)

_TYPE = string("The driver. It cannot change under the same name.", required=True, enum=("NFS", "RBD"))


def _cinder_backend(description: str, fields: dict[str, Schema]) -> Schema:
    rules = (present_exactly_when("nfs", "type", "NFS"), present_exactly_when("rbd", "type", "RBD"))
    return block(description, fields, rules=rules)


CINDER_BACKENDS = list_of(
    _cinder_backend(
        "",
        {
            "name": LABEL.but("The backend's name; not `default`.", required=True, max_size=35),
            "type": _TYPE.with_rules(immutable("type")),
            "nfs": _NFS,
            "rbd": _RBD,
            "imageVolumeCache": block(
                "Keeps images as volumes, to clone new volumes from.",
                {
                    "enabled": boolean("Turns the cache on.", required=True),
                    "maxSizeGB": integer("The cache's greatest size.", minimum=1),
                    "maxCount": integer("The most entries.", minimum=1),
                },
            ),
        },
    ),
    "The volume backends. Dropping an entry leaves its volumes unserved.",
    required=True,
    min_size=1,
    max_size=32,
    list_keys=("name",),
)

_RETYPED = "type is immutable: give a backend of another type a new name"
CINDER_BACKUP_BACKEND = _cinder_backend(
    "Where backups go.",
    {
        "name": LABEL.but("The backend's name.", required=True),
        "type": _TYPE,
        "nfs": _NFS,
        "rbd": _RBD.without("secretUUID"),
        "fileSize": integer(
            "The size of a backup's chunks, in bytes.", format="int64", minimum=2**20, multiple_of=2**15
        ),
        "compression": string("How chunks are compressed.", enum=("none", "zlib", "bz2", "zstd")),
    },
).with_rules(
    Rule(
        "self.name != oldSelf.name || self.type == oldSelf.type",
        _RETYPED,
        lambda backend, old: backend["name"] != old["name"] or backend["type"] == old["type"],
        lambda backend, old: [(".type", _RETYPED)],
    )
)

"""References to other objects, to an image and to a release."""

from collections.abc import Iterator

from .. import release
from ..flaws import Flaw
from ..flaws.images import image_flaws
from ..resources import Manifest
from ..schema.checking import matches
from ..schema.language import Rule, Schema, block, exactly_one, string

DNS_LABEL = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
DNS_SUBDOMAIN = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"
PULL_POLICIES = ("Always", "IfNotPresent", "Never")

NAME = string(
    "The object's name.",
    required=True,
    min_size=1,
    pattern=DNS_SUBDOMAIN,
    mismatch="must be an object's name: lowercase letters, digits, '-' and '.', with a letter or digit at each end",
)

RELEASE = string(
    f"The OpenStack release, in quotes. The oldest supported one is {release.FLOOR}.",
    required=True,
    pattern=release.PATTERN,
    mismatch='must name an OpenStack release as YYYY.1 or YYYY.2, such as "2026.1"',
)

LOCAL_REF = block("An object in the same namespace.", {"name": string("The object's name.")})

SECRET_REF = block(
    "A Secret in the same namespace.",
    {
        "name": NAME.but("The Secret's name."),
        "key": string(
            "The key that holds the value.",
            max_size=253,
            pattern=r"^[-._a-zA-Z0-9]*$",
            mismatch="must be a Secret's key: letters, digits, '-', '_' and '.'",
        ),
    },
)

SECRET_STORE_REF = block(
    "The External Secrets store that must be ready. Unset means the ClusterSecretStore openbao-cluster-store.",
    {
        "kind": string(
            "A SecretStore is looked up in this object's namespace.",
            enum=("ClusterSecretStore", "SecretStore"),
            default="ClusterSecretStore",
            webhook_default="ClusterSecretStore",
        ),
        "name": NAME.but("The store's name.", missing="store name must be set"),
    },
)

TARGET_CLUSTER_REF = block(
    "The registered cluster that receives the children. Unset means the cluster that holds this object.",
    {"name": NAME.but("The name of the cluster's registration.", missing="target cluster name must be set")},
)


def _immutable_target(why: str) -> list[tuple[str, str]]:
    return [(".targetClusterRef", f"targetClusterRef is immutable ({why})")]


# Rules for a spec that has a `targetClusterRef`.
TARGET_CLUSTER_IS_IMMUTABLE = (
    Rule(
        "has(self.targetClusterRef) == has(oldSelf.targetClusterRef)",
        "targetClusterRef is immutable",
        lambda spec, old: ("targetClusterRef" in spec) == ("targetClusterRef" in old),
        lambda spec, old: _immutable_target("adding or removing it after creation is not permitted"),
    ),
    Rule(
        "!has(self.targetClusterRef) || !has(oldSelf.targetClusterRef)"
        " || self.targetClusterRef.name == oldSelf.targetClusterRef.name",
        "targetClusterRef is immutable",
        lambda spec, old: (
            "targetClusterRef" not in spec.keys() & old.keys() or spec["targetClusterRef"] == old["targetClusterRef"]
        ),
        lambda spec, old: _immutable_target("the children already exist on the previously named cluster"),
    ),
)

IMAGE = block(
    "A container image, pinned by tag or by digest.",
    {
        "repository": string(
            "The registry and path.", required=True, min_size=1, pattern=r"^[a-z0-9]+([._:/-][a-z0-9]+)*$"
        ),
        "tag": string("The tag, in quotes if it looks like a number.", pattern=r"^[a-zA-Z0-9_][a-zA-Z0-9._-]{0,127}$"),
        "digest": string("The digest, with its `sha256:` prefix.", pattern=r"^sha256:[a-f0-9]{64}$"),
        "pullPolicy": string(
            "Unset means the operator's default, else IfNotPresent for a digest and Always for a tag.",
            enum=PULL_POLICIES,
        ),
    },
    rules=(exactly_one("tag", "digest", "exactly one of image.tag or image.digest must be set"),),
    flaws=image_flaws,
)


def name_flaws(path: str, name: str) -> Iterator[Flaw]:
    """For a reference whose schema takes any text."""
    if len(name) > 253 or not matches(DNS_SUBDOMAIN, name):
        yield Flaw(path, NAME.mismatch, name)


def secret_ref(description: str, key: str | None = None, *, required: bool = False, missing: str = "") -> Schema:
    """A reference whose key the webhook defaults to `key`. `missing` is the message for a reference with no name."""
    named = SECRET_REF.with_fields(name=SECRET_REF.fields["name"].but(missing=missing))
    return named.with_defaults(key=key).but(description, required=required, missing=missing)


def own_namespace(manifest: Manifest) -> str | None:
    """A webhook default: the namespace of the object itself."""
    return (manifest.get("metadata") or {}).get("namespace") or None

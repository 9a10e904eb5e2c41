"""The manifests of K-ORC objects."""

from ...api.resources import Manifest, Resource, resource
from .access import Access

GROUP = "openstack.k-orc.cloud"
# What refers to something comes before it.
KINDS = (
    "RoleAssignment",
    "Role",
    "Endpoint",
    "Service",
    "Region",
    "ApplicationCredential",
    "User",
    "Project",
    "Domain",
)
DETACH = {"managedOptions": {"onDelete": "detach"}}
# K-ORC's default, spelt out.
ATTACH = {"managedOptions": {"onDelete": "delete"}}


def korc_kind(kind: str) -> Resource:
    return resource(f"{kind}.{GROUP}")


def imported(access: Access, kind: str, name: str, matching: Manifest, labels: dict[str, str] | None) -> Manifest:
    """Finds a row of Keystone and never changes it."""
    spec = {"managementPolicy": "unmanaged", "import": {"filter": matching}}
    return _manifest(access, kind, name, labels, access.usual_login, spec)


def managed(
    access: Access, kind: str, name: str, fields: Manifest, labels: dict[str, str] | None, with_password: bool
) -> Manifest:
    """Creates or adopts a row of Keystone, and deletes it with the object."""
    secret = access.password_cloud if with_password else access.usual_login
    return _manifest(access, kind, name, labels, secret, {"managementPolicy": "managed", "resource": fields})


def _manifest(
    access: Access, kind: str, name: str, labels: dict[str, str] | None, secret: str, spec: Manifest
) -> Manifest:
    return {
        "apiVersion": korc_kind(kind).api_version,
        "kind": kind,
        "metadata": {"name": name, "namespace": access.namespace, **({"labels": labels} if labels else {})},
        "spec": {**spec, "cloudCredentialsRef": {"secretName": secret, "cloudName": access.cloud_name}},
    }

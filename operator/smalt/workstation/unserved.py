"""The kinds of a newer c5c3-operator that Smalt does not serve. What they deliver expires once that operator stops."""

from collections.abc import Iterator

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Resource, resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import ApiError

_KINDS = (
    *("KeystoneUser", "KeystoneProject", "KeystoneRoleAssignment", "KeystoneCatalogEntry"),
    *("KeystoneApplicationCredential", "MariaDBDatabase", "RabbitMQVhost"),
)
_NAMES_SHOWN = 10


def unserved_in_use(connection: Connection) -> Iterator[tuple[Resource, str]]:
    """Each kind that has objects or may have, with what is known of them. In any namespace: the operator serves all."""
    client = connection.client
    versions = reversed(client.versions(resource("ControlPlane").group))
    offered = {kind.kind: kind for version in versions for kind in client.served(version)}
    for kind in (offered[name] for name in _KINDS if name in offered):
        try:
            found = [item["metadata"] for item in client.list_metadata(kind)]
        except ApiError as error:
            yield kind, f"cannot tell whether any exist: {error}"
            continue
        names = sorted("/".join(filter(None, (one.get("namespace"), one["name"]))) for one in found)
        if names:
            more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
            yield kind, f"what it delivers would expire for {', '.join(names[:_NAMES_SHOWN])}{more}"

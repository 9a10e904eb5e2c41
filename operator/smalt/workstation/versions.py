"""Telling from a neighbour's CRDs whether it is older than Smalt can work with."""

from collections.abc import Collection, Iterator

from ansible_collections.smalt.openstack.plugins.module_utils.api.neighbours import provider_of
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.submitting import CRD
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client


def lacking_fields(client: Client, kinds: Collection[Resource]) -> Iterator[str]:
    """Of kinds that are served. Raises ApiError for a user who may not read CRDs."""
    for kind in kinds:
        provider = provider_of(kind.group)
        for field in provider.fields if provider else ():
            owner, *path = field.split(".")
            if owner == kind.kind and not _accepts(_schema(client, kind), path):
                yield field


def _schema(client: Client, kind: Resource) -> Manifest:
    versions = (client.get(CRD, kind.qualified_name) or {}).get("spec", {}).get("versions", ())
    return next((one["schema"]["openAPIV3Schema"] for one in versions if one["name"] == kind.version), {})


def _accepts(schema: Manifest, path: list[str]) -> bool:
    for key in path:
        if key not in schema.get("properties", ()):
            return bool(schema.get("x-kubernetes-preserve-unknown-fields"))
        schema = schema["properties"][key]
    return True

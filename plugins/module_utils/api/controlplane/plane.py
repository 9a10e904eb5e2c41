"""Answers the questions that defaulting, validation and the passes ask of a ControlPlane."""

from collections.abc import Iterator
from typing import NamedTuple

from ..resources import Manifest
from ..services import SERVICES
from .paths import block_at, value_at


class Instance(NamedTuple):
    """A declared database or cache."""

    path: str
    block: Manifest
    # The service that has it to itself; empty for the shared one.
    service: str


def is_external(manifest: Manifest) -> bool:
    return bool(value_at(manifest, "spec.services.keystone.mode") == "External")


def service_path(service: str, field: str = "") -> str:
    return f"spec.services.{service}.{field}".rstrip(".")


class Plane:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.name = str(value_at(manifest, "metadata.name") or "")
        self.namespace = str(value_at(manifest, "metadata.namespace") or "")
        self.spec = block_at(manifest, "spec")
        self.is_external = is_external(manifest)
        declared = block_at(self.spec, "services")
        self.services: dict[str, Manifest] = {
            name: declared[name] for name in SERVICES if isinstance(declared.get(name), dict)
        }

    def service(self, name: str) -> Manifest:
        """Empty also when the service is not declared; `services` tells the two apart."""
        return self.services.get(name, {})

    def instances(self, kind: str) -> Iterator[Instance]:
        """The shared `database` or `cache`, then the dedicated ones."""
        paths = {"": f"spec.infrastructure.{kind}"}
        paths |= {service: service_path(service, f"dedicatedBackingServices.{kind}") for service in self.services}
        for service, path in paths.items():
            block = value_at(self.manifest, path)
            if isinstance(block, dict):
                yield Instance(path, block, service)

    def service_namespaces(self) -> dict[str, str]:
        """The namespace of each service that declares one."""
        names = {service: value_at(block, "namespace.name") for service, block in self.services.items()}
        return {service: name for service, name in names.items() if name}

    def namespace_of(self, service: str) -> str:
        return self.service_namespaces().get(service, self.namespace)

    def cluster_of(self, service: str) -> str:
        """Empty for the management cluster."""
        return str(value_at(self.service(service), "targetClusterRef.name") or "")

    def is_published(self, service: str) -> bool:
        block = self.service(service)
        return bool(block.get("publicEndpoint")) or "gateway" in block

    def knows(self, service: str) -> bool:
        """A service that is dropped from the spec leaves children behind, and is listed until the next pass."""
        listed = value_at(self.manifest, "status.services") or []
        return service in self.services or any(entry.get("name") == service for entry in listed)

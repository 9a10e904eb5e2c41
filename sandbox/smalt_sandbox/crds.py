"""The CRDs that a sandbox starts with."""

from pathlib import Path

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES, Manifest, Resource

from .errors import SandboxError

_CUSTOM_KUBERNETES_GROUPS = ("autoscaling.k8s.io", "gateway.networking.k8s.io")


def _is_custom(known: Resource) -> bool:
    return known.group in _CUSTOM_KUBERNETES_GROUPS or ("." in known.group and not known.group.endswith(".k8s.io"))


def open_crd(known: Resource) -> Manifest:
    """A CRD that takes any spec and any status."""
    anything = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    columns = [
        {"name": "Ready", "type": "string", "jsonPath": '.status.conditions[?(@.type=="Ready")].status'},
        {"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
    ]
    version = {
        "name": known.version,
        "served": True,
        "storage": True,
        "subresources": {"status": {}},
        "additionalPrinterColumns": columns,
        "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": anything, "status": anything}}},
    }
    approval = {"api-approved.kubernetes.io": "unapproved, a stand-in"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": known.qualified_name,
            "annotations": approval if known.group in _CUSTOM_KUBERNETES_GROUPS else {},
        },
        "spec": {
            "group": known.group,
            "names": {"kind": known.kind, "plural": known.plural},
            "scope": "Namespaced" if known.namespaced else "Cluster",
            "versions": [version],
        },
    }


def read_crds(folder: Path) -> list[Manifest]:
    if not folder.is_dir():
        raise SandboxError(f"{folder} is not a folder of CRDs")
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    documents = (document for file in folder.glob("*.yaml") for document in yaml.load_all(file.read_bytes(), loader))
    return [document for document in documents if document and document.get("kind") == "CustomResourceDefinition"]


def crds(real_schemas: Path | None, *, smalt: bool = True) -> dict[str, Manifest]:
    """By name: open CRDs for the neighbours, replaced by those in `real_schemas`, and Smalt's own."""
    own = {kind.resource: kind for kind in KINDS.values()}
    chosen = [open_crd(known) for known in RESOURCES if _is_custom(known) and known not in own]
    chosen += read_crds(real_schemas) if real_schemas else []
    chosen += [kind.crd() for kind in own.values() if smalt]
    return {crd["metadata"]["name"]: crd for crd in chosen}

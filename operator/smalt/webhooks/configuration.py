"""The two objects that make an API server call the webhooks."""

import base64
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ansible_collections.smalt.openstack.plugins.module_utils.api.kind import Kind
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource

Action = Literal["mutate", "validate"]
_ADJECTIVES: dict[Action, str] = {"mutate": "Mutating", "validate": "Validating"}


class Service(NamedTuple):
    namespace: str
    name: str
    port: int = 443


def webhook_path(action: Action, resource: Resource) -> str:
    return f"/{action}-{resource.group.replace('.', '-')}-{resource.version}-{resource.kind.lower()}"


def webhook_configurations(
    kinds: Iterable[Kind],
    name: str,
    address: str | Service,
    ca_bundle: str = "",
    namespace_selector: Manifest | None = None,
) -> list[Manifest]:
    """`<name>-mutating` and `<name>-validating`, for a base URL or a Service. `ca_bundle` is PEM."""
    resources = [kind.resource for kind in kinds if kind.has_webhooks]
    scope = {"namespaceSelector": namespace_selector} if namespace_selector else {}
    return [
        {
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": f"{adjective}WebhookConfiguration",
            "metadata": {"name": f"{name}-{adjective.lower()}"},
            "webhooks": [_webhook(action, resource, address, ca_bundle) | scope for resource in resources],
        }
        for action, adjective in _ADJECTIVES.items()
    ]


def _webhook(action: Action, resource: Resource, address: str | Service, ca_bundle: str) -> Manifest:
    path = webhook_path(action, resource)
    client: Manifest = (
        {"service": {**address._asdict(), "path": path}}
        if isinstance(address, Service)
        else {"url": address.rstrip("/") + path}
    )
    if ca_bundle:
        client["caBundle"] = base64.b64encode(ca_bundle.encode()).decode()
    return {
        "name": f"{action[0]}{resource.kind.lower()}.kb.io",
        "admissionReviewVersions": ["v1"],
        "clientConfig": client,
        "failurePolicy": "Fail",
        "sideEffects": "None",
        "rules": [
            {
                "apiGroups": [resource.group],
                "apiVersions": [resource.version],
                "operations": ["CREATE", "UPDATE"],
                "resources": [resource.plural],
            }
        ],
    }

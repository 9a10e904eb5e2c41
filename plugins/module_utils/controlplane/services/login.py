"""Horizon's login page, as Keystone's identity backends shape it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest, resource
from ...engine.cluster import Cluster
from ...kube.conditions import READY, find_condition
from ...kube.digests import digest

_BACKEND = resource("KeystoneIdentityBackend")
_LOCAL_CHOICE = {"id": "credentials", "label": "Keystone Credentials"}
# The limits of the Horizon CRD.
_MAX_FEDERATED_CHOICES = 16
_MAX_ID_LENGTH = 64


@dataclass
class LoginPage:
    # The `websso` and `multiDomain` blocks of the Horizon's spec.
    spec: Manifest = field(default_factory=dict)
    # Why the page is not what the backends alone would suggest.
    notes: list[str] = field(default_factory=list)


def attached_backends(cluster: Cluster, namespace: str, keystone: str) -> list[Manifest]:
    """Only these are read whole, so that the status of another Keystone's wakes no pass."""

    def is_attached(one: Manifest) -> bool:
        return value_at(one, "spec.keystoneRef.name") == keystone and "deletionTimestamp" not in one["metadata"]

    listed = cluster.list(_BACKEND, namespace=namespace, only=[("spec", "keystoneRef")])
    whole = (cluster.get(_BACKEND, one["metadata"]["name"], namespace) for one in filter(is_attached, listed))
    return [one for one in whole if one and is_attached(one)]


def login_page(
    attached: Sequence[Manifest], horizon: Manifest | None, keystone_url: str, dashboard_url: str
) -> LoginPage:
    page = LoginPage()
    for backend_type, block in (("OIDC", "websso"), ("LDAP", "multiDomain")):
        of_type = [backend for backend in attached if backend["spec"].get("type") == backend_type]
        ready = [backend for backend in of_type if _was_last_seen_ready(backend)]
        if not of_type:
            continue
        if block == "websso" and not (keystone_url and dashboard_url):
            unpublished = "horizon" if keystone_url else "keystone"
            page.notes.append(f"Horizon offers no single sign-on: services.{unpublished} has no public endpoint")
        elif ready and block == "websso":
            page.spec[block] = _websso(ready, keystone_url, page.notes)
        elif ready:
            page.spec[block] = {"enabled": True, "defaultDomain": "Default"}
        elif kept := value_at(horizon, f"spec.{block}"):
            page.spec[block] = kept
            page.notes.append(f"No {backend_type} identity backend is ready, so Horizon keeps its {block} block")
    return page


def _was_last_seen_ready(backend: Manifest) -> bool:
    """At any generation: an edit leaves the provider in Keystone, and must not roll the dashboard twice."""
    return (find_condition(backend, READY) or {}).get("status") == "True"


def _websso(backends: Sequence[Manifest], keystone_url: str, notes: list[str]) -> Manifest:
    providers = sorted(
        {
            (
                value_at(backend, "spec.oidc.identityProviderName") or backend["metadata"]["name"],
                value_at(backend, "spec.oidc.protocolID") or "openid",
            )
            for backend in backends
        }
    )
    if dropped := providers[_MAX_FEDERATED_CHOICES:]:
        names = ", ".join(provider for provider, _ in dropped)
        notes.append(f"Horizon offers at most {_MAX_FEDERATED_CHOICES} identity providers, and leaves out {names}")
    mapping = {
        _choice_id(f"{provider}_{protocol}"): {"identityProvider": provider, "protocol": protocol}
        for provider, protocol in providers[:_MAX_FEDERATED_CHOICES]
    }
    return {
        "enabled": True,
        "initialChoice": _LOCAL_CHOICE["id"],
        "choices": [_LOCAL_CHOICE, *({"id": key, "label": idp["identityProvider"]} for key, idp in mapping.items())],
        "idpMapping": mapping,
        "keystoneURL": keystone_url,
    }


def _choice_id(full: str) -> str:
    return full if len(full) <= _MAX_ID_LENGTH else f"{full[:55]}_{digest(full)[:8]}"

"""The OpenBao operator."""

import secrets

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import manifest
from .base import NotReady, StandIn, dig, name_of, namespace_of, owned_by


class OpenBaoCluster(StandIn):
    kind = "OpenBaoCluster"
    finalizer = "openbao.org/openbaocluster-finalizer"
    ready_condition = "Available"

    def converge(self, obj: Manifest) -> Manifest:
        name, namespace = name_of(obj), namespace_of(obj)
        self._require_tenant(namespace)
        # An unseal key that is not there in time is made up, and the caller's is lost.
        self.create_secret(obj, f"{name}-unseal-key", {"key": secrets.token_urlsafe(32)})
        owners = dig(self.read("Secret", namespace, f"{name}-unseal-key"), "metadata.ownerReferences", [])
        if obj["metadata"]["uid"] not in [owner["uid"] for owner in owners]:
            raise NotReady("UnsealKeyNotOwned", f"Secret {name}-unseal-key does not belong to this cluster")
        for secret in (f"{name}-tls-server", f"{name}-tls-ca") if dig(obj, "spec.tls.mode") == "External" else ():
            if not self.read("Secret", namespace, secret):
                raise NotReady("TLSSecretMissing", f"Waiting for Secret {secret}")
        if not self.api.get("ServiceAccount", namespace, f"{name}-serviceaccount"):
            self.api.create(manifest("ServiceAccount", namespace, f"{name}-serviceaccount", metadata=owned_by(obj)))
        return {}

    def finalize(self, obj: Manifest) -> None:
        self._require_tenant(namespace_of(obj))

    def _require_tenant(self, namespace: str) -> None:
        if namespace not in [dig(tenant, "spec.targetNamespace") for tenant in self.read_all("OpenBaoTenant", "")]:
            raise NotReady("TenantMissing", f"No OpenBaoTenant admits namespace {namespace}")

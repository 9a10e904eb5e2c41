"""The OpenBao operator, installed with its chart's defaults."""

import secrets

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource

from ..api import MERGE_PATCH, Api, manifest, resource
from .base import NotReady, StandIn, dig, name_of, namespace_of, owned_by
from .engine import Engine

OPERATOR_NAMESPACE = "openbao-operator-system"
QUOTA = (Resource("v1", "ResourceQuota", "resourcequotas"), "openbao-operator-tenant-quota")
LIMITS = (Resource("v1", "LimitRange", "limitranges"), "openbao-operator-tenant-limits")
_BINDING = "openbao-operator-tenant-rolebinding"
_LABELS = {"app.kubernetes.io/name": "openbao-operator", "app.kubernetes.io/component": "provisioner"}
_DEFAULT_QUOTA = {
    "hard": {
        "pods": "50",
        "requests.cpu": "20",
        "requests.memory": "64Gi",
        "limits.cpu": "40",
        "limits.memory": "128Gi",
    }
}
_DEFAULT_LIMITS = {
    "limits": [
        {
            "type": "Container",
            "default": {"cpu": "500m", "memory": "512Mi"},
            "defaultRequest": {"cpu": "100m", "memory": "128Mi"},
        }
    ]
}


class OpenBaoTenant(StandIn):
    """The provisioner. It acts on a tenant that is new or has lost its status, as a test plays a restart."""

    kind = "OpenBaoTenant"
    finalizer = "openbao.org/openbaotenant-finalizer"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.api.apply(manifest("Namespace", "", OPERATOR_NAMESPACE))
        account = "openbao-operator-provisioner"
        self.api.apply(manifest("ServiceAccount", OPERATOR_NAMESPACE, account, metadata={"labels": _LABELS}))

    def has_reported(self, obj: Manifest) -> bool:
        return "provisioned" in obj.get("status", {})

    def report_not_ready(self, obj: Manifest, reason: str, message: str) -> None:
        if "deletionTimestamp" not in obj["metadata"]:
            self.write_status(obj, {"provisioned": False, "lastError": message})

    def run(self, obj: Manifest) -> None:
        if dig(obj, "status.provisioned"):
            return
        spec, target = obj["spec"], obj["spec"]["targetNamespace"]
        if namespace_of(obj) != OPERATOR_NAMESPACE and (
            target != namespace_of(obj) or spec.keys() & {"quota", "limitRange"}
        ):
            raise NotReady(
                "", "only a tenant in the operator's namespace may name another namespace, a quota or limits"
            )
        if not self.api.get("Namespace", "", target):
            raise NotReady("", f"target namespace {target} not found")
        role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "openbao-operator-tenant-role"}
        self.api.apply(manifest("RoleBinding", target, _BINDING, roleRef=role))
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "audit", "warn")}
        options = {"content_type": MERGE_PATCH, "query": {"fieldManager": "manager"}}
        self.api.request("PATCH", resource("Namespace").path(name=target), {"metadata": {"labels": labels}}, **options)
        self._apply(*QUOTA, target, dig(spec, "quota", _DEFAULT_QUOTA))
        self._apply(*LIMITS, target, dig(spec, "limitRange", _DEFAULT_LIMITS))
        self.write_status(obj, {"provisioned": True, "lastError": None})

    def finalize(self, obj: Manifest) -> None:
        """The labels, the quota and the limits stay."""
        target = obj["spec"]["targetNamespace"]
        if self.read_all("OpenBaoCluster", target):
            raise NotReady("", "an OpenBaoCluster still needs the tenant")
        self.api.delete("RoleBinding", target, _BINDING)

    def _apply(self, kind: Resource, name: str, namespace: str, spec: Manifest) -> None:
        body = {"apiVersion": "v1", "kind": kind.kind, "metadata": {"name": name}, "spec": spec}
        query = {"fieldManager": "openbao-provisioner", "force": "true"}
        self.api.request(
            "PATCH", kind.path(namespace, name), body, content_type="application/apply-patch+yaml", query=query
        )


def forget_tenants(api: Api, namespace: str) -> None:
    """Those of a purged namespace, which would otherwise meet the next one of that name."""
    for tenant in api.list("OpenBaoTenant", OPERATOR_NAMESPACE):
        if tenant["spec"]["targetNamespace"] == namespace:
            api.patch("OpenBaoTenant", OPERATOR_NAMESPACE, name_of(tenant), {"metadata": {"finalizers": None}})
            api.delete("OpenBaoTenant", OPERATOR_NAMESPACE, name_of(tenant))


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
        self.engine.depend_on(("OpenBaoTenant", "", ""))
        if not self.api.get("RoleBinding", namespace, _BINDING):
            raise NotReady("TenantMissing", f"No OpenBaoTenant admits namespace {namespace}")

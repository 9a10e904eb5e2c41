"""Admitting Barbican's namespace to the OpenBao operator, without fencing in the other workloads there.

For each OpenBaoTenant the operator's provisioner puts a quota, a LimitRange and restricted pod security on the whole
namespace. A tenant may name a quota and limits of its own, but only from the operator's namespace.
"""

from ...api.resources import Manifest, resource
from ...engine.applying import ensure
from ...engine.cluster import Cluster, address
from ...engine.ownership import owns
from ...kube.client import describe
from ...kube.digests import digest
from .pod_security import keep_pod_security

TENANT = resource("OpenBaoTenant")
_INSTANCE = resource("OpenBaoCluster")
_ACCOUNT = resource("ServiceAccount")
_PROVISIONER = {"app.kubernetes.io/name": "openbao-operator", "app.kubernetes.io/component": "provisioner"}
_USUAL_NAMESPACE = "openbao-operator-system"
_FINALIZER = "openbao.org/openbaotenant-finalizer"
_UNFENCED: Manifest = {"quota": {}, "limitRange": {"limits": []}}


def tenants_of(cluster: Cluster, namespace: str) -> list[Manifest]:
    return [one for one in cluster.list(TENANT, namespace="") if one["spec"].get("targetNamespace") == namespace]


def admit(cluster: Cluster, namespace: str, instance: str) -> str:
    """Returns what is still awaited, if anything. Does nothing unless the plane has the instance's ServiceAccount."""
    account = cluster.get(_ACCOUNT, f"{instance}-provisioner", namespace)
    if account is None or not owns(cluster, account):
        return ""
    # Read before the namespace, so that a tenant which says "provisioned" has left its labels there.
    tenants = tenants_of(cluster, namespace)
    ours = [one for one in tenants if owns(cluster, one)]
    theirs = [one for one in tenants if one not in ours and not _is_leaving(one)]
    if theirs and not ours:
        return ""
    keep_pod_security(cluster, account, may_be_stamped=bool(ours))
    # Two tenants would take turns in setting the quota.
    wanted = None if theirs else _tenant(cluster, namespace, instance, ours)
    for tenant in ours:
        unwanted = wanted is None or address(tenant) != address(wanted) or _is_leaving(tenant)
        if unwanted and not _retire(cluster, tenant):
            return f"Waiting for the earlier {describe(*address(tenant))} to be deleted"
    if wanted is None:
        return ""
    tenant = ensure(cluster, wanted, adopt=False)
    status = tenant.get("status", {})
    if status.get("provisioned") or cluster.is_planned(tenant) or "quota" not in wanted["spec"]:
        return ""
    cause = status.get("lastError") or "check that the OpenBao operator's provisioner is running"
    return f"{describe(*address(tenant))} is not provisioned: {cause}"


def _tenant(cluster: Cluster, namespace: str, instance: str, ours: list[Manifest]) -> Manifest:
    stored = (one["metadata"]["namespace"] for one in ours if "quota" in one["spec"])
    spec = {"targetNamespace": namespace}
    if central := next(stored, "") or _operator_namespace(cluster):
        # Every plane's tenant is there, so the name must differ between planes of one name.
        name = f"{instance}-{digest(f'{namespace}/{instance}')[:16]}-tenant"
        metadata, spec = {"name": name, "namespace": central}, spec | _UNFENCED
    else:
        metadata = {"name": f"{instance}-tenant", "namespace": namespace}
        cluster.run.warnings.append(
            f"No single namespace with the OpenBao operator's provisioner is in reach, so if one runs, it puts its"
            f" default quota and limits on the namespace {namespace}. To lift them, create an OpenBaoTenant for"
            f" {namespace} in the operator's namespace, with `quota: {{}}` and `limitRange: {{limits: []}}`"
        )
    return {"apiVersion": TENANT.api_version, "kind": TENANT.kind, "metadata": metadata, "spec": spec}


def _operator_namespace(cluster: Cluster) -> str:
    found = {account["metadata"]["namespace"] for account in cluster.list(_ACCOUNT, _PROVISIONER, "")}
    return _USUAL_NAMESPACE if _USUAL_NAMESPACE in found else found.pop() if len(found) == 1 else ""


def _retire(cluster: Cluster, tenant: Manifest) -> bool:
    """Tells whether it is gone. Its finalizer would await the instance's end, and then take the successor's rights."""
    _, namespace, name = address(tenant)
    cluster.delete(tenant)
    live = cluster.get(TENANT, name, namespace)
    if live is None:
        return True
    if not cluster.list(_INSTANCE, namespace=tenant["spec"]["targetNamespace"]):
        # The provisioner is cleaning up, and a successor has to come after that.
        return False
    others = [each for each in live["metadata"].get("finalizers", ()) if each != _FINALIZER]
    cluster.patch(live, {"metadata": {"finalizers": others or None}})
    return not others


def _is_leaving(tenant: Manifest) -> bool:
    return "deletionTimestamp" in tenant["metadata"]

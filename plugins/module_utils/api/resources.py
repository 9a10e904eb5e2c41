"""Where each kind that Smalt's own roles touch lives on the API server, so that they need no discovery."""

from dataclasses import dataclass
from typing import Any

from .services import SERVICES

Manifest = dict[str, Any]


@dataclass(frozen=True)
class Resource:
    api_version: str
    kind: str
    plural: str
    namespaced: bool = True

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def version(self) -> str:
        return self.api_version.rpartition("/")[2]

    @property
    def qualified_name(self) -> str:
        """`deployments.apps`; for a custom resource this is the name of its CRD."""
        return f"{self.plural}.{self.group}" if self.group else self.plural

    def path(self, namespace: str = "", name: str = "") -> str:
        root = f"/apis/{self.api_version}" if self.group else f"/api/{self.version}"
        scope = f"/namespaces/{namespace}" if self.namespaced and namespace else ""
        return f"{root}{scope}/{self.plural}" + (f"/{name}" if name else "")


_CLUSTER_SCOPED = {
    "ClusterIssuer",
    "ClusterRole",
    "ClusterRoleBinding",
    "ClusterSecretStore",
    "CustomResourceDefinition",
    "Namespace",
    "PriorityClass",
    "SizingProfile",
}
_IRREGULAR_PLURALS = {
    "NetworkPolicy": "networkpolicies",
    "OVNChassis": "ovnchassis",
    "PriorityClass": "priorityclasses",
}

# A bare kind means its first entry here, so Kubernetes' own groups come first.
_KINDS = {
    "v1": "ConfigMap Event Namespace Pod Secret Service ServiceAccount",
    "apiextensions.k8s.io/v1": "CustomResourceDefinition",
    "apps/v1": "DaemonSet Deployment ReplicaSet",
    "autoscaling/v2": "HorizontalPodAutoscaler",
    "batch/v1": "CronJob Job",
    "coordination.k8s.io/v1": "Lease",
    "discovery.k8s.io/v1": "EndpointSlice",
    "networking.k8s.io/v1": "NetworkPolicy",
    "policy/v1": "PodDisruptionBudget",
    "rbac.authorization.k8s.io/v1": "ClusterRole ClusterRoleBinding Role RoleBinding",
    "scheduling.k8s.io/v1": "PriorityClass",
    "autoscaling.k8s.io/v1": "VerticalPodAutoscaler",
    "cert-manager.io/v1": "Certificate ClusterIssuer",
    "external-secrets.io/v1": "ClusterSecretStore ExternalSecret SecretStore",
    "external-secrets.io/v1alpha1": "PushSecret",
    "gateway.networking.k8s.io/v1": "HTTPRoute",
    "generators.external-secrets.io/v1alpha1": "Password VaultDynamicSecret",
    "k8s.mariadb.com/v1alpha1": "Database Grant MariaDB User",
    "memcached.c5c3.io/v1beta1": "Memcached",
    "openbao.org/v1alpha1": "OpenBaoCluster OpenBaoTenant",
    "openstack.k-orc.cloud/v1alpha1": (
        "ApplicationCredential Domain Endpoint Project Region Role RoleAssignment Service User"
    ),
    "rabbitmq.com/v1beta1": "RabbitmqCluster",
    "c5c3.io/v1alpha1": "ControlPlane CredentialRotation KeystoneService SecretAggregate SizingProfile",
    "ovn.openstack.c5c3.io/v1alpha1": "OVNCentral OVNChassis",
    **{f"{one.group}/v1alpha1": " ".join((one.kind, *one.satellites, *one.companions)) for one in SERVICES.values()},
}

RESOURCES = tuple(
    Resource(api_version, kind, _IRREGULAR_PLURALS.get(kind, f"{kind.lower()}s"), kind not in _CLUSTER_SCOPED)
    for api_version, kinds in _KINDS.items()
    for kind in kinds.split()
)
KORC_GROUP = "openstack.k-orc.cloud"
KORC_KINDS = tuple(known for known in RESOURCES if known.group == KORC_GROUP)
_BY_NAME = {
    name: known for known in reversed(RESOURCES) for name in (known.kind, f"{known.kind}.{known.group}".rstrip("."))
}


class UnknownKind(LookupError):
    pass


def resource(kind: str) -> Resource:
    """Look up `Secret`, or `User.openstack.k-orc.cloud` where two groups share a kind."""
    if kind not in _BY_NAME:
        raise UnknownKind(f"Smalt does not know the kind {kind}")
    return _BY_NAME[kind]


def kind_title(api_version: str, kind: str) -> str:
    """The kind for a person to read: with its group, as `resource` takes it, where it could be another's."""
    group = api_version.rpartition("/")[0]
    is_built_in = "." not in group or group.endswith(".k8s.io")
    # K-ORC's Endpoint is one letter from Kubernetes' own.
    is_sole = [known.group for known in RESOURCES if known.kind == kind] == [group] and kind != "Endpoint"
    return kind if is_built_in or is_sole else f"{kind}.{group}"


def resource_of(manifest: Manifest) -> Resource:
    group = str(manifest.get("apiVersion", "")).rpartition("/")[0]
    return resource(f"{manifest.get('kind')}.{group}".rstrip("."))

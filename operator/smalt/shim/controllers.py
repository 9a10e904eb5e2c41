"""Which playbook reconciles which kind, and which kinds each controller watches."""

from dataclasses import dataclass, field

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import KORC_KINDS, Resource, resource
from ansible_collections.smalt.openstack.plugins.module_utils.api.services import (
    SATELLITE_KINDS,
    SERVICE_KINDS,
    SERVICES,
)
from ansible_collections.smalt.openstack.plugins.module_utils.engine import steps
from ansible_collections.smalt.openstack.plugins.module_utils.engine.leases import CONTROL_PLANE_LEASE, NEUTRON_LEASE


@dataclass(frozen=True)
class Controller:
    """What one of CobaltCore's operators does."""

    name: str
    lease: str
    metrics_prefix: str
    # The playbook of each kind.
    playbooks: dict[str, str]
    # The kinds that admission webhooks cover.
    admits: tuple[str, ...]
    # Kinds that passes write, and kinds that they only read. A change to either wakes the passes that read it.
    writes: tuple[str, ...]
    reads: tuple[str, ...]
    # Kinds that passes read and that are not watched, because there are too many of them. A timer covers those reads.
    polls: tuple[str, ...] = ()
    # The rest only feeds the chart's RBAC. Kinds that admission rules look up:
    admission_reads: tuple[str, ...] = ()
    # Verbs on `Kind/subresource`.
    also_needs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # ClusterRoles that passes bind without holding their rules.
    binds: tuple[str, ...] = ()

    @property
    def watched(self) -> list[Resource]:
        return [resource(kind) for kind in (*self.playbooks, *self.writes, *self.reads, "CustomResourceDefinition")]


def _playbooks_of(group: str) -> dict[str, str]:
    return {kind: playbook for kind, playbook in steps.PLAYBOOKS.items() if resource(kind).group == group}


NEUTRON = Controller(
    name="neutron",
    lease=NEUTRON_LEASE,
    metrics_prefix="neutron_operator",
    playbooks=_playbooks_of("neutron.openstack.c5c3.io"),
    admits=("Neutron", "NeutronMetadataAgent"),
    writes=(
        "ConfigMap",
        "CronJob",
        "DaemonSet",
        "Database",
        "Deployment",
        "Grant",
        "HorizontalPodAutoscaler",
        "HTTPRoute",
        "Job",
        "NetworkPolicy",
        "PodDisruptionBudget",
        "Secret",
        "Service",
        "User.k8s.mariadb.com",
        "VerticalPodAutoscaler",
    ),
    reads=(
        "ClusterSecretStore",
        "ExternalSecret",
        "MariaDB",
        "OVNCentral",
        "OVNChassis",
        "RabbitmqCluster",
        "SecretStore",
    ),
    polls=("Pod", "PriorityClass", "ReplicaSet"),
    admission_reads=("PriorityClass",),
    also_needs={"Service/proxy": ("get",)},
)

_KORC_KINDS = tuple(f"{known.kind}.{known.group}" for known in KORC_KINDS)

CONTROL_PLANE = Controller(
    name="controlplane",
    lease=CONTROL_PLANE_LEASE,
    metrics_prefix="c5c3_operator",
    playbooks=_playbooks_of("c5c3.io"),
    admits=("ControlPlane", "SizingProfile", "KeystoneService"),
    writes=(
        "Certificate",
        "ClusterRoleBinding",
        "Database",
        "ExternalSecret",
        "KeystoneService",
        "MariaDB",
        "Memcached",
        "Namespace",
        "OpenBaoCluster",
        "OpenBaoTenant",
        "Password",
        "PushSecret",
        "RabbitmqCluster",
        "Role",
        "RoleBinding",
        "Secret",
        "SecretStore",
        "ServiceAccount",
        "VaultDynamicSecret",
        *SERVICE_KINDS,
        *SATELLITE_KINDS,
        *_KORC_KINDS,
    ),
    reads=(
        "ClusterSecretStore",
        "Deployment",
        "OVNCentral",
        "SizingProfile",
        *(kind for service in SERVICES.values() for kind in service.companions),
    ),
    polls=("EndpointSlice", "Pod", "PriorityClass", "ReplicaSet", "Service"),
    admission_reads=("ControlPlane", "PriorityClass", "SizingProfile", *SERVICE_KINDS),
    also_needs={
        # K-ORC keeps a transport error in the status until someone clears it.
        **{f"{kind}/status": ("patch",) for kind in _KORC_KINDS},
        # Barbican's secret store gets a Role with this, and one may grant only what one holds.
        "ServiceAccount/token": ("create",),
    },
    binds=("system:auth-delegator",),
)

CONTROLLERS = {controller.name: controller for controller in (NEUTRON, CONTROL_PLANE)}
PLAYBOOKS = {kind: playbook for controller in CONTROLLERS.values() for kind, playbook in controller.playbooks.items()}

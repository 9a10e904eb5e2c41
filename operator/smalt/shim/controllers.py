"""Which playbook reconciles which kind, and which kinds each controller watches."""

from dataclasses import dataclass

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Resource, resource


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

    @property
    def watched(self) -> list[Resource]:
        return [resource(kind) for kind in (*self.playbooks, *self.writes, *self.reads, "CustomResourceDefinition")]


NEUTRON = Controller(
    name="neutron",
    lease="neutron.openstack.c5c3.io",
    metrics_prefix="neutron_operator",
    playbooks={"Neutron": "smalt.openstack.neutron", "NeutronMetadataAgent": "smalt.openstack.neutron_metadata_agent"},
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
    polls=("Pod", "PriorityClass"),
)

CONTROL_PLANE = Controller(
    name="controlplane",
    lease="c5c3.openstack.c5c3.io",
    metrics_prefix="c5c3_operator",
    playbooks={
        "ControlPlane": "smalt.openstack.controlplane",
        "KeystoneService": "smalt.openstack.keystone_service",
        "CredentialRotation": "smalt.openstack.credential_rotation",
    },
    admits=("ControlPlane", "SizingProfile", "KeystoneService"),
    writes=(
        "Barbican",
        "BarbicanSecretStore",
        "Certificate",
        "Cinder",
        "CinderBackend",
        "CinderBackupBackend",
        "ClusterRoleBinding",
        "ExternalSecret",
        "Glance",
        "GlanceBackend",
        "Horizon",
        "Keystone",
        "KeystoneService",
        "MariaDB",
        "Memcached",
        "Namespace",
        "Neutron",
        "Nova",
        "OpenBaoCluster",
        "OpenBaoTenant",
        "Password",
        "Placement",
        "PushSecret",
        "RabbitmqCluster",
        "Role",
        "RoleBinding",
        "Secret",
        "SecretStore",
        "ServiceAccount",
        "VaultDynamicSecret",
        "ApplicationCredential.openstack.k-orc.cloud",
        "Domain.openstack.k-orc.cloud",
        "Endpoint.openstack.k-orc.cloud",
        "Project.openstack.k-orc.cloud",
        "Region.openstack.k-orc.cloud",
        "Role.openstack.k-orc.cloud",
        "RoleAssignment.openstack.k-orc.cloud",
        "Service.openstack.k-orc.cloud",
        "User.openstack.k-orc.cloud",
    ),
    reads=(
        "ClusterSecretStore",
        "KeystoneIdentityBackend",
        "NeutronMetadataAgent",
        "NovaCompute",
        "OVNCentral",
        "SizingProfile",
    ),
    polls=("EndpointSlice", "PriorityClass", "Service"),
)

CONTROLLERS = {controller.name: controller for controller in (NEUTRON, CONTROL_PLANE)}
PLAYBOOKS = {kind: playbook for controller in CONTROLLERS.values() for kind, playbook in controller.playbooks.items()}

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

CONTROLLERS = {controller.name: controller for controller in (NEUTRON,)}
PLAYBOOKS = {kind: playbook for controller in CONTROLLERS.values() for kind, playbook in controller.playbooks.items()}

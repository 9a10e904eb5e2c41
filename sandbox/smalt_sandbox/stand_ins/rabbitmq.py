"""The RabbitMQ cluster operator, which reports no Ready condition."""

import secrets

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .base import StandIn, name_of, namespace_of, state


class RabbitmqCluster(StandIn):
    kind = "RabbitmqCluster"
    finalizer = "deletion.finalizers.rabbitmqclusters.rabbitmq.com"
    ready_condition = "AllReplicasReady"
    failure_reason = "NotAllPodsReady"
    conditions_have_generation = False

    def run(self, obj: Manifest) -> None:
        name, namespace = name_of(obj), namespace_of(obj)
        user = {
            "username": f"default_user_{secrets.token_hex(8)}",
            "password": secrets.token_urlsafe(24),
            "host": f"{name}.{namespace}.svc",
            "port": "5672",
        }
        self.create_secret(obj, f"{name}-default-user", user)
        keys = {"username": "username", "password": "password"}
        reference = {"name": f"{name}-default-user", "namespace": namespace, "keys": keys}
        conditions = [
            state("AllReplicasReady", True, "AllPodsAreReady"),
            state("ClusterAvailable", True, "AtLeastOneEndpointAvailable"),
            state("ReconcileSuccess", True, "Success"),
        ]
        self.report(obj, conditions, {"defaultUser": {"secretReference": reference}})

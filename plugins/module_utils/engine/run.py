"""A pass with its clusters."""

import os
from functools import cached_property, lru_cache

from ..api.resources import resource
from ..kube.client import Client
from ..kube.errors import failing_as
from ..kube.targets import UNAVAILABLE, ClusterNotFound, registration_of
from ..kube.versions import why_not_served
from .cluster import Cluster
from .course import Course
from .holding import is_sole_writer
from .journal import journal_at
from .leases import is_due_for_renewal, renew_pass_lease
from .mirroring import MirroredClient
from .record import MANAGEMENT_CLUSTER
from .surveying import SurveyingClient


@lru_cache(maxsize=1)
def _management_client(_process: int, kubeconfig: str, context: str, journal: str, mirror: str) -> Client:
    """One connection per process: a forked child must not share its parent's."""
    if journal:
        return SurveyingClient(kubeconfig, context, journal_at(journal))
    if mirror and is_sole_writer():
        return MirroredClient(kubeconfig, context, mirror)
    return Client.from_kubeconfig(kubeconfig, context)


# By process and name. A process runs one pass at most, so a changed registration is read by the next pass.
_target_connections: dict[tuple[int, str], tuple[Client, tuple[str, ...]]] = {}


class Pass(Course):
    @cached_property
    def management(self) -> Cluster:
        cluster = Cluster(self, MANAGEMENT_CLUSTER, self._client())
        # A credential plugin may have waited for a login.
        self.keep_lease()
        return cluster

    def keep_lease(self) -> None:
        """Builds no client until it is due: that costs a stock worker a kubeconfig and perhaps a credential plugin."""
        if self.state.lease and self.step.name and is_due_for_renewal(self.state.lease):
            self.state.lease = renew_pass_lease(self._client(), self.state.lease)

    def confirm_reads(self) -> None:
        if self.state.mirror:
            self.management.confirm_reads()

    def why_missing(self, crd: str) -> str:
        return why_not_served(self.cluster(self.state.missing_crds[self.step.name][crd]).client, crd)

    def _client(self) -> Client:
        state = self.state
        return _management_client(os.getpid(), state.kubeconfig, state.context, state.journal, state.mirror)

    def cluster(self, name: str | None = None) -> Cluster:
        """The named cluster. None means the one that holds this resource's children."""
        name = self.children_cluster_name if name is None else name
        if name == MANAGEMENT_CLUSTER:
            return self.management
        key = (os.getpid(), name)
        if key not in _target_connections:
            namespace = self.settings.clusters_namespace
            if not namespace:
                raise ClusterNotFound(name, "the operator runs with target clusters turned off")
            with failing_as(UNAVAILABLE):
                registration = registration_of(
                    name, namespace, self.management.get(resource("Secret"), name, namespace)
                )
            _target_connections[key] = registration.client(), registration.namespaces
        return Cluster(self, name, *_target_connections[key])

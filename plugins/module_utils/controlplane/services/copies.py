"""Copying values of one Secret to the clusters that need them. One cluster's trouble holds back no other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...api.resources import Manifest
from ...credentials.values import SECRET, values_of, write_secret
from ...engine.cluster import Cluster
from ...engine.overlay import UNKNOWN_VALUE, has_labels
from ...engine.ownership import ownership_labels, owns
from ...engine.record import cluster_title
from ...engine.run import Pass
from ...kube.errors import StepError, Wait
from ...kube.intervals import SECRET_POLLING
from ...kube.targets import UNAVAILABLE


@dataclass(frozen=True)
class Source:
    namespace: str
    name: str
    # The key in the source of each key in the copy. None copies every key.
    entries: Mapping[str, str] | None
    # The resource on the management cluster whose controller writes the Secret.
    published_by: Manifest | None
    # The reason and the opening words while the Secret or a key is missing.
    reason: str
    msg: str

    def read(self, run: Pass, cluster: Cluster) -> dict[str, bytes]:
        secret = cluster.get(SECRET, self.name, self.namespace)
        values = values_of(secret)
        entries = self.entries or {key: key for key in values}
        missing = [key for key in (self.entries or {}).values() if not values.get(key)]
        if values and not missing:
            return {key: values[source_key] for key, source_key in entries.items()}
        if self.published_by and run.management.is_planned(self.published_by):
            return dict.fromkeys(entries, UNKNOWN_VALUE)
        problem = f"carries no {', '.join(missing) or 'data'}" if secret else "not found"
        raise Wait(self.reason, f"{self.msg}: Secret {self.namespace}/{self.name} {problem}", SECRET_POLLING)


@dataclass(frozen=True)
class Copies:
    clusters: Sequence[str]
    namespace: str
    name: str
    labels: Mapping[str, str]

    def write(self, run: Pass, values: Mapping[str, str | bytes]) -> None:
        def write_on(cluster: Cluster) -> None:
            metadata = {"labels": {**self.labels, **ownership_labels(cluster)}}
            write_secret(cluster, self.name, values, namespace=self.namespace, metadata=metadata)

        self._on_each_cluster(run, "copying", write_on)

    def delete(self, run: Pass) -> None:
        def delete_on(cluster: Cluster) -> None:
            copy = cluster.get(SECRET, self.name, self.namespace)
            if copy and owns(cluster, copy) and has_labels(copy, self.labels):
                cluster.delete(copy)

        self._on_each_cluster(run, "deleting", delete_on)

    def _on_each_cluster(self, run: Pass, verb: str, act: Callable[[Cluster], None]) -> None:
        problems: list[Wait | StepError] = []
        messages = []
        for cluster in self.clusters:
            try:
                act(run.cluster(cluster))
            except (Wait, StepError) as problem:
                problems.append(problem)
                place = f'namespace "{self.namespace}" on {cluster_title(cluster)}'
                messages.append(f"{verb} Secret {self.name} in {place}: {problem}")
        if any(isinstance(problem, StepError) for problem in problems):
            only_outages = all(problem.reason == UNAVAILABLE for problem in problems)
            raise StepError("; ".join(messages), UNAVAILABLE if only_outages else "")
        if problems:
            raise Wait(UNAVAILABLE, "; ".join(messages), SECRET_POLLING)

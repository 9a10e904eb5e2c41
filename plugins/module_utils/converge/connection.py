"""The cluster that a command works on, and the names of the objects in it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..api.resources import Manifest, Resource, resource
from ..engine import leases
from ..engine.journal import Journal
from ..engine.record import MANAGEMENT_CLUSTER, Settings
from ..engine.site.folder import Site
from ..engine.site.syntax import checked_site
from ..engine.surveying import SurveyingClient
from ..kube.client import Client, describe
from ..kube.credentials import pinned_context
from ..kube.errors import ApiError, NotServed
from ..kube.targets import Registration, registration_of


class Ref(NamedTuple):
    """One of Smalt's own resources."""

    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, manifest: Manifest) -> "Ref":
        return cls(manifest["kind"], manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"])

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"


@dataclass(frozen=True)
class Connection:
    kubeconfig: str = ""
    # As given with --context and -n.
    chosen_context: str = ""
    chosen_namespace: str = ""
    chosen_site: str = ""
    # Write even where the operator has another site.
    force_site: bool = False
    # A plan's, which keeps what has been read.
    journal: Journal | None = None

    @cached_property
    def site(self) -> Site:
        return checked_site(self.chosen_site)

    @cached_property
    def context(self) -> str:
        return pinned_context(self.kubeconfig, self.chosen_context)

    @cached_property
    def client(self) -> Client:
        if self.journal:
            return SurveyingClient(self.kubeconfig, self.context, self.journal)
        return Client.from_kubeconfig(self.kubeconfig, self.context)

    def for_plan(self, journal: Journal) -> "Connection":
        return replace(self, chosen_context=self.context, journal=journal)

    @property
    def namespace(self) -> str:
        return self.chosen_namespace or self.client.credentials.namespace

    def get(self, kind: Resource, name: str, namespace: str = "") -> Manifest | None:
        """None if the object or its CRD is absent."""
        try:
            return self.client.get(kind, name, namespace)
        except NotServed:
            return None
        except ApiError as error:
            error.args = (f"reading {describe(kind, namespace, name)}: {error.cause}",)
            raise

    def list(self, kind: Resource, namespace: str = "") -> list[Manifest]:
        try:
            return self.client.list(kind, namespace)
        except NotServed:
            return []

    def read(self, ref: Ref) -> Manifest | None:
        return self.get(resource(ref.kind), ref.name, ref.namespace)

    def operator_of(self, ref: Ref) -> leases.Operator | None:
        labels = (self.read(ref) or {}).get("metadata", {}).get("labels")
        return leases.find_operator(self.client, ref.kind, ref.namespace, labels)

    def client_of(self, cluster: str, reader: Ref) -> Client:
        """The cluster of this name, as a pass over `reader` would reach it. Raises ClusterNotFound."""
        return self.client if cluster == MANAGEMENT_CLUSTER else self.registration(cluster, reader).client()

    def registration(self, cluster: str, reader: Ref) -> Registration:
        operator = self.operator_of(reader)
        namespace = (operator.trusted_settings() if operator else Settings()).clusters_namespace
        return registration_of(cluster, namespace, self.get(resource("Secret"), cluster, namespace))

"""The clusters that a file's planes use, and the objects that they will hold once the file is applied."""

from collections.abc import Sequence
from functools import cached_property

from ..api.resources import Manifest, resource_of
from ..converge import inputs
from ..converge.connection import Connection, Ref
from ..kube.client import Client
from ..kube.errors import StepError
from ..kube.targets import ClusterNotFound, Registration


class Clusters:
    def __init__(self, connection: Connection, files: Sequence[str]) -> None:
        self.connection = connection
        self._files = files
        self._clients: dict[tuple[str, Ref], Client] = {}

    @cached_property
    def objects(self) -> list[inputs.Wanted]:
        return inputs.load(self.connection, self._files)

    def in_files(self, like: Manifest) -> Manifest | None:
        """The files' object of the same kind and name."""
        key = resource_of(like), Ref.of(like)
        return next((one.manifest for one in self.objects if (one.resource, one.ref) == key), None)

    def client(self, cluster: str, plane: Manifest) -> Client:
        """As a pass over the plane, given by `namespace` and `name`, would reach it."""
        key = cluster, Ref("ControlPlane", plane["namespace"], plane["name"])
        if key not in self._clients:
            self._clients[key] = self.registration(cluster, plane).client() if cluster else self.connection.client
        return self._clients[key]

    def registration(self, cluster: str, plane: Manifest) -> Registration:
        try:
            return self.connection.registration(cluster, Ref("ControlPlane", plane["namespace"], plane["name"]))
        except ClusterNotFound as missing:
            raise StepError(f"{missing}; register it first") from None

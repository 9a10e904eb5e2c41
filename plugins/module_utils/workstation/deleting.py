"""Deleting resources, and driving their teardown until they are gone."""

import time
from collections.abc import Sequence

from ..api.resources import Manifest, Resource
from ..engine.steps import PLAYBOOKS
from ..kube.errors import ApiError, StepError
from .connection import Connection, Ref
from .driving import Driver, Progress
from .passes import Passes

# What needs a plane, or what a plane projects, goes while the plane can still serve its teardown.
_STAGES = (("CredentialRotation", "KeystoneService", "NeutronMetadataAgent"), ("Neutron", "ControlPlane"))


class Deletion:
    """Its attributes say how far it got, also after an error."""

    def __init__(self, connection: Connection, passes: Passes, progress: Progress) -> None:
        self._connection = connection
        self._progress = progress
        self.deleted: list[Ref] = []
        self.driver = Driver(connection, passes, progress, until_gone=True)

    def run(self, stored: Sequence[tuple[Resource, Manifest]], timeout: float) -> None:
        deadline = time.monotonic() + timeout
        for kinds in _STAGES:
            refs = [self._delete(kind, live) for kind, live in stored if kind.kind in kinds]
            self.driver.run(refs, timeout, deadline)
        for kind, live in stored:
            if kind.kind not in PLAYBOOKS:
                self._delete(kind, live)

    def _delete(self, kind: Resource, live: Manifest) -> Ref:
        """Only the object that was shown, never a successor of the same name."""
        ref = Ref.of(live)
        options = {"preconditions": {"uid": live["metadata"]["uid"]}, "propagationPolicy": "Background"}
        try:
            self._connection.client.call("DELETE", kind, ref.namespace, ref.name, body=options)
        except ApiError as error:
            if error.code != 404:
                raise StepError(f"deleting {ref}: {error}") from None
        self.deleted.append(ref)
        self._progress(ref, "deleting", "")
        return ref

    def summary(self) -> dict[str, object]:
        """The fields of `smalt delete -o json`."""
        return {
            "changed": bool(self.deleted),
            "deleted": [ref._asdict() for ref in self.deleted],
            **self.driver.summary(),
        }

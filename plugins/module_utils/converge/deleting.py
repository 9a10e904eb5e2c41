"""Deleting resources, and driving their teardown until they are gone."""

import time
from collections.abc import Callable, Sequence

from ..api.resources import Manifest, Resource, resource
from ..engine.overlay import merged
from ..engine.ownership import controller_of
from ..engine.retention import DROP_ANNOTATION
from ..engine.steps import PLAYBOOKS
from ..kube.client import MERGE_PATCH
from ..kube.errors import ApiError, StepError, Unreachable
from .connection import Connection, Ref
from .driving import Driver, Progress, is_passing, timed_out
from .family import projected_by
from .inputs import Wanted
from .passes import Passes
from .remains import Remains
from .site_agreement import require_agreed_site

# What needs a plane, or what a plane projects, goes while the plane can still serve its teardown.
_STAGES = (("CredentialRotation", "KeystoneService", "NeutronMetadataAgent"), ("Neutron", "ControlPlane"))
_POLL_SECONDS = 0.5
_DROP = {"metadata": {"annotations": {DROP_ANNOTATION: "true"}}}
_WITH_DATA = ("ControlPlane", "Neutron")
Stored = list[tuple[Resource, Manifest]]


def to_delete(
    connection: Connection, named: Sequence[Ref], objects: Sequence[Wanted], warn: Callable[[str], None]
) -> Stored:
    """Those that exist. Of the objects only Smalt's own kinds count, so that Secrets and namespaces stay."""
    refs = list(named)
    for wanted in objects:
        if wanted.is_smalts:
            refs.append(wanted.ref)
        else:
            warn(f"{wanted.ref} is not one of Smalt's kinds, and stays")
    stored: Stored = []
    for ref in dict.fromkeys(refs):
        live = connection.read(ref)
        if live is None:
            warn(f"{ref} does not exist")
            # An interrupted run may have left what the plane projected, whose finalizers need passes too.
            absent = {"kind": ref.kind, "metadata": {"namespace": ref.namespace, "name": ref.name}}
            left = (child for child in projected_by(connection, absent) if "deletionTimestamp" in child["metadata"])
            stored += ((resource(child["kind"]), child) for child in left)
            continue
        if (owner := controller_of(live)) and "deletionTimestamp" not in live["metadata"]:
            warn(f"{ref} belongs to {owner['kind']} {owner['name']}, which will create it again if it still wants it")
        stored.append((resource(ref.kind), live))
    return stored


def dropping_data(stored: Stored) -> Stored:
    """As they are once a `Deletion` that drops data has annotated them."""
    return [(kind, merged(live, _DROP) if kind.kind in _WITH_DATA else live) for kind, live in stored]


class Deletion:
    """Its attributes say how far it got, also after an error."""

    def __init__(self, connection: Connection, passes: Passes, progress: Progress, drop_data: bool = False) -> None:
        self._drops_data = drop_data
        self._connection = connection
        self._progress = progress
        self.deleted: list[Ref] = []
        self.driver = Driver(connection, passes, progress, until_gone=True)

    def run(self, stored: Sequence[tuple[Resource, Manifest]], timeout: float, wait: bool = True) -> None:
        """Without `wait`, a stage is awaited only if a later one would take away what its teardown needs."""
        require_agreed_site(self._connection, (live for _, live in stored), self._progress)
        deadline = time.monotonic() + timeout
        remains = Remains(self._connection, (live for kind, live in stored if wait and kind.kind in PLAYBOOKS))
        stages = [[(kind, live) for kind, live in stored if kind.kind in kinds] for kinds in _STAGES]
        for index, stage in enumerate(stages):
            refs = [self._delete(kind, live) for kind, live in stage]
            if wait or any(stages[index + 1 :]):
                self.driver.run(refs, timeout, deadline)
        for kind, live in stored:
            if kind.kind not in PLAYBOOKS:
                self._delete(kind, live)
        self._outwait(remains, timeout, deadline)

    def _outwait(self, remains: Remains, timeout: float, deadline: float) -> None:
        shown: set[tuple[Ref, str]] = set()
        while True:
            try:
                leaving = remains.leaving()
            except (Unreachable, ApiError) as error:
                if not is_passing(error) or time.monotonic() > deadline:
                    raise
            else:
                if not leaving:
                    return
                if time.monotonic() > deadline:
                    raise timed_out(timeout, (f"{ref}: {holder}" for ref, holder in leaving.items()))
                if (first := next(iter(leaving.items()))) not in shown:
                    shown.add(first)
                    self._progress(first[0], "waiting", first[1])
            time.sleep(_POLL_SECONDS)

    def _delete(self, kind: Resource, live: Manifest) -> Ref:
        """Only the object that was shown, never a successor of the same name."""
        ref = Ref.of(live)
        options = {"preconditions": {"uid": live["metadata"]["uid"]}, "propagationPolicy": "Background"}
        try:
            if self._drops_data and kind.kind in _WITH_DATA:
                patch = merged(_DROP, {"metadata": {"uid": live["metadata"]["uid"]}})
                self._connection.client.call("PATCH", kind, *ref[1:], body=patch, content_type=MERGE_PATCH)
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

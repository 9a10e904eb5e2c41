"""Replacing credentials now: all that `smalt rotate` does. It asks through a CredentialRotation, as anyone would."""

import time
from collections.abc import Sequence
from contextlib import suppress

from ..api.controlplane.paths import value_at
from ..api.resources import Manifest, resource
from ..engine.beginning import is_suspended
from ..kube.clock import Clock
from ..kube.conditions import find_condition, is_current_and_true
from ..kube.digests import shortened
from ..kube.errors import ApiError, StepError
from ..kube.progress import progress_of, published
from .connection import Connection, Ref
from .driving import Driver, Progress, timed_out
from .family import PLANE, ROTATION, partners_of
from .passes import Passes

# By kind, the field that changes with the credential.
_IDENTITY = {PLANE: "status.adminApplicationCredential.id", "KeystoneService": "status.account.passwordGeneration"}
_CREDENTIAL_CONDITIONS = ("KORCReady", "AdminCredentialReady")
_REQUEST = resource(ROTATION)
_LABELS = {"smalt/made-by": "rotate"}
_LONGEST_NAME = 253
_PAUSE_SECONDS = 0.5


class Rotation:
    """Its attributes say how far it got, also after an error."""

    def __init__(self, connection: Connection, passes: Passes, progress: Progress) -> None:
        self._connection = connection
        self._driver = Driver(connection, passes, progress)
        # Each owner whose credential was replaced, with the earlier ones that are still valid.
        self.rotated: dict[Ref, list[Manifest]] = {}

    def run(self, owners: Sequence[Ref], grace_days: int | None, timeout: float) -> None:
        """One after the other, so that a failure leaves the rest as they were."""
        for owner in owners:
            self._require_credential(owner)
        deadline = time.monotonic() + timeout
        for owner in dict.fromkeys(owners):
            cr = self._read(owner)
            before, self._driver.tolerated = value_at(cr, _IDENTITY[owner.kind]), self._earlier_stalls(cr)
            request = self._ask(owner, grace_days)
            try:
                self._await_successor(owner, request, before, timeout, deadline)
            finally:
                # The error that brought us here matters more, and the next run removes what is left.
                with suppress(StepError):
                    self._withdraw(request)
                self._driver.resources.pop(request, None)

    def summary(self) -> dict[str, object]:
        """The fields of `smalt rotate -o json`."""
        rotated = [{**owner._asdict(), "superseded": superseded} for owner, superseded in self.rotated.items()]
        return {"rotated": rotated, **self._driver.summary()}

    def _read(self, owner: Ref) -> Manifest:
        if (cr := self._connection.read(owner)) is None:
            raise StepError(f"{owner} does not exist")
        return cr

    def _require_credential(self, owner: Ref) -> None:
        cr = self._read(owner)
        if "deletionTimestamp" in cr["metadata"]:
            raise StepError(f"{owner} is being deleted")
        if is_suspended(cr):
            raise StepError(f"{owner} is suspended; remove its spec.suspend first")
        if owner.kind != PLANE and not value_at(cr, "spec.account"):
            raise StepError(f"{owner} has no spec.account, and so no password")
        if not value_at(cr, _IDENTITY[owner.kind]):
            raise StepError(f"{owner} has no credential to replace at present; `smalt status` says why")

    def _earlier_stalls(self, owner: Manifest) -> set[str]:
        """A plane whose upgrade is held, or that has a failed service, still rotates its credentials."""
        planes = [owner] if owner["kind"] == PLANE else map(self._connection.read, partners_of(self._connection, owner))
        reasons = set()
        for plane in filter(None, planes):
            if (cause := published(plane)) and cause.is_stalled and _has_working_credential(plane):
                reasons.add(cause.reason)
        return reasons

    def _ask(self, owner: Ref, grace_days: int | None) -> Ref:
        spec: Manifest = {"target": "serviceAccountPassword", "keystoneService": owner.name}
        if owner.kind == PLANE:
            spec = {"target": "adminApplicationCredential"}
            spec |= {} if grace_days is None else {"gracePeriodDays": grace_days}
        name = shortened(f"smalt-rotate-{owner.kind.lower()}-{owner.name}", _LONGEST_NAME)
        request = Ref(ROTATION, owner.namespace, name)
        # One that a killed run has left may have been served long ago.
        self._withdraw(request)
        body = {"apiVersion": _REQUEST.api_version, "kind": ROTATION, "metadata": {"name": name, "labels": _LABELS}}
        try:
            self._connection.client.call(
                "POST", _REQUEST, owner.namespace, body=body | {"spec": spec | {"reMint": True}}
            )
        except ApiError as error:
            error.args = (f"creating {request}: {error.cause}",)
            raise
        return request

    def _withdraw(self, request: Ref) -> None:
        stored = self._connection.read(request)
        if stored and _LABELS.items() <= stored["metadata"].get("labels", {}).items():
            options = {"preconditions": {"uid": stored["metadata"]["uid"]}}
            self._connection.client.call("DELETE", _REQUEST, request.namespace, request.name, body=options)

    def _await_successor(self, owner: Ref, request: Ref, before: object, timeout: float, deadline: float) -> None:
        """An owner is Ready until its operator has seen the request, so only its credential tells."""
        while True:
            self._driver.run([request, owner], timeout, deadline)
            cr = self._read(owner)
            if value_at(cr, _IDENTITY[owner.kind]) not in (before, None) and _has_ended(cr):
                self.rotated[owner] = value_at(cr, "status.adminApplicationCredential.superseded") or []
                return
            if time.monotonic() > deadline:
                raise timed_out(timeout, [f"{owner}: its new credential"])
            time.sleep(_PAUSE_SECONDS)


def _has_working_credential(plane: Manifest) -> bool:
    conditions = (find_condition(plane, kind) for kind in _CREDENTIAL_CONDITIONS)
    return all(condition and is_current_and_true(condition, plane) for condition in conditions)


def _has_ended(owner: Manifest) -> bool:
    if (cause := progress_of(owner)) is None:
        return True
    if owner["kind"] != PLANE or not (cause.is_stalled and _has_working_credential(owner)):
        return False
    # The stall hides a revocation that is still awaited.
    ends = (old.get("validUntil") for old in value_at(owner, "status.adminApplicationCredential.superseded") or ())
    return all(end and Clock().seconds_since(end) < 0 for end in ends)

"""The Lease that makes one operator process the only writer, and that tells workstations its settings."""

import logging
import threading
import time
from collections.abc import Callable

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.engine import leases
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import ApiError, StepError

_LOG = logging.getLogger(__name__)
# client-go's defaults, so that Smalt and a Go operator can contend for the same Lease.
LEASE_SECONDS = 15
_RENEW_DEADLINE = 10.0
_RETRY_SECONDS = 2.0
# A standby looks more often, since the time it takes to notice adds to every handover.
_STANDBY_SECONDS = 0.5
# Short enough that a renewal which hangs still ends before another process may take over.
REQUEST_TIMEOUT = 2.0


class Leadership:
    def __init__(
        self, client: Client, namespace: str, name: str, annotations: dict[str, str], on_loss: Callable[[], None]
    ) -> None:
        self._client = client
        self._namespace, self._name = namespace, name
        self._annotations = annotations
        self._on_loss = on_loss
        self._identity = leases.new_identity()
        self._lease: Manifest | None = None
        self._renewed_at = 0.0
        # Another holder's record, and when it expires, counted from its first sighting. Its own clock is not trusted.
        self._rival: tuple[object, float] = (None, 0.0)
        self._last_logged = ""
        self._stopping = threading.Event()
        self.leading = threading.Event()
        self._thread = threading.Thread(target=self._keep_trying, name=f"lease {name}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def release(self) -> None:
        """Call it once no pass is running. The Lease stays, because workstations read the settings there."""
        self._stopping.set()
        self._thread.join()
        if self._lease and self.leading.is_set():
            self.leading.clear()
            try:
                self._store({**self._lease, "spec": {**self._lease["spec"], "holderIdentity": ""}})
            except StepError as error:
                _LOG.warning("The Lease was not released, and will expire: %s", error)

    def _keep_trying(self) -> None:
        while True:
            attempt_began, taken = time.monotonic(), False
            try:
                if self._hold():
                    self._renewed_at = attempt_began
                    self._log(logging.INFO, "This process holds the Lease")
                    self.leading.set()
                else:
                    taken = True
            except StepError as error:
                self._log(logging.WARNING, f"Cannot hold the Lease ({error})")
            overdue = time.monotonic() - self._renewed_at > _RENEW_DEADLINE - _RETRY_SECONDS
            if self.leading.is_set() and (taken or overdue):
                self.leading.clear()
                self._on_loss()
            if self._stopping.wait(min(_STANDBY_SECONDS, self._seconds_to_expiry()) if taken else _RETRY_SECONDS):
                return

    def _hold(self) -> bool:
        if self._lease and self.leading.is_set():
            # The write names the version that it replaces, so a renewal needs no read.
            try:
                return self._take(self._lease)
            except ApiError as error:
                if error.code not in (404, 409):
                    raise
        fresh = {"apiVersion": leases.LEASE.api_version, "kind": leases.LEASE.kind, "metadata": {"name": self._name}}
        return self._take(self._client.get(leases.LEASE, self._name, self._namespace) or fresh)

    def _take(self, lease: Manifest) -> bool:
        spec = lease.get("spec", {})
        if spec.get("holderIdentity") not in (None, "", self._identity) and not self._has_expired(spec):
            self._log(logging.INFO, f"Waiting for {spec['holderIdentity']} to give up the Lease")
            return False
        metadata = lease["metadata"]
        metadata["labels"] = {**metadata.get("labels", {}), **leases.OPERATOR_LABELS}
        metadata["annotations"] = {**metadata.get("annotations", {}), **self._annotations}
        self._store({**lease, "spec": leases.held_by(self._identity, LEASE_SECONDS, spec)})
        return True

    def _has_expired(self, spec: Manifest) -> bool:
        if self._rival[0] != spec:
            self._rival = (spec, time.monotonic() + spec.get("leaseDurationSeconds", LEASE_SECONDS))
        return not self._seconds_to_expiry()

    def _seconds_to_expiry(self) -> float:
        return max(self._rival[1] - time.monotonic(), 0)

    def _store(self, lease: Manifest) -> None:
        exists = "resourceVersion" in lease["metadata"]
        method, name = ("PUT", self._name) if exists else ("POST", "")
        self._lease = self._client.call(method, leases.LEASE, self._namespace, name, body=lease)

    def _log(self, level: int, message: str) -> None:
        if message != self._last_logged:
            _LOG.log(level, "%s: %s/%s", message, self._namespace, self._name)
            self._last_logged = message

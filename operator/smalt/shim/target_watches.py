"""Keeping one set of watches on each registered target cluster, as registrations come, change and go."""

import logging
import queue
import threading
import time
from dataclasses import dataclass

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Read
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.digests import digest
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.targets import (
    REGISTRATION_LABEL,
    ClusterNotFound,
    registration_of,
)
from smalt.shim.watches import ClusterWatches, Watcher

_LOG = logging.getLogger(__name__)
_RETRY_SECONDS = 5


@dataclass(frozen=True)
class _Target:
    watches: ClusterWatches
    # The digest of the Secret that the watches were started from.
    content: str


class TargetWatches:
    def __init__(self, client: Client, namespace: str, watcher: Watcher) -> None:
        self._client = client
        self._namespace = namespace
        self._watcher = watcher
        self._running: dict[str, _Target] = {}
        # The names of the registrations to look at again. Events carry no Secret's data, and must not wait for it.
        self._due: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._known: set[str] = set()
        threading.Thread(target=self._follow, name="target registrations", daemon=True).start()

    def covers(self, read: Read) -> bool:
        target = self._running.get(read["cluster"])
        return target is not None and target.watches.covers(read)

    def saw_secret(self, metadata: Manifest) -> None:
        name, is_labelled = metadata["name"], REGISTRATION_LABEL in (metadata.get("labels") or {})
        if metadata["namespace"] == self._namespace and (is_labelled or name in self._known):
            self._known.add(name)
            self._due.put(name)

    def saw_listing(self) -> None:
        """A listing of Secrets does not show which registrations were deleted before it."""
        for name in list(self._running):
            self._due.put(name)

    def stop(self) -> None:
        self._due.put(None)

    def _follow(self) -> None:
        while name := self._due.get():
            try:
                self._bring_in_line(name, self._client.get(resource("Secret"), name, self._namespace))
            except StepError:
                time.sleep(_RETRY_SECONDS)
                self._due.put(name)
        for target in self._running.values():
            target.watches.thread.stop()

    def _bring_in_line(self, name: str, secret: Manifest | None) -> None:
        metadata = secret["metadata"] if secret else {}
        label, data = metadata.get("labels", {}).get(REGISTRATION_LABEL), secret and secret.get("data")
        content = digest(repr((metadata.get("uid"), data, label, metadata.get("deletionTimestamp"))))
        if target := self._running.get(name):
            if target.content == content:
                return
            self._running.pop(name).watches.thread.stop()
        if label is None:
            return
        try:
            registration = registration_of(name, self._namespace, secret)
        except ClusterNotFound as error:
            _LOG.warning("%s", error)
            return
        watches = ClusterWatches(self._watcher, name, lambda: registration.credentials, registration.namespaces)
        self._running[name] = _Target(watches, content)
        watches.thread.start()

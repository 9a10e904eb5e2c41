"""Keeping one set of watches on each registered target cluster, as registrations come, change and go."""

import logging
import threading
import time
from contextlib import suppress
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
from smalt.shim.wakeups import is_later
from smalt.shim.watches import ClusterWatches, Watcher

_LOG = logging.getLogger(__name__)
_RETRY_SECONDS = 5


@dataclass(frozen=True)
class _Target:
    watches: ClusterWatches
    # Of the Secret that the watches were started from.
    uid: str
    version: str
    content: str


class TargetWatches:
    def __init__(self, client: Client, namespace: str, watcher: Watcher) -> None:
        self._client = client
        self._namespace = namespace
        self._watcher = watcher
        self._lock = threading.Lock()
        self._running: dict[str, _Target] = {}

    def covers(self, read: Read) -> bool:
        target = self._running.get(read["cluster"])
        return target is not None and target.watches.covers(read)

    def saw_secret(self, secret: Manifest, deleted: bool) -> None:
        metadata = secret["metadata"]
        if metadata["namespace"] != self._namespace:
            return
        name, uid, version = metadata["name"], metadata["uid"], metadata["resourceVersion"]
        label = metadata.get("labels", {}).get(REGISTRATION_LABEL)
        content = digest(repr((uid, secret.get("data"), label, metadata.get("deletionTimestamp"), deleted)))
        if target := self._running.get(name):
            is_predecessor = uid != target.uid and is_later(target.version, version)
            if is_predecessor or target.content == content:
                return
            self._end(name, target)
        if deleted or label is None:
            return
        try:
            registration = registration_of(name, self._namespace, secret)
        except ClusterNotFound as error:
            _LOG.warning("%s", error)
            return
        watches = ClusterWatches(self._watcher, name, lambda: registration.credentials, registration.namespaces)
        with self._lock:
            self._running[name] = _Target(watches, uid, version, content)
        watches.thread.start()

    def saw_listing(self) -> None:
        """A listing of Secrets does not show which registrations were deleted before it."""
        for name, target in list(self._running.items()):
            threading.Thread(target=self._end_if_withdrawn, args=(name, target), daemon=True).start()

    def stop(self) -> None:
        for name, target in list(self._running.items()):
            self._end(name, target)

    def _end_if_withdrawn(self, name: str, target: _Target) -> None:
        while self._running.get(name) is target:
            with suppress(StepError):
                if self._client.get(resource("Secret"), name, self._namespace) is None:
                    self._end(name, target)
                return
            time.sleep(_RETRY_SECONDS)

    def _end(self, name: str, target: _Target) -> None:
        with self._lock:
            if self._running.get(name) is target:
                del self._running[name]
        target.watches.thread.stop()

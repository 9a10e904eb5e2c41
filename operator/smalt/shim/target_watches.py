"""Keeping one set of watches on each registered target cluster, as registrations come, change and go."""

import logging

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.digests import digest
from ansible_collections.smalt.openstack.plugins.module_utils.kube.record import Read
from ansible_collections.smalt.openstack.plugins.module_utils.kube.targets import (
    REGISTRATION_LABEL,
    ClusterNotFound,
    registration_of,
)
from smalt.shim.watches import ClusterWatches, Watcher

_LOG = logging.getLogger(__name__)


class TargetWatches:
    def __init__(self, namespace: str, watcher: Watcher) -> None:
        self._namespace = namespace
        self._watcher = watcher
        # Each cluster's watches, with a digest of the registration that they were started from.
        self._running: dict[str, tuple[str, ClusterWatches]] = {}

    def covers(self, read: Read) -> bool:
        running = self._running.get(read["cluster"])
        return running is not None and running[1].covers(read)

    def saw_secret(self, secret: Manifest, deleted: bool) -> None:
        metadata = secret["metadata"]
        if metadata["namespace"] != self._namespace:
            return
        name, label = metadata["name"], metadata.get("labels", {}).get(REGISTRATION_LABEL)
        content = digest(repr((secret.get("data"), label, metadata.get("deletionTimestamp"), deleted)))
        if name in self._running:
            if self._running[name][0] == content:
                return
            self._running.pop(name)[1].thread.stop()
        if deleted or label is None:
            return
        try:
            registration = registration_of(name, self._namespace, secret)
        except ClusterNotFound as error:
            _LOG.warning("%s", error)
            return
        watches = ClusterWatches(self._watcher, name, lambda: registration.credentials, registration.namespaces)
        self._running[name] = content, watches
        watches.thread.start()

    def stop(self) -> None:
        for _, watches in list(self._running.values()):
            watches.thread.stop()

"""Watching a cluster with kopf. Handlers only look: they return nothing, so kopf writes nothing."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import kopf

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.kube.access import is_allowed
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import Credentials
from ansible_collections.smalt.openstack.plugins.module_utils.kube.record import cluster_title
from smalt.shim.kopf_thread import KopfThread

_LOG = logging.getLogger(__name__)
# Listed objects that come this long after the last one belong to a new listing.
_LISTING_GAP_SECONDS = 5


@dataclass(frozen=True)
class Watcher:
    """What to watch on any cluster, and whom to tell."""

    resources: Iterable[Resource]
    # The server ends each watch after this long, so one that outlasts it has stalled and is replaced.
    watch_seconds: int
    # Receives the cluster, the resource, the event's type (None for an object that was listed) and the object.
    on_event: Callable[[str, Resource, str | None, Manifest], None]
    on_new_listing: Callable[[str, Resource], None]

    def thread_for(self, cluster: str, credentials: Callable[[], Credentials], namespaces: Sequence[str]) -> KopfThread:
        listed_at: dict[Resource, float] = {}

        def handler_for(resource: Resource) -> Callable[..., Any]:
            async def handle(event: kopf.RawEvent, **_: Any) -> None:
                if event["type"] is None:
                    now = time.monotonic()
                    if now - listed_at.get(resource, now) > _LISTING_GAP_SECONDS:
                        self.on_new_listing(cluster, resource)
                    listed_at[resource] = now
                self.on_event(cluster, resource, event["type"], dict(event["object"]))

            return handle

        def configure(registry: kopf.OperatorRegistry, settings: kopf.OperatorSettings) -> None:
            # Small pages and short-lived workers keep memory flat in a cluster with many Secrets.
            settings.watching.chunk_size = 200
            settings.queueing.idle_timeout = 0.1
            settings.watching.server_timeout = self.watch_seconds
            settings.watching.client_timeout = self.watch_seconds * 1.25 + 1
            for resource in self._allowed(cluster, Client(credentials), namespaces):
                listed_at.setdefault(resource, time.monotonic())
                selector = (resource.group, resource.version, resource.plural)
                kopf.on.event(*selector, id=resource.qualified_name, registry=registry)(handler_for(resource))

        return KopfThread(f"watches on {cluster_title(cluster)}", credentials, configure, namespaces)

    def _allowed(self, cluster: str, client: Client, namespaces: Sequence[str]) -> list[Resource]:
        """One forbidden kind would end the watches of all the others."""
        resources = list(dict.fromkeys(self.resources))
        allowed = [
            resource
            for resource in resources
            if all(
                is_allowed(client, verb, resource, scope) for scope in namespaces or [""] for verb in ("list", "watch")
            )
        ]
        if forbidden := [resource.qualified_name for resource in resources if resource not in allowed]:
            names = ", ".join(forbidden)
            _LOG.warning(
                "Changes on %s to these kinds are noticed late, as they may not be watched: %s",
                cluster_title(cluster),
                names,
            )
        return allowed

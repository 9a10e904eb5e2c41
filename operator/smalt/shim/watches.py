"""Watching a cluster with kopf. Handlers only look: they return nothing, so kopf writes nothing."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import aiohttp
import kopf

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.parts import WATCHED_WITHOUT_BODIES
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Read, cluster_title
from ansible_collections.smalt.openstack.plugins.module_utils.kube.access import is_allowed
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.conditions import find_condition
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import Credentials
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt.shim.kopf_thread import KopfThread
from smalt.shim.mirror import Mirror

_LOG = logging.getLogger(__name__)
_METADATA_ONLY = "application/json;as=PartialObjectMetadata{};g=meta.k8s.io;v=v1,application/json"


@dataclass(frozen=True)
class Watcher:
    """What to watch on any cluster, and whom to tell."""

    resources: Iterable[Resource]
    # The server ends each watch after this long, so one that outlasts it has stalled and is replaced.
    watch_seconds: int
    # Receives the cluster, the resource, the event's type (None for an object that was listed) and the object.
    on_event: Callable[[str, Resource, str | None, Manifest], None]
    # Called for the first listing too, since passes do not wait for the watches.
    on_listing: Callable[[str, Resource], None]


class ClusterWatches:
    """The watches on one cluster. They start over when a wanted CRD comes or goes.

    kopf can follow CRDs itself, but it asks discovery only once, which may be before a new kind shows there.
    """

    def __init__(
        self,
        watcher: Watcher,
        cluster: str,
        credentials: Callable[[], Credentials],
        namespaces: Sequence[str],
        mirror: Mirror | None = None,
    ) -> None:
        """A mirror is fed from at most one namespace, or else from all."""
        self._mirror = mirror
        self._watcher = watcher
        self._cluster = cluster
        self._credentials = credentials
        self._namespaces = namespaces
        self._wanted = {resource.qualified_name: resource for resource in watcher.resources}
        self._served: set[Resource] = set()
        self._watched: set[str] = set()
        self._collections = {each.path(scope): each for each in self._wanted.values() for scope in ("", *namespaces)}
        name, middlewares = f"watches on {cluster_title(cluster)}", [self._leave_out_bodies, self._note_listing]
        self.thread = KopfThread(name, credentials, self._configure, namespaces, [self._feed_mirror, *middlewares])

    def covers(self, read: Read) -> bool:
        return read["resource"] in self._watched and (not self._namespaces or read["namespace"] in self._namespaces)

    def _configure(self, registry: kopf.OperatorRegistry, settings: kopf.OperatorSettings) -> None:
        settings.scanning.disabled = True
        # Small pages and short-lived workers keep memory flat in a cluster with many Secrets.
        settings.watching.chunk_size = 200
        settings.queueing.idle_timeout = 0.1
        settings.watching.server_timeout = self._watcher.watch_seconds
        settings.watching.client_timeout = self._watcher.watch_seconds * 1.25 + 1
        client = Client(self._credentials)
        self._served = _served(client, self._wanted.values())
        watched = self._allowed(client, self._served)
        self._watched = {resource.qualified_name for resource in watched}
        if forbidden := ", ".join(sorted(resource.qualified_name for resource in self._served - watched)):
            place = cluster_title(self._cluster)
            _LOG.warning(
                "Changes on %s to these kinds are noticed late, as they may not be watched: %s", place, forbidden
            )
        for resource in watched:
            selector = (resource.group, resource.version, resource.plural)
            kopf.on.event(*selector, id=resource.qualified_name, registry=registry)(self._handler_for(resource))
        follows_crds = any(resource.kind == "CustomResourceDefinition" for resource in watched)
        if unwatched := (self._served if follows_crds else {*self._wanted.values()}) - watched:
            self._looking = asyncio.get_running_loop().create_task(self._keep_looking(client, unwatched))

    async def _keep_looking(self, client: Client, unwatched: set[Resource]) -> None:
        """No event tells of a permission that is granted later, or of a new CRD where CRDs may not be watched."""
        while True:
            await asyncio.sleep(self._watcher.watch_seconds / 4)
            with suppress(StepError):
                if await asyncio.to_thread(lambda: self._allowed(client, _served(client, unwatched))):
                    self.thread.restart()

    def _allowed(self, client: Client, resources: set[Resource]) -> set[Resource]:
        """One forbidden kind would end the watches of all the others."""
        checks = [(verb, namespace) for namespace in self._namespaces or [""] for verb in ("list", "watch")]
        return {each for each in resources if all(is_allowed(client, verb, each, scope) for verb, scope in checks)}

    def _handler_for(self, resource: Resource) -> Callable[..., Any]:
        async def handle(event: kopf.RawEvent, **_: Any) -> None:
            seen: Manifest = {**event["object"], "apiVersion": resource.api_version, "kind": resource.kind}
            # First, so that a pass which the event wakes finds it there.
            if self._mirror:
                self._mirror.saw_event(
                    resource, seen, event["type"] == "DELETED", resource.kind not in WATCHED_WITHOUT_BODIES
                )
            self._watcher.on_event(self._cluster, resource, event["type"], seen)
            if resource.kind == "CustomResourceDefinition":
                self._follow_crd(seen, deleted=event["type"] == "DELETED")

        return handle

    async def _leave_out_bodies(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if not any(resource.kind in WATCHED_WITHOUT_BODIES for resource in self._asked_for(request)):
            return await send(request)
        is_listing = "watch" not in request.url.query
        request.headers["Accept"] = _METADATA_ONLY.format("List" if is_listing else "")
        response = await send(request)
        if is_listing and response.ok and (await response.json())["items"] is None:
            # In this form an empty list is null, which would end all of kopf's watches.
            request.headers["Accept"] = "application/json"
            return await send(request)
        return response

    def _asked_for(self, request: aiohttp.ClientRequest) -> list[Resource]:
        """The server's URL may have a path of its own."""
        return [self._collections[path] for path in filter(request.url.path.endswith, self._collections)]

    async def _note_listing(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """kopf's events do not tell where a listing begins, and an empty one has none. Its requests do."""
        response = await send(request)
        if response.ok and not request.url.query.keys() & {"watch", "continue"}:
            for resource in self._asked_for(request):
                self._watcher.on_listing(self._cluster, resource)
        return response

    async def _feed_mirror(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """Only the requests tell when a listing is whole, and whether its watch is open."""
        response, query = await send(request), request.url.query
        for resource in self._asked_for(request):
            if not (self._mirror and response.ok) or resource.kind == "CustomResourceDefinition":
                continue
            if "watch" in query:
                self._mirror.saw_watch(resource, lambda: not response.closed)
            else:
                scope = "".join(self._namespaces)
                self._mirror.saw_page(resource, scope, await response.json(), is_first="continue" not in query)
        return response

    def _follow_crd(self, crd: Manifest, deleted: bool) -> None:
        if resource := self._wanted.get(crd["metadata"]["name"]):
            offered = any(each["name"] == resource.version and each["served"] for each in crd["spec"]["versions"])
            established = (find_condition(crd, "Established") or {}).get("status") == "True"
            if (offered and established and not deleted) != (resource in self._served):
                self.thread.restart()


def _served(client: Client, resources: Iterable[Resource]) -> set[Resource]:
    plurals = cache(client.plurals)
    return {each for each in resources if not each.group or each.plural in plurals(each.api_version)}

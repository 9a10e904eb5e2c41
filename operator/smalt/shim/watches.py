"""Watching a cluster with kopf. Handlers only look: they return nothing, so kopf writes nothing."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import kopf

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from smalt.shim.kopf_thread import Configure

_LOG = logging.getLogger(__name__)
_ACCESS_REVIEW = Resource("authorization.k8s.io/v1", "SelfSubjectAccessReview", "selfsubjectaccessreviews", False)
# The server ends each watch after this long, so one that outlasts it has stalled and is replaced.
WATCH_SECONDS = 240

# Receives the resource, the event's type (None for an object that was listed) and the object.
OnEvent = Callable[[Resource, str | None, Manifest], None]


def is_allowed(client: Client, verb: str, resource: Resource, namespace: str, subresource: str = "") -> bool:
    attributes = {"verb": verb, "group": resource.group, "resource": resource.plural, "subresource": subresource}
    spec = {"resourceAttributes": {**attributes, "namespace": namespace if resource.namespaced else ""}}
    review = {"apiVersion": _ACCESS_REVIEW.api_version, "kind": _ACCESS_REVIEW.kind, "spec": spec}
    return bool(client.call("POST", _ACCESS_REVIEW, body=review)["status"]["allowed"])


def watching(
    client: Client, resources: Iterable[Resource], namespace: str, on_event: OnEvent, watch_seconds: int = WATCH_SECONDS
) -> Configure:
    resources = [resource for resource in dict.fromkeys(resources) if resource.namespaced or not namespace]

    def configure(registry: kopf.OperatorRegistry, settings: kopf.OperatorSettings) -> None:
        # Small pages and short-lived workers keep memory flat in a cluster with many Secrets.
        settings.watching.chunk_size = 200
        settings.queueing.idle_timeout = 0.1
        settings.watching.server_timeout = watch_seconds
        settings.watching.client_timeout = watch_seconds * 1.25
        for resource in resources:
            # One forbidden kind would end the watches of all the others.
            if all(is_allowed(client, verb, resource, namespace) for verb in ("list", "watch")):
                _register(registry, resource, on_event)
            else:
                _LOG.warning("Not allowed to watch %s, so changes to them are noticed late", resource.qualified_name)

    return configure


def _register(registry: kopf.OperatorRegistry, resource: Resource, on_event: OnEvent) -> None:
    async def handle(event: kopf.RawEvent, **_: Any) -> None:
        on_event(resource, event["type"], dict(event["object"]))

    kopf.on.event(resource.group, resource.version, resource.plural, id=resource.qualified_name, registry=registry)(
        handle
    )

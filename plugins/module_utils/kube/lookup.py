"""The reads that admission rules need, straight from the API server and never cached."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..api.admission import LookupFailed
from ..api.resources import Manifest, Resource
from .client import Client
from .errors import StepError


class ClusterLookup:
    """For a webhook, give the client a timeout under the 10 seconds that the API server waits."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None:
        with _as_lookup_failure():
            return self._client.get(resource, name, namespace)

    def list(self, resource: Resource, namespace: str = "") -> list[Manifest]:
        with _as_lookup_failure():
            return self._client.list(resource, namespace)


@contextmanager
def _as_lookup_failure() -> Iterator[None]:
    try:
        yield
    except StepError as error:
        raise LookupFailed(str(error)) from None

"""Reading for a plan. It writes nothing, so one answer serves all its passes, and many can be fetched ahead."""

import json
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import urllib3

from ..api.resources import Manifest, Resource, resource
from ..kube.client import PARALLEL_REQUESTS, Client, Manifests
from ..kube.credentials import load_credentials
from ..kube.errors import ApiError
from .journal import Journal

_SECRET = resource("Secret")
# Where a namespace has more of a kind, most are somebody else's.
_MOST_OF_A_KIND = 200
_LONGEST_ANSWER = 2**20


class SurveyingClient(Client):
    """Keeps what it reads in the plan's journal, and looks there first."""

    def __init__(self, kubeconfig: str, context: str, journal: Journal) -> None:
        super().__init__(lambda: load_credentials(kubeconfig, context))
        self._journal = journal
        self._is_overtaken = False

    def read_ahead(self, kinds: Iterable[Resource], namespaces: Sequence[str], prefixes: tuple[str, ...]) -> None:
        """Of the Secrets, only those whose names have a prefix are fetched. What is refused is asked for when due."""
        places = [(kind, namespace) for kind in kinds for namespace in namespaces]
        with ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            list(pool.map(lambda place: self._survey(*place), places))
            named = ((name, namespace) for namespace in namespaces for name in self._index(_SECRET, namespace) or ())
            list(pool.map(lambda one: self._fetch(*one), (one for one in named if one[0].startswith(prefixes))))

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None:
        index = self._index(resource, namespace)
        return super().get(resource, name, namespace) if index is None or name in index else None

    def list(self, resource: Resource, namespace: str = "", labels: Mapping[str, str] | None = None) -> Manifests:
        if (index := self._index(resource, namespace)) is not None:
            names = (name for name, own in index.items() if (labels or {}).items() <= own.items())
            found = [self._known(resource.path(namespace, name)) for name in names]
            if all(found):
                return [json.loads(one) for one in found]
        return super().list(resource, namespace, labels)

    def request(self, method: str, path: str, *details: Any, **options: Any) -> urllib3.BaseHTTPResponse:
        # With options, it is a probe or asks for another form.
        is_shared = method == "GET" and not options
        if is_shared and (known := self._known(path)):
            return urllib3.HTTPResponse(known, status=200)
        response = super().request(method, path, *details, **options)
        # After a conflict, the caller reads again.
        self._is_overtaken |= response.status == 409
        if is_shared and response.status == 200 and len(response.data) < _LONGEST_ANSWER:
            self._journal.keep_answer(path, response.data)
        return response

    def _known(self, question: str) -> bytes:
        return b"" if self._is_overtaken else self._journal.answer_to(question)

    def _index(self, kind: Resource, namespace: str) -> dict[str, dict[str, str]] | None:
        """The labels of each object that the namespace has, by name. None if that is not known."""
        known = self._known(f"index of {kind.path(namespace)}")
        return json.loads(known) if known else None

    def _survey(self, kind: Resource, namespace: str) -> None:
        with suppress(ApiError):
            if kind == _SECRET:
                found = self.list_metadata(kind, namespace)
            else:
                page = self.call("GET", kind, namespace, query={"limit": str(_MOST_OF_A_KIND)})
                if page["metadata"].get("continue"):
                    return
                found = [{"apiVersion": kind.api_version, "kind": kind.kind, **item} for item in page["items"]]
                for item in found:
                    self._journal.keep_answer(kind.path(namespace, item["metadata"]["name"]), json.dumps(item).encode())
            index = {item["metadata"]["name"]: item["metadata"].get("labels") or {} for item in found}
            self._journal.keep_answer(f"index of {kind.path(namespace)}", json.dumps(index).encode())

    def _fetch(self, secret: str, namespace: str) -> None:
        with suppress(ApiError):
            self.get(_SECRET, secret, namespace)

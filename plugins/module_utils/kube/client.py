"""A thin JSON client for one API server. Objects are plain dicts in both directions."""

import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import quote, urlencode

import urllib3

from ..api.resources import Manifest, Resource
from .credentials import Credentials, load_credentials
from .errors import ApiError, NotServed, Unreachable
from .proxies import pool_through

FIELD_MANAGER = "cobaltcore-operator"
# Longer than the 10 seconds that an admission webhook may take, so that its timeout is the one reported.
REQUEST_TIMEOUT = 15.0
PARALLEL_REQUESTS = 16
_PAGE_SIZE = 500
_THROTTLED_RETRIES = 5

APPLY_PATCH = "application/apply-patch+yaml"
JSON_PATCH = "application/json-patch+json"
MERGE_PATCH = "application/merge-patch+json"
_METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
Manifests = list[Manifest]


def describe(resource: Resource, namespace: str, name: str) -> str:
    """`Secret openstack/neutron-db`, as messages name an object."""
    return f"{resource.kind} {namespace}/{name}" if resource.namespaced and namespace else f"{resource.kind} {name}"


class Client:
    """Safe to share between threads. Credentials load again when they expire or the server stops accepting them."""

    def __init__(self, load: Callable[[], Credentials], timeout: float = REQUEST_TIMEOUT) -> None:
        self._load = load
        self.timeout = timeout
        self._connect()

    @classmethod
    def from_kubeconfig(cls, kubeconfig: str = "", context: str = "", timeout: float = REQUEST_TIMEOUT) -> "Client":
        return cls(lambda: load_credentials(kubeconfig, context), timeout)

    def _connect(self) -> None:
        credentials = self._load()
        tls, options = credentials.tls, dict[str, Any](maxsize=PARALLEL_REQUESTS)
        if credentials.server.startswith("https:"):
            options |= {"ssl_context": tls, "cert_reqs": tls.verify_mode}
            if (credentials.proxy or "").startswith("https:"):
                # Go knows the proxy by the cluster's authority too.
                options["proxy_ssl_context"] = tls
        self._pool, self.credentials = pool_through(credentials.proxy, **options), credentials

    def _current(self) -> Credentials:
        if self.credentials.expires and self.credentials.expires <= time.time():
            self._connect()
        return self.credentials

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None:
        # A spec or a neighbour's status supplies names. One such as `..` or `a/b` would address something else.
        if not name or any(part in (".", "..") or "/" in part or "%" in part for part in (name, namespace)):
            return None
        try:
            return self.call("GET", resource, namespace, name)
        except NotServed:
            raise
        except ApiError as error:
            if error.code == 404:
                return None
            raise

    def list(self, resource: Resource, namespace: str = "", labels: Mapping[str, str] | None = None) -> list[Manifest]:
        query = {"limit": str(_PAGE_SIZE)}
        if labels:
            query["labelSelector"] = ",".join(f"{key}={value}" for key, value in labels.items())
        found: list[Manifest] = []
        while True:
            page = self.call("GET", resource, namespace, query=query)
            found += ({"apiVersion": resource.api_version, "kind": resource.kind, **item} for item in page["items"])
            if not page["metadata"].get("continue"):
                return found
            query["continue"] = page["metadata"]["continue"]

    def list_metadata(self, resource: Resource, namespace: str = "") -> Manifests:
        """The objects without their bodies."""
        return self.list_metadata_up_to(0, resource, namespace) or []

    def list_metadata_up_to(self, limit: int, resource: Resource, namespace: str) -> Manifests | None:
        """None if there are more. A limit of 0 is none."""
        path = resource.path(quote(namespace, safe="")) + (f"?limit={limit}" if limit else "")
        response = self.request("GET", path, accept=_METADATA_ONLY)
        answer = _json_object(response.data) or {}
        if response.status != 200:
            raise self._not_served(resource) if response.status == 404 else _api_error(response, answer)
        return None if answer.get("metadata", {}).get("continue") else answer.get("items") or []

    def plurals(self, api_version: str) -> set[str]:
        return {offered.plural for offered in self.served(api_version)}

    def served(self, api_version: str) -> set[Resource]:
        """The resources that the server offers in a group's version."""
        answer = self._discover(f"/{'apis' if '/' in api_version else 'api'}/{quote(api_version)}")
        return {
            Resource(api_version, offered["kind"], offered["name"], offered["namespaced"])
            for offered in answer.get("resources") or ()
            if "/" not in offered["name"]
        }

    def versions(self, group: str) -> Sequence[str]:
        """Each apiVersion of a group, the preferred one first. The empty group is Kubernetes' core."""
        if not group:
            return ["v1"]
        answer = self._discover(f"/apis/{quote(group, safe='')}")
        return [version["groupVersion"] for version in answer.get("versions") or ()]

    def _discover(self, path: str) -> Manifest:
        response = self.request("GET", path)
        answer = _json_object(response.data) or {}
        if response.status == 404:
            self._require_api_server()
        elif response.status != 200:
            raise _api_error(response, answer)
        return answer

    def call(
        self,
        method: str,
        resource: Resource,
        namespace: str = "",
        name: str = "",
        *,
        subresource: str = "",
        body: object = None,
        content_type: str = "application/json",
        query: Mapping[str, str] | None = None,
    ) -> Manifest:
        path = resource.path(quote(namespace, safe=""), quote(name, safe=":")) + (subresource and f"/{subresource}")
        if method in ("POST", "PUT", "PATCH"):
            query = {"fieldManager": FIELD_MANAGER, **(query or {})}
        response = self.request(method, f"{path}?{urlencode(query)}" if query else path, body, content_type)
        answer = _json_object(response.data)
        if response.status < 300 and answer is not None:
            return answer
        # A missing object or namespace is named in the details. A missing kind is not.
        if response.status == 404 and not ((answer or {}).get("details") or {}).get("name"):
            raise self._not_served(resource)
        raise _api_error(response, answer or {})

    def _not_served(self, resource: Resource) -> NotServed:
        self._require_api_server()
        return NotServed(resource.qualified_name)

    def _require_api_server(self) -> None:
        """A proxy with no route says 404 to everything. Were it believed, every child would count as gone."""
        response = self.request("GET", "/api")
        answer = _json_object(response.data) or {}
        if response.status in (200, 404) and answer.get("kind") != "APIVersions":
            raise Unreachable(f"what answers at {self.credentials.server} with 404 is not a Kubernetes API server")
        if response.status not in (200, 403):
            raise _api_error(response, answer)

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        content_type: str = "application/json",
        timeout: float | None = None,
        accept: str = "application/json",
    ) -> urllib3.BaseHTTPResponse:
        """Send a request and return whatever the server answers.

        One that the server throttled is sent again when it says so, if that is within the timeout.
        """
        timeout = timeout or self.timeout
        deadline = time.monotonic() + timeout
        credentials = self._current()
        response = self._send(method, path, body, content_type, timeout, accept)
        if response.status == 401:
            credentials.renew()
            self._connect()
            response = self._send(method, path, body, content_type, timeout, accept)
        for _ in range(_THROTTLED_RETRIES):
            pause = _retry_after(response)
            if pause is None or (left := round(deadline - time.monotonic() - pause, 1)) <= 0:
                break
            time.sleep(pause)
            response = self._send(method, path, body, content_type, left, accept)
        return response

    def relay(
        self, method: str, path: str, body: object, headers: Mapping[str, str], timeout: float
    ) -> urllib3.BaseHTTPResponse:
        """For the service proxy. It is sent once, since a 401 may be the service's, which counts failed logins."""
        self._current()
        return self._send(method, path, body, "application/json", timeout, "application/json", headers)

    def _send(
        self,
        method: str,
        path: str,
        body: object,
        content_type: str,
        timeout: float,
        accept: str,
        more_headers: Mapping[str, str] | None = None,
    ) -> urllib3.BaseHTTPResponse:
        credentials = self.credentials
        server = credentials.server
        headers = urllib3.HTTPHeaderDict(
            {"Accept": accept, "User-Agent": "smalt", **(more_headers or {}), **credentials.headers}
        )
        for name, value in credentials.impersonation:
            # The API server reads UTF-8, and http.client writes Latin-1.
            headers.add(name, value.encode().decode("latin-1"))
        if body is not None:
            headers["Content-Type"] = content_type
        try:
            return self._pool.request(
                method,
                server + path,
                body=None if body is None else _encode(body),
                headers=headers,
                timeout=urllib3.Timeout(total=timeout),
                retries=False,
            )
        except urllib3.exceptions.NewConnectionError as error:
            raise Unreachable(f"cannot reach the API server at {server}: {error.__cause__ or error}") from None
        except urllib3.exceptions.TimeoutError:
            raise Unreachable(f"the API server at {server} did not answer in {timeout:g}s", timed_out=True) from None
        except urllib3.exceptions.HTTPError as error:
            raise Unreachable(f"cannot talk to the API server at {server}: {error}") from None


# An apply body is parsed as YAML, which has no surrogate escapes and gives these characters a meaning or refuses them.
_YAML_UNSAFE = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF)}


def _encode(body: object) -> bytes:
    text = json.dumps(body, ensure_ascii=False)
    return (text if text.isascii() and "\x7f" not in text else text.translate(_YAML_UNSAFE)).encode(errors="replace")


def _retry_after(response: urllib3.BaseHTTPResponse) -> int | None:
    """Only a 429 promises that nothing was done, so only then is it safe to repeat a write."""
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if response.status == 429 and re.fullmatch(r"[0-9]{1,9}", seconds) else None


def _json_object(data: bytes) -> Manifest | None:
    try:
        parsed = json.loads(data)
    except ValueError:
        return None
    return parsed if isinstance(parsed, dict) else None


def _api_error(response: urllib3.BaseHTTPResponse, status: Manifest) -> ApiError:
    details = status.get("details") or {}
    if response.status == 401:
        return ApiError("the API server does not accept these credentials (Unauthorized)", 401)
    message = status.get("message") or f"HTTP {response.status} {response.data[:200].decode(errors='replace')}"
    causes = tuple(cause.get("reason", "") for cause in details.get("causes") or ())
    return ApiError(" ".join(str(message).split()), response.status, causes)

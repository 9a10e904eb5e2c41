"""A small client that speaks in dicts, for tests and stand-ins."""

import base64
import json
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import urllib3
import yaml
from kubernetes.client.configuration import Configuration
from kubernetes.client.rest import RESTClientObject
from kubernetes.config.kube_config import load_kube_config

from ansible_collections.smalt.openstack.plugins.module_utils.api import resources
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource

from .errors import WaitTimeout
from .kubeconfig import encode

T = TypeVar("T")
Manifests = list[Manifest]
MERGE_PATCH = "application/merge-patch+json"

# Kinds that tests use and Smalt does not.
_MORE = {
    known.kind: known
    for known in (
        Resource("v1", "Endpoints", "endpoints"),
        Resource("v1", "Node", "nodes", namespaced=False),
        Resource("v1", "PersistentVolumeClaim", "persistentvolumeclaims"),
        Resource("v1", "ResourceQuota", "resourcequotas"),
        Resource("apps/v1", "ControllerRevision", "controllerrevisions"),
        Resource("apps/v1", "ReplicaSet", "replicasets"),
        *(
            Resource("admissionregistration.k8s.io/v1", kind, plural, namespaced=False)
            for kind, plural in {
                "MutatingWebhookConfiguration": "mutatingwebhookconfigurations",
                "ValidatingAdmissionPolicy": "validatingadmissionpolicies",
                "ValidatingAdmissionPolicyBinding": "validatingadmissionpolicybindings",
                "ValidatingWebhookConfiguration": "validatingwebhookconfigurations",
            }.items()
        ),
    )
}


def resource(kind: str) -> Resource:
    return _MORE.get(kind) or resources.resource(kind)


def resource_of(manifest: Manifest) -> Resource:
    return _MORE.get(manifest["kind"]) or resources.resource_of(manifest)


def manifest(kind: str, namespace: str, name: str, **fields: Any) -> Manifest:
    """`manifest("ConfigMap", "a", "b", data={...})`; a `metadata` field adds to the name and namespace."""
    known = resource(kind)
    metadata = {"name": name, **({"namespace": namespace} if known.namespaced else {}), **fields.pop("metadata", {})}
    return {"apiVersion": known.api_version, "kind": known.kind, "metadata": metadata, **fields}


def condition(obj: Manifest | None, condition_type: str) -> Manifest:
    """The object's condition of that type, or {}."""
    conditions = ((obj or {}).get("status") or {}).get("conditions") or []
    return next((found for found in conditions if found["type"] == condition_type), {})


def wait_for(
    predicate: Callable[[], T | None], what: str, timeout: float = 30, seen: Callable[[], object] | None = None
) -> T:
    """Return the predicate's first truthy result. On a timeout, `seen()` tells what was there instead."""
    deadline = time.monotonic() + timeout
    pause = 0.01
    while not (result := predicate()):
        if time.monotonic() > deadline:
            raise WaitTimeout(f"Waited {timeout:g} s for {what}. Last seen: {seen() if seen else repr(result)}")
        time.sleep(pause)
        pause = min(pause * 1.3, 0.1)
    return result


class ApiError(Exception):
    def __init__(self, status: int, request: str, body: bytes) -> None:
        try:
            self.message = str(json.loads(body)["message"])
        except (ValueError, KeyError, TypeError):
            self.message = body.decode(errors="replace")
        self.status = status
        super().__init__(f"{request}: {status} {self.message}")


class Api:
    """Objects are addressed as (kind, namespace, name), with namespace "" for a cluster-scoped kind."""

    wait_for = staticmethod(wait_for)

    def __init__(self, kubeconfig: Path, field_manager: str = "sandbox") -> None:
        settings = Configuration()
        load_kube_config(str(kubeconfig), client_configuration=settings, temp_file_path=str(kubeconfig.parent))
        settings.proxy = None
        settings.connection_pool_maxsize = 64
        self._server = settings.host
        tokens: dict[str, Any] = dict(settings.auth_settings())
        self._headers = {entry["key"]: entry["value"] for entry in tokens.values()}
        self._headers["User-Agent"] = field_manager
        self._pool: urllib3.PoolManager = RESTClientObject(settings).pool_manager
        self._field_manager = field_manager

    def close(self) -> None:
        self._pool.clear()

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        query: Mapping[str, object] | None = None,
        content_type: str = "application/json",
        headers: Mapping[str, str] | None = None,
        timeout: float | None = 60,
        stream: bool = False,
    ) -> urllib3.BaseHTTPResponse:
        """Send any request, and return the response whatever its status."""
        parameters = urlencode({key: value for key, value in (query or {}).items() if value})
        return self._pool.request(
            method,
            self._server + path + (f"?{parameters}" if parameters else ""),
            body=body if isinstance(body, bytes | None) else json.dumps(body),
            headers={**self._headers, "Content-Type": content_type, **(headers or {})},
            timeout=timeout,
            retries=False,
            preload_content=not stream,
        )

    def request(self, method: str, path: str, body: object = None, **options: Any) -> Manifest:
        response = self.send(method, path, body, **options)
        # The API server asks for patience while the cache of a new CRD fills.
        for _ in range(100):
            if response.status != 429 or b"storage is (re)initializing" not in response.data:
                break
            time.sleep(0.05)
            response = self.send(method, path, body, **options)
        if response.status >= 400:
            raise ApiError(response.status, f"{method} {path}", response.data)
        answer: Manifest = response.json()
        return answer

    def request_if_present(self, method: str, path: str, body: object = None, **options: Any) -> Manifest | None:
        try:
            return self.request(method, path, body, **options)
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    def get(self, kind: str, namespace: str, name: str) -> Manifest | None:
        return self.request_if_present("GET", resource(kind).path(namespace, name))

    def list(self, kind: str, namespace: str = "", *, labels: str = "", fields: str = "") -> Manifests:
        known = resource(kind)
        found = self.request("GET", known.path(namespace), query={"labelSelector": labels, "fieldSelector": fields})
        return [{"apiVersion": known.api_version, "kind": known.kind, **item} for item in found["items"]]

    def create(self, obj: Manifest, *, dry_run: bool = False) -> Manifest:
        path = resource_of(obj).path(obj["metadata"].get("namespace", ""))
        return self.request("POST", path, obj, query={"dryRun": dry_run and "All"})

    def apply(self, obj: Manifest, *, field_manager: str = "", dry_run: bool = False) -> Manifest:
        """Forced server-side apply."""
        query = {"fieldManager": field_manager or self._field_manager, "force": "true", "dryRun": dry_run and "All"}
        return self.request("PATCH", path_of(obj), obj, query=query, content_type="application/apply-patch+yaml")

    def replace(self, obj: Manifest) -> Manifest:
        return self.request("PUT", path_of(obj), obj)

    def patch(self, kind: str, namespace: str, name: str, patch: Manifest | Manifests) -> Manifest:
        """A dict is a JSON merge patch, and a list is a JSON patch."""
        content_type = MERGE_PATCH if isinstance(patch, dict) else "application/json-patch+json"
        return self.request("PATCH", resource(kind).path(namespace, name), patch, content_type=content_type)

    def patch_status(self, kind: str, namespace: str, name: str, status: Manifest) -> Manifest:
        """Merge `status` into the object's status."""
        return self.patch(kind, namespace, f"{name}/status", {"status": status})

    def delete(self, kind: str, namespace: str, name: str, *, propagation: str = "Background") -> bool:
        """Ask for deletion, and tell whether the object was there."""
        path = resource(kind).path(namespace, name)
        return self.request_if_present("DELETE", path, {"propagationPolicy": propagation}) is not None

    def secret(self, namespace: str, name: str) -> dict[str, str] | None:
        """A Secret's decoded data."""
        found = self.get("Secret", namespace, name)
        return None if found is None else secret_data(found)

    def put_secret(self, namespace: str, name: str, data: Mapping[str, str], **fields: Any) -> Manifest:
        """Create or update a Secret from plain text."""
        encoded = {key: encode(value) for key, value in data.items()}
        return self.apply(manifest("Secret", namespace, name, data=encoded, **fields))

    def wait_for_object(
        self,
        kind: str,
        namespace: str,
        name: str,
        predicate: Callable[[Manifest], object] = bool,
        what: str = "exist as expected",
        timeout: float = 30,
    ) -> Manifest:
        """Wait until the object exists and satisfies the predicate. A field that is not there yet counts as no."""

        def matching() -> Manifest | None:
            found = self.get(kind, namespace, name)
            try:
                return found if found and predicate(found) else None
            except LookupError:
                return None

        return wait_for(
            matching, f"{kind} {namespace}/{name} to {what}", timeout, lambda: self._describe(kind, namespace, name)
        )

    def wait_for_condition(
        self,
        kind: str,
        namespace: str,
        name: str,
        condition_type: str = "Ready",
        status: str = "True",
        *,
        reason: str = "",
        timeout: float = 30,
    ) -> Manifest:
        """Wait for a condition that is not of an older generation, and return the object."""

        def holds(obj: Manifest) -> bool:
            found, generation = condition(obj, condition_type), obj["metadata"].get("generation")
            current = found.get("observedGeneration", generation) == generation
            return bool(current and found["status"] == status and reason in ("", found.get("reason")))

        return self.wait_for_object(kind, namespace, name, holds, f"have {condition_type}={status} {reason}", timeout)

    def wait_until_gone(self, kind: str, namespace: str, name: str, timeout: float = 30) -> None:
        wait_for(
            lambda: self.get(kind, namespace, name) is None,
            f"{kind} {namespace}/{name} to go",
            timeout,
            lambda: self._describe(kind, namespace, name),
        )

    def _describe(self, kind: str, namespace: str, name: str) -> str:
        found = self.get(kind, namespace, name)
        if found is None:
            return "no such object"
        metadata = {key: found["metadata"].get(key) for key in ("generation", "finalizers", "deletionTimestamp")}
        return "\n" + yaml.safe_dump({"metadata": metadata, "status": found.get("status")})


def path_of(obj: Manifest) -> str:
    return resource_of(obj).path(obj["metadata"].get("namespace", ""), obj["metadata"]["name"])


def secret_data(secret: Manifest) -> dict[str, str]:
    data = secret.get("data") or {}
    return {key: base64.b64decode(value).decode(errors="surrogateescape") for key, value in data.items()}

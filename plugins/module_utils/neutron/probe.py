"""One GET of a Service's root, from inside the cluster or through the API server's service proxy."""

import json
import socket
from dataclasses import dataclass

import urllib3

from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster
from ..kube.client import describe
from ..kube.errors import Unreachable, Wait
from ..kube.intervals import HEALTH_CHECK

_TIMEOUT = 10.0
_CACHE_SECONDS = 30
_EXCERPT_BYTES = 256
_SERVICE = resource("Service")
_NETWORK_POLICY = resource("NetworkPolicy")


@dataclass(frozen=True)
class _Answer:
    status: int
    body: bytes


def probe(cluster: Cluster, url: str, service: str, port: int, noun: str) -> None:
    """Returns if the API is healthy, and raises Wait otherwise. A success is reused for a short while."""
    run = cluster.run
    run.note_unwatchable()
    subject = f"{run.cr['metadata']['uid']} {url}"
    cached = run.state.memo.pop("probe", {})
    if (
        cached.get("subject") == subject
        and run.holds(run.step.condition)
        and run.clock.seconds_since(cached["at"]) < _CACHE_SECONDS
    ):
        run.state.memo["probe"] = cached
        return
    if run.check_mode and any(new and new["kind"] in ("Deployment", "Service") for new in run.planned.values()):
        # What would answer does not run yet.
        return
    proxied = cluster.is_remote or not cluster.client.credentials.in_cluster
    # Read first, so that a cluster which already gave no answer in this pass does not cost a second timeout.
    hint = _policy_hint(cluster, service) if proxied else ""
    try:
        answer = _through_proxy(cluster, service, port) if proxied else _directly(url)
    except Wait as failure:
        raise Wait(failure.reason, f"{failure}{hint}", HEALTH_CHECK) from None
    if run.check_mode and proxied and answer.status == 403:
        run.warnings.append(f"This user may not get services/proxy, so the {noun} was not probed.")
    elif not 200 <= answer.status < 300:
        excerpt = " ".join(answer.body[:_EXCERPT_BYTES].decode(errors="ignore").splitlines()).strip()
        raise Wait("APIUnhealthy", f"{noun} returned HTTP {answer.status}" + (excerpt and f": {excerpt}"), HEALTH_CHECK)
    run.state.memo["probe"] = {"subject": subject, "at": run.clock.precise_timestamp()}


def _directly(url: str) -> _Answer:
    try:
        with urllib3.PoolManager() as pool:
            response = pool.request(
                "GET", url, timeout=urllib3.Timeout(total=_TIMEOUT), retries=False, preload_content=False
            )
            return _Answer(response.status, response.read(_EXCERPT_BYTES))
    except urllib3.exceptions.HTTPError as error:
        cause = error.__cause__ or error
        if isinstance(cause, socket.gaierror):
            raise Wait("EndpointNotReady", "endpoint not resolvable", HEALTH_CHECK) from None
        raise _failure(str(cause), timed_out=isinstance(cause, TimeoutError)) from None


def _through_proxy(cluster: Cluster, service: str, port: int) -> _Answer:
    path = _SERVICE.path(cluster.run.namespace, f"http:{service}:{port}") + "/proxy/"
    try:
        response = cluster.client.request("GET", path, timeout=_TIMEOUT)
    except Unreachable as error:
        raise _failure(str(error), error.timed_out) from None
    # The proxy reports its own failure to connect as a 503, which did not come from the service.
    if response.status == 503 and b"error trying to reach service" in response.data:
        message = (
            response.json().get("message", "")
            if response.data.startswith(b"{")
            else response.data.decode(errors="ignore")
        )
        raise _failure(message, timed_out="i/o timeout" in message)
    if response.status in (404, 503) and (said := _own_status(response.data)):
        subject = describe(_SERVICE, cluster.run.namespace, service)
        if response.status == 404 and (said.get("details") or {}).get("kind") == _SERVICE.plural:
            raise Wait("EndpointNotReady", f"{subject} does not exist", HEALTH_CHECK)
        raise Wait("EndpointNotReady", f"{subject} leads to no pod: {said.get('message')}", HEALTH_CHECK)
    if response.status == 403 and not cluster.run.check_mode and (said := _own_status(response.data)):
        raise _failure(f"the API server's service proxy said: {said.get('message')}", timed_out=False)
    return _Answer(response.status, response.data)


def _own_status(body: bytes) -> Manifest:
    """The answer if it is the API server's, and so did not come from the service."""
    try:
        answer = json.loads(body)
    except (RecursionError, ValueError):
        return {}
    return answer if isinstance(answer, dict) and answer.get("kind") == "Status" else {}


def _failure(cause: str, timed_out: bool) -> Wait:
    if timed_out:
        return Wait("HealthCheckTimeout", "health check timed out", HEALTH_CHECK)
    if "connection refused" in cause.lower():
        return Wait("ConnectionFailed", f"connection failed: {cause}", HEALTH_CHECK)
    return Wait("HealthCheckFailed", f"health check failed: {cause}", HEALTH_CHECK)


def _policy_hint(cluster: Cluster, service: str) -> str:
    if cluster.get(_NETWORK_POLICY, service) is None:
        return ""
    return f" (the probe goes through the API server's service proxy, which NetworkPolicy {service} may be blocking)"

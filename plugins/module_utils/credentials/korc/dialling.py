"""One request to a Keystone: directly, or through the API server where only the cluster can resolve its name."""

import json
import re
import ssl
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import urllib3
from requests.utils import get_environ_proxies, select_proxy

from ...api.resources import Manifest, resource
from ...engine.cluster import Cluster
from ...kube.errors import Unreachable
from ...kube.proxies import pool_through

_TIMEOUT = 10.0
_SERVICE_URL = re.compile(r"https?://([a-z0-9-]+)\.([a-z0-9-]+)\.svc(?:\.cluster\.local)?\.?(?::\d+)?(?:/.*)?")


class NoAnswer(Exception):
    """The request did not reach Keystone, or its answer did not come back."""


class Answer(NamedTuple):
    status: int
    # Empty unless it is a JSON object.
    body: Manifest
    token: str


class Service(NamedTuple):
    name: str
    namespace: str


def service_behind(url: str) -> Service | None:
    found = _SERVICE_URL.fullmatch(url)
    return Service(*found.groups()) if found else None


def send(
    cluster: Cluster, url: str, body: Manifest | None, headers: Mapping[str, str], ca_bundle: bytes = b""
) -> Answer:
    """A POST if there is a body, or else a GET. No redirect is followed, since it would take the login along."""
    method = "GET" if body is None else "POST"
    try:
        target = urllib3.util.parse_url(url)
        service = service_behind(url)
        if service and not cluster.client.credentials.in_cluster:
            port = target.port or (443 if target.scheme == "https" else 80)
            path = resource("Service").path(service.namespace, f"{target.scheme}:{service.name}:{port}")
            return _relayed(cluster.client.relay(method, f"{path}/proxy{target.request_uri}", body, headers, _TIMEOUT))
        tls = _trusting(ca_bundle) if target.scheme == "https" else None
        proxy = None if service else select_proxy(url, get_environ_proxies(url))
        with pool_through(proxy, ssl_context=tls) as pool:
            timeout = urllib3.Timeout(total=_TIMEOUT)
            return _read(pool.request(method, url, json=body, headers=headers, timeout=timeout, retries=False))
    except (Unreachable, urllib3.exceptions.HTTPError) as error:
        raise NoAnswer(str(error.__cause__ or error.args[-1])) from None


@cache
def _trusting(ca_bundle: bytes) -> ssl.SSLContext:
    """Without a bundle this loads the system's authorities, which takes longer than a request."""
    try:
        return ssl.create_default_context(cadata=ca_bundle.decode("ascii", "ignore") or None)
    except ssl.SSLError:
        raise NoAnswer("the CA bundle holds no PEM certificate") from None


def _relayed(response: urllib3.BaseHTTPResponse) -> Answer:
    answer = _read(response)
    if answer.body.get("kind") == "Status":
        raise NoAnswer(f"the API server's service proxy said: {answer.body.get('message')}")
    return answer


def _read(response: urllib3.BaseHTTPResponse) -> Answer:
    try:
        body = json.loads(response.data)
    except ValueError:
        body = {}
    return Answer(response.status, body if isinstance(body, dict) else {}, response.headers.get("X-Subject-Token", ""))

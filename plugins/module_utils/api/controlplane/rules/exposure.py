"""Rules for gateways and public endpoints."""

from collections.abc import Iterator
from itertools import combinations
from urllib.parse import urlsplit

from ...admission import Review
from ...resources import Manifest
from ...rules.networking import check_gateway
from ...rules.text import has_line_break
from ...urls import url_problem
from ..paths import block_at, value_at
from ..plane import Plane, service_path

_NOVA_SIDE_GATEWAYS = ("metadataGateway", "consoleProxy.gateway")


def check_exposure(review: Review, plane: Plane) -> None:
    for service, block in plane.services.items():
        for path, gateway in _gateways(plane, service):
            _check_gateway(review, path, gateway)
        # Keystone's is a whole URL, and may name a proxy in front of the gateway.
        if service != "keystone" and block.get("publicEndpoint"):
            _check_origin(review, service_path(service, "publicEndpoint"), block)
    _check_nova_gateways(review, plane)


def check_keystone_is_published(review: Review, plane: Plane, why: str) -> None:
    if not plane.is_published("keystone"):
        message = f"keystone needs a publicEndpoint or a gateway, since {why}"
        review.refuse(service_path("keystone", "publicEndpoint"), message, "Required")


def check_keystone_is_encrypted(review: Review, plane: Plane, why: str) -> None:
    if plane.service("keystone").get("publicEndpoint", "").startswith("http://"):
        message = f"must use https, since {why} and passwords would cross the network in the clear"
        review.refuse(service_path("keystone", "publicEndpoint"), message)


def _gateways(plane: Plane, service: str) -> Iterator[tuple[str, Manifest]]:
    for field in ("gateway", *(_NOVA_SIDE_GATEWAYS if service == "nova" else ())):
        if gateway := block_at(plane.service(service), field):
            yield service_path(service, field), gateway


def _check_gateway(review: Review, path: str, gateway: Manifest) -> None:
    check_gateway(review, path, gateway)
    hostname = gateway.get("hostname", "")
    if hostname.startswith("*.") or has_line_break(hostname):
        review.refuse(f"{path}.hostname", "hostname must name one host, since public URLs are derived from it")


def _check_origin(review: Review, path: str, service: Manifest) -> None:
    endpoint = service["publicEndpoint"]
    if problem := url_problem(endpoint):
        review.refuse(path, problem)
        return
    url = urlsplit(endpoint)
    if url.path not in ("", "/") or "?" in endpoint or "#" in endpoint:
        review.refuse(path, "must have no path, query or fragment: the service's own path is appended to it")
    if url.scheme == "http":
        review.warn(path, "with http, tokens and passwords travel in the clear")
    if hostname := value_at(service, "gateway.hostname"):
        if url.scheme != "https":
            review.refuse(path, "must use https when gateway is set, since the Gateway terminates TLS")
        if url.hostname != hostname.lower():
            review.refuse(path, f'its host must be gateway.hostname, "{hostname}"')


def _check_nova_gateways(review: Review, plane: Plane) -> None:
    for field in _NOVA_SIDE_GATEWAYS:
        if block_at(plane.service("nova"), field).get("path", "") not in ("", "/"):
            review.refuse(service_path("nova", f"{field}.path"), 'path must be empty or "/": clients use no prefix')
    namespace = plane.namespace_of("nova")
    for (first_path, first), (path, second) in combinations(_gateways(plane, "nova"), 2):
        sections = {value_at(gateway, "parentRef.sectionName") or "" for gateway in (first, second)}
        if _route(first, namespace) == _route(second, namespace) and (len(sections) == 1 or "" in sections):
            review.refuse(f"{path}.hostname", f"{first_path} already has this hostname on the same listener")


def _route(gateway: Manifest, namespace: str) -> tuple[object, ...]:
    parent = block_at(gateway, "parentRef")
    return gateway.get("hostname"), parent.get("name"), parent.get("namespace") or namespace

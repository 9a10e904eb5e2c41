"""Refuses what would make a NetworkPolicy or an HTTPRoute that the API server does not take."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from ..admission import Review
from ..resources import Manifest
from .labels import check_annotations, check_namespace_name, check_object_name, check_selectors, is_subdomain
from .text import has_line_break

_PEER_SELECTORS = ("namespaceSelector", "podSelector")
_PORT_NAME = r"(?=.*[a-z])(?=.{1,15}\Z)[a-z0-9]+(-[a-z0-9]+)*"
_PATH_CHARACTERS = r"([-A-Za-z0-9/._~!$&'()*+,;=:@]|%[0-9a-fA-F]{2}){1,1024}"
_AMBIGUOUS_PATH = r"//|/\.\.?(/|\Z)|%2[fF]"


def check_gateway(review: Review, path: str, gateway: Manifest) -> None:
    hostname, parent = gateway.get("hostname", ""), gateway.get("parentRef", {})
    # A line break has a rule of its own.
    if hostname and not has_line_break(hostname) and not is_subdomain(re.sub(r"^\*\.", "x.", hostname)):
        review.refuse(f"{path}.hostname", "hostname must be a lowercase DNS name, without a scheme, a port or a path")
    for name in ("name", "sectionName"):
        if parent.get(name):
            check_object_name(review, f"{path}.parentRef.{name}", parent[name])
    if parent.get("namespace"):
        check_namespace_name(review, f"{path}.parentRef.namespace", parent["namespace"])
    prefix = "/" + gateway.get("path", "").removeprefix("/")
    if not re.fullmatch(_PATH_CHARACTERS, prefix) or re.search(_AMBIGUOUS_PATH, prefix):
        review.refuse(f"{path}.path", "path must be a plain URL path, without a query or an empty, '.' or '..' segment")
    check_annotations(review, f"{path}.annotations", gateway.get("annotations", {}))


def check_network_policy(review: Review, path: str, policy: Manifest) -> None:
    for index, source in enumerate(policy.get("ingress", [])):
        check_selectors(review, f"{path}.ingress[{index}]", source, *_PEER_SELECTORS)
    for index, rule in enumerate(policy.get("additionalEgress", [])):
        for position, port in enumerate(rule.get("ports", [])):
            _check_port(review, f"{path}.additionalEgress[{index}].ports[{position}]", port)
        for position, peer in enumerate(rule.get("to", [])):
            _check_peer(review, f"{path}.additionalEgress[{index}].to[{position}]", peer)


def _check_port(review: Review, path: str, entry: Manifest) -> None:
    port = entry.get("port")
    if port is not None and not (1 <= port <= 65535 if isinstance(port, int) else re.fullmatch(_PORT_NAME, port)):
        review.refuse(f"{path}.port", "port must be a number between 1 and 65535, without quotes, or a port's name")
    if "endPort" in entry and not (isinstance(port, int) and port <= entry["endPort"]):
        review.refuse(f"{path}.endPort", "endPort needs a numeric port that is not above it")


def _check_peer(review: Review, path: str, peer: Manifest) -> None:
    check_selectors(review, path, peer, *_PEER_SELECTORS)
    if ("ipBlock" in peer) == any(name in peer for name in _PEER_SELECTORS):
        review.refuse(path, "a peer must have either an ipBlock or selectors")
    if "cidr" not in peer.get("ipBlock", {}):
        return
    whole = _network(review, f"{path}.ipBlock.cidr", peer["ipBlock"]["cidr"])
    for index, text in enumerate(peer["ipBlock"].get("except", [])):
        here = f"{path}.ipBlock.except[{index}]"
        part = _network(review, here, text)
        if whole and part and not (part.network_address in whole and part.prefixlen > whole.prefixlen):
            review.refuse(here, f"{part} must be a strict subset of {whole}")


def _network(review: Review, path: str, text: str) -> IPv4Network | IPv6Network | None:
    try:
        if re.fullmatch(r"[0-9a-fA-F:.]+/[0-9]+", text):
            return ip_network(text, strict=False)
    except ValueError:
        pass
    review.refuse(path, f'"{text}" is not a CIDR such as 10.0.0.0/8')
    return None

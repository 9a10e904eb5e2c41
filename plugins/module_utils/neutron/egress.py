"""The ports that a Neutron's pods must be allowed to dial."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from ..api.ports import port_number
from ..api.resources import Manifest
from ..credentials.database_url import DEFAULT_PORT

_MEMCACHED_PORT = 11211


def cache_servers(cache: Manifest) -> list[str]:
    """Each Memcached server as `host:port`."""
    return [f"{cache['clusterRef']['name']}:{_MEMCACHED_PORT}"] if "clusterRef" in cache else cache.get("servers", [])


def egress_rules(spec: Manifest, ovn_ports: Sequence[int], broker_ports: Sequence[int]) -> list[Manifest]:
    """The egress rules of a Neutron's NetworkPolicy.

    Ports only: each peer may be in another namespace or outside the cluster, so there is no selector to write.
    """
    keystone = spec["keystoneEndpoint"]
    tcp_ports = (
        [spec["database"].get("port") or DEFAULT_PORT],
        [_port_of(urlsplit(keystone).netloc, 80 if keystone.startswith("http:") else 443)],
        list(dict.fromkeys(_port_of(server, _MEMCACHED_PORT) for server in cache_servers(spec["cache"]))),
        ovn_ports,
        broker_ports,
    )
    return [
        {"ports": [{"protocol": protocol, "port": 53} for protocol in ("UDP", "TCP")]},
        *({"ports": [{"protocol": "TCP", "port": port} for port in ports]} for ports in tcp_ports if ports),
    ]


def _port_of(address: str, default: int) -> int:
    host, colon, port = address.rpartition(":")
    bare_ipv6 = ":" in host.rpartition("@")[2] and not host.endswith("]")
    return (port_number(port) or default) if colon and not bare_ipv6 else default

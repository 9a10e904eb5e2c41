"""The ports that a Neutron's pods must be allowed to dial."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from ..api.ports import port_number
from ..api.resources import Manifest
from ..credentials.database_url import DEFAULT_PORT, url_host

_MEMCACHED_PORT = 11211


def cache_servers(cache: Manifest, families: Sequence[str] | None = None) -> list[str]:
    """Each Memcached server as python-memcached reads it.

    That takes IPv4 unless a server begins with `inet6:`. `families` are those of a managed Memcached's Service.
    """
    if "clusterRef" in cache:
        name = cache["clusterRef"]["name"]
        return [f"inet6:[{name}]:{_MEMCACHED_PORT}" if families == ["IPv6"] else f"{name}:{_MEMCACHED_PORT}"]
    # One entry may hold several.
    servers = filter(None, map(str.strip, ",".join(cache.get("servers", [])).split(",")))
    return [f"inet6:{server}" if server[:1] == "[" else server for server in map(url_host, servers)]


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

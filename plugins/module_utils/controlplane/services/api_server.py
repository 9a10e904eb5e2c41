"""How a pod behind a NetworkPolicy reaches the API server of its own cluster."""

import ipaddress

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest, resource
from ...credentials.database_url import url_host
from ...engine.cluster import Cluster
from ...kube.errors import StepError


def api_server_access(cluster: Cluster) -> Manifest:
    """The Service's URL, and the addresses behind it, which are what an egress rule sees."""
    endpoints = cluster.get(resource("EndpointSlice"), "kubernetes", "default") or {}
    addresses = sorted({address for entry in endpoints.get("endpoints") or () for address in entry["addresses"]})
    port = _first_port(endpoints.get("ports"))
    if not (addresses and port):
        raise StepError("EndpointSlice default/kubernetes gives no address and port of the API server")
    service = cluster.get(resource("Service"), "kubernetes", "default")
    host, service_port = value_at(service, "spec.clusterIP"), _first_port(value_at(service, "spec.ports"))
    if host in (None, "", "None") or not service_port:
        raise StepError("Service default/kubernetes gives no cluster IP and port of the API server")
    return {
        "url": f"https://{url_host(host)}:{service_port}",
        "addresses": addresses,
        "egress_rules": [
            {"to": [{"ipBlock": {"cidr": _single_host(address)}}], "ports": [{"protocol": "TCP", "port": port}]}
            for address in addresses
        ],
    }


def _first_port(ports: list[Manifest] | None) -> int | None:
    return next((entry["port"] for entry in ports or () if entry.get("port")), None)


def _single_host(address: str) -> str:
    try:
        return str(ipaddress.ip_network(address))
    except ValueError:
        raise StepError(f'EndpointSlice default/kubernetes lists "{address}", which is no IP address') from None

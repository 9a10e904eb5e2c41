"""The API server's way into the pod network.

Whatever it would dial in the cluster arrives here as `CONNECT <pod IP>:<port>`. Pod addresses are made up, so
nothing is ever dialled: a route serves the connection in this process, or it is refused.
"""

import socket
import socketserver
from collections.abc import Callable
from pathlib import Path

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .servers import Background

Serve = Callable[[socket.socket], object]
# Given an address and a port, returns what serves there, if anything.
Route = Callable[[str, int], Serve | None]


class _Tunnel(socketserver.StreamRequestHandler):
    server: "Egress"

    def handle(self) -> None:
        words = self.rfile.readline().decode().split()
        while self.rfile.readline().strip():
            pass
        if len(words) != 3 or words[0] != "CONNECT":
            return
        host, _, port = words[1].rpartition(":")
        for route in self.server.routes:
            if serve := route(host, int(port)):
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                serve(self.request)
                return
        self.wfile.write(b"HTTP/1.1 502 connection refused\r\nContent-Length: 0\r\n\r\n")


class Egress(Background):
    address_family = socket.AF_UNIX

    def __init__(self, path: Path) -> None:
        self.routes: list[Route] = []
        super().__init__(str(path), _Tunnel)

    def configuration(self) -> Manifest:
        connection = {"proxyProtocol": "HTTPConnect", "transport": {"uds": {"udsName": self.server_address}}}
        return {
            "apiVersion": "apiserver.k8s.io/v1beta1",
            "kind": "EgressSelectorConfiguration",
            "egressSelections": [{"name": "cluster", "connection": connection}],
        }

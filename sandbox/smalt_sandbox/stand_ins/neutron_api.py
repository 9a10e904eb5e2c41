"""The Neutron API's version document, served to the API server's service proxy."""

import json
import socket
from collections import Counter
from http.server import BaseHTTPRequestHandler
from typing import Any

from ..egress import Egress, Serve
from .engine import Engine
from .node import Node
from .rules import Rule

KIND = "NeutronAPI"
_PORT = 9696
_VERSIONS = json.dumps({"versions": [{"id": "v2.0", "status": "CURRENT", "links": []}]})


class NeutronApi:
    def __init__(self, engine: Engine, node: Node, egress: Egress) -> None:
        self._engine = engine
        self._node = node
        self._egress = egress
        # How many requests each namespace has had.
        self.requests: Counter[str] = Counter()
        egress.routes.append(self._route)

    def _rule(self, namespace: str, pod: str) -> Rule | None:
        # A pod is named <Deployment>-<hash>-<suffix>, and the API's Deployment like its Neutron.
        name = pod.rsplit("-", 2)[0]
        return self._engine.rule_for({"metadata": {"namespace": namespace, "name": name}}, [(KIND, name)])

    def _route(self, address: str, port: int) -> Serve | None:
        pod = self._node.pods.get(address)
        if not pod or port != _PORT:
            return None
        rule = self._rule(*pod)
        if rule and rule.mode == "stop":
            return None
        return lambda connection: self._serve(connection, *pod)

    def _serve(self, connection: socket.socket, namespace: str, pod: str) -> None:
        self.requests[namespace] += 1
        while (rule := self._rule(namespace, pod)) and rule.mode == "hold":
            if self._egress.stopping.wait(0.05):
                return
        code, body = (rule.code, rule.message) if rule else (200, _VERSIONS)

        # HTTP/1.0: the connection closes, so the next request meets the rules again.
        class Answer(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(code)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body.encode())))
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_: Any) -> None:
                pass

        Answer(connection, (pod, 0), self._egress)

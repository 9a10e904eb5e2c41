"""Real Keystones behind the interface of those in memory."""

import json
import re
import secrets
import socket
import ssl
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import urlsplit

from ..pki import Authority
from ..processes import Processes
from .keystone_rows import KeystoneRows
from .keystone_server import KeystoneHost, KeystoneServer, Reply, database_url
from .mariadb_server import MariaDBServer, quoted
from .network import Answer, AnyMethod, Door, service_name
from .programs import Programs

_TEMPLATE = "migrated"


@dataclass(eq=False)
class Breakage:
    method: str
    pattern: str
    how: int | str
    hits: int = 0


class RealKeystone(KeystoneRows):
    """Every client comes through `answer`, where requests can be made to fail."""

    def __init__(self, url: str, server: KeystoneServer) -> None:
        super().__init__(server)
        self.url = url
        self._breakages: list[Breakage] = []
        self._outage = ""
        self.doors: list[Door] = []
        keystone = self

        class Request(AnyMethod):
            def answer(self) -> None:
                keystone.answer(self)

        self._request = Request

    def serve(self, connection: socket.socket) -> None:
        no_server: Any = None
        self._request(connection, ("", 0), no_server)

    def set_outage(self, message: str = "dial tcp: connect: connection refused") -> None:
        """Until it is set to "", its port refuses connections. Behind a Service's name they are reset."""
        self._outage = message
        for door in self.doors:
            door.close() if message else door.open()

    @contextmanager
    def breaking(self, method: str, pattern: str, how: int | str) -> Iterator[Breakage]:
        """Matching requests never reach Keystone. `how` is an HTTP status, "eof" or "reset"."""
        breakage = Breakage(method, pattern, how)
        self._breakages.append(breakage)
        try:
            yield breakage
        finally:
            self._breakages.remove(breakage)

    def answer(self, request: BaseHTTPRequestHandler) -> None:
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        how = "reset" if self._outage else self._how_broken(request)
        if isinstance(how, int):
            _reply(request, _error(how, HTTPStatus(how).description))
        elif how:
            _hang_up(request, reset=how == "reset")
        else:
            headers = {name: value for name, value in request.headers.items() if "sandbox" not in name.lower()}
            headers["X-Forwarded-Proto"] = "https" if isinstance(request.connection, ssl.SSLSocket) else "http"
            reply = self.server.send(request.command, request.path, headers, body)
            if reply.status < 300:
                self.record(request.command, request.path, reply.body)
            _reply(request, reply)

    def _how_broken(self, request: BaseHTTPRequestHandler) -> int | str:
        path = urlsplit(request.path).path
        for breakage in self._breakages[:]:
            if breakage.method in ("*", request.command) and re.search(breakage.pattern, path):
                breakage.hits += 1
                return breakage.how
        return ""


def _error(status: int, message: str) -> Reply:
    error = {"code": status, "title": HTTPStatus(status).phrase, "message": message}
    body = json.dumps({"error": error}).encode()
    return Reply(status, {"Content-Type": "application/json", "Content-Length": str(len(body))}, body)


def _reply(request: BaseHTTPRequestHandler, reply: Reply) -> None:
    request.send_response_only(reply.status)
    for name, value in (reply.headers | {"Connection": "close"}).items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(reply.body)


def _hang_up(request: BaseHTTPRequestHandler, *, reset: bool) -> None:
    request.close_connection = True
    if reset:
        request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        request.rfile.close()
        request.connection.close()


class RealKeystones:
    # Signs the certificates of those with TLS.
    authority: Authority

    def __init__(self, programs: Programs, processes: Processes) -> None:
        self._doors: dict[str, list[Door]] = {}
        self._programs = programs
        self._processes = processes
        self._host = KeystoneHost(programs, processes)
        self._by_url: dict[str, RealKeystone] = {}
        self._by_namespace: dict[str, list[RealKeystone]] = {}
        self._copies: dict[RealKeystone, str] = {}
        # By the name of its Service, the database of a Keystone. Any other gets a copy of a migrated one.
        self.databases: dict[str, str] = {}

    def __getitem__(self, namespace: str) -> RealKeystone:
        """A namespace's newest Keystone, also after it was deleted."""
        return self._by_namespace[namespace][-1]

    def add(
        self, namespace: str, url: str, password: str, *, region: str = "RegionOne", public_url: str = ""
    ) -> RealKeystone:
        schema = ""
        if database := self.databases.get(service_name(urlsplit(url).hostname or "")):
            server = KeystoneServer(self._host, database)
            server.manage("db_sync")
        else:
            schema = f"keystone_{secrets.token_hex(4)}"
            self._mariadb.copy_schema(_TEMPLATE, schema)
            server = self._server_on(self._mariadb, schema)
        server.bootstrap(password, region, url, public_url or url)
        server.start()
        keystone = RealKeystone(url, server)
        if schema:
            self._copies[keystone] = schema
        self._by_namespace.setdefault(namespace, []).append(keystone)
        self.publish(keystone, url)
        return keystone

    def external(self, namespace: str, password: str, *, tls: bool = False) -> RealKeystone:
        return self.add(namespace, self.listen(namespace, tls=tls), password)

    def listen(self, namespace: str, *, tls: bool = False) -> str:
        """A URL on loopback for whichever Keystone is published at it."""

        def serve(connection: socket.socket) -> None:
            if keystone := self.at(door.origin):
                keystone.serve(connection)

        certificate = self.authority.issue("keystone", hosts=["127.0.0.1"]) if tls else None
        self._doors.setdefault(namespace, []).append(door := Door(serve, certificate))
        return f"{door.origin}/v3"

    def publish(self, keystone: RealKeystone, url: str) -> None:
        self._by_url[_origin(url)] = keystone
        keystone.doors += [door for doors in self._doors.values() for door in doors if door.origin == _origin(url)]

    def at(self, url: str) -> RealKeystone | None:
        return self._by_url.get(_origin(url))

    def answer_for(self, url: str) -> Answer | None:
        return keystone.answer if (keystone := self.at(url)) else None

    def withdraw(self, keystone: RealKeystone | None) -> None:
        self._by_url = {url: other for url, other in self._by_url.items() if other is not keystone}

    def forget(self, namespace: str) -> None:
        self.databases = {name: url for name, url in self.databases.items() if name.split(".")[1] != namespace}
        for door in self._doors.pop(namespace, []):
            door.close()
        for keystone in self._by_namespace.pop(namespace, []):
            self.withdraw(keystone)
            keystone.server.stop()
            if schema := self._copies.pop(keystone, ""):
                self._mariadb.run(f"DROP DATABASE {quoted(schema)}")

    def close(self) -> None:
        self._copies.clear()
        for namespace in {*self._doors, *self._by_namespace}:
            self.forget(namespace)

    @cached_property
    def _mariadb(self) -> MariaDBServer:
        mariadb = MariaDBServer(self._programs, self._processes, secrets.token_hex(12))
        mariadb.run(f"CREATE DATABASE {_TEMPLATE}")
        self._server_on(mariadb, _TEMPLATE).manage("db_sync")
        return mariadb

    def _server_on(self, mariadb: MariaDBServer, schema: str) -> KeystoneServer:
        return KeystoneServer(self._host, database_url(mariadb.address, "root", mariadb.root_password, schema))


def _origin(url: str) -> str:
    return "/".join(url.split("/")[:3]).replace(".svc.cluster.local", ".svc")

"""The part of Keystone's HTTP API that Smalt uses: logging in, and reading."""

import json
import secrets
import socket
import struct
from functools import cached_property
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .base import dig
from .keystone_api import Keystone, NoAnswer, Refusal, Row, Token

_KINDS = {
    "application_credentials": "ApplicationCredential",
    "domains": "Domain",
    "endpoints": "Endpoint",
    "projects": "Project",
    "regions": "Region",
    "roles": "Role",
    "services": "Service",
    "users": "User",
}
# The API's name of each field that a row names otherwise.
_FIELDS = {
    "accessRules": "access_rules",
    "domainID": "domain_id",
    "projectID": "project_id",
    "region": "region_id",
    "serviceID": "service_id",
    "userID": "user_id",
}
_HIDDEN = ("password", "secret")


class ServedKeystone(Keystone):
    @cached_property
    def _tokens(self) -> dict[str, Token]:
        return {}

    def serve(self, connection: socket.socket) -> None:
        _Exchange(connection, ("", 0), self)  # type: ignore[arg-type]

    def log_in(self, request: Manifest) -> tuple[str, Manifest]:
        self.receive("POST", "/auth/tokens")
        user, project = dig(request, "auth.identity.password.user", {}), dig(request, "auth.scope.project", {})
        auth = {
            "username": user.get("name"),
            "password": user.get("password"),
            "user_domain_name": dig(user, "domain.name"),
            "project_name": project.get("name"),
            "project_domain_name": dig(project, "domain.name"),
        }
        if credential := dig(request, "auth.identity.application_credential"):
            auth = {f"application_credential_{key}": value for key, value in credential.items()}
        token, text = self.authenticate({"auth": auth}), secrets.token_urlsafe()
        self._tokens[text] = token
        scope = {"project": {"id": token.project_id}, "roles": self.roles_of(token)} if token.project_id else {}
        return text, {"token": {"user": {"id": token.user_id}, **scope}}

    def read(self, path: str, query: dict[str, str], token_text: str) -> Manifest:
        token = self._tokens.get(token_text)
        self.receive("GET", path, token)
        if not token:
            raise Refusal(401, "The request you have made requires authentication.")
        if "admin" not in [role["name"] for role in self.roles_of(token)]:
            raise Refusal(403, "You are not authorized to perform the requested action.")
        collection, *rest = map(unquote, path.strip("/").split("/"))
        if rest[1::2] == ["users", "roles"]:
            if self.find("RoleAssignment", **dict(zip(("projectID", "userID", "roleID"), rest[::2], strict=True))):
                return {}
            raise Refusal(404, "Could not find role assignment.")
        if rest[1:] == ["application_credentials"]:
            collection, query, rest = rest[1], query | {"user_id": rest[0]}, []
        if collection not in _KINDS or len(rest) > 1:
            raise Refusal(404, "The requested URL was not found on the server.")
        stored = {name: field for field, name in _FIELDS.items()}
        wanted = {"id": rest[0]} if rest else {stored.get(name, name): value for name, value in query.items()}
        rows = list(map(_shown, self.find(_KINDS[collection], **wanted)))
        if rest and not rows:
            raise Refusal(404, f"Could not find {collection[:-1]}: {rest[0]}.")
        return {collection[:-1]: rows[0]} if rest else {collection: rows}


def _shown(row: Row) -> Row:
    return {_FIELDS.get(field, field): value for field, value in row.items() if field not in _HIDDEN}


class _Exchange(BaseHTTPRequestHandler):
    """HTTP/1.0, so that each request finds its way to a Keystone anew."""

    server: ServedKeystone  # type: ignore[assignment]

    def do_POST(self) -> None:
        self._answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def do_GET(self) -> None:
        self._answer(None)

    def log_message(self, *_: Any) -> None:
        pass

    def _answer(self, request: Manifest | None) -> None:
        target, token = urlsplit(self.path), ""
        path = target.path.removeprefix("/v3")
        try:
            if path == target.path or (request is not None and path != "/auth/tokens"):
                raise Refusal(404, "The requested URL was not found on the server.")
            if request is None:
                query = dict(parse_qsl(target.query))
                answer = self.server.read(path, query, self.headers.get("X-Auth-Token", ""))
                code = 200 if answer else 204
            else:
                code, (token, answer) = 201, self.server.log_in(request)
        except Refusal as refusal:
            code, answer = refusal.code, {"error": {"code": refusal.code, "message": refusal.text}}
        except NoAnswer as failure:
            if "reset" in str(failure):
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return
        body = json.dumps(answer).encode() if answer else b""
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if token:
            self.send_header("X-Subject-Token", token)
        self.end_headers()
        self.wfile.write(body)

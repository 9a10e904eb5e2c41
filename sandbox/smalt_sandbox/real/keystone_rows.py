"""A real Keystone's rows, under the names that K-ORC's status and the Keystone in memory give them."""

import json
import time
from collections.abc import Mapping
from typing import Any

from ..api import wait_for
from ..errors import SandboxError
from .keystone_server import KeystoneServer

Row = dict[str, Any]

SINGULAR = {
    "ApplicationCredential": "application_credential",
    **{kind: kind.lower() for kind in ("Domain", "Endpoint", "Project", "Region", "Role", "Service", "User")},
}
_IN_API = {
    "accessRules": "access_rules",
    "defaultProjectID": "default_project_id",
    "domainID": "domain_id",
    "expiresAt": "expires_at",
    "projectID": "project_id",
    "region": "region_id",
    "serviceID": "service_id",
    "userID": "user_id",
}
_IN_ROW = {theirs: ours for ours, theirs in _IN_API.items()}


class KeystoneRows:
    def __init__(self, server: KeystoneServer) -> None:
        self.server = server
        # Every change since the bootstrap, as (verb, kind, id).
        self.log: list[tuple[str, str, str]] = []

    def find(self, kind: str, **fields: Any) -> list[Row]:
        def same(field: str, stored: Any, wanted: Any) -> bool:
            return str(stored).casefold() == str(wanted).casefold() if field == "name" else bool(stored == wanted)

        return [row for row in self._all(kind) if all(same(key, row.get(key), fields[key]) for key in fields)]

    def one(self, kind: str, **fields: Any) -> Row:
        rows = self.find(kind, **fields)
        if len(rows) != 1:
            raise LookupError(f"Keystone has {len(rows)} of {kind} with {fields}")
        return rows[0]

    def add(self, kind: str, **fields: Any) -> Row:
        if kind == "RoleAssignment":
            self._call("PUT", grant := _grant(fields))
            return {"id": grant, **fields}
        path, token = f"{SINGULAR[kind]}s", ""
        if kind == "Region":
            fields["id"] = fields.pop("name")
        elif kind in ("Project", "User"):
            fields.setdefault("domainID", "default")
        elif kind == "ApplicationCredential":
            user = fields.pop("userID")
            project = fields.pop("projectID", "") or self.find("RoleAssignment", userID=user)[0]["projectID"]
            path, token = f"users/{user}/{path}", self._token_of(self.one("User", id=user), project)
        return _row(kind, self._call("POST", path, _body(kind, fields), token)[SINGULAR[kind]])

    def update(self, kind: str, row_id: str, **fields: Any) -> Row:
        return _row(kind, self._call("PATCH", f"{SINGULAR[kind]}s/{row_id}", _body(kind, fields))[SINGULAR[kind]])

    def remove(self, kind: str, row_id: str) -> None:
        for row in self.find(kind, id=row_id):
            if kind == "Domain":
                self.update(kind, row_id, enabled=False)
            if kind == "ApplicationCredential":
                self._call_on_credentials("DELETE", self.one("User", id=row["userID"]), f"/{row_id}")
            else:
                self._call("DELETE", row_id if kind == "RoleAssignment" else f"{SINGULAR[kind]}s/{row_id}")

    def accepts(self, user: str, password: str, domain: str = "Default") -> bool:
        login = {"user": {"name": user, "domain": {"name": domain}, "password": password}}
        return bool(self._log_in({"identity": {"methods": ["password"], "password": login}}, {}))

    def set_password(self, user: str, password: str, domain: str = "Default") -> None:
        row = self.one("User", name=user, domainID=self.one("Domain", name=domain)["id"])
        self.update("User", row["id"], password=password)
        # Keystone also revokes the tokens that it issues later in the same second.
        changed = int(time.time())
        wait_for(lambda: int(time.time()) > changed, "the next second")

    def record(self, method: str, path: str, answer: bytes) -> None:
        """Note a request that succeeded."""
        path = path.partition("?")[0].removeprefix("/v3/")
        *_, collection, last = ["", *path.split("/")]
        kinds = {f"{singular}s": kind for kind, singular in SINGULAR.items()}
        verb = {"POST": "create", "PUT": "create", "PATCH": "update", "DELETE": "delete"}.get(method)
        if verb and "/users/" in path and collection == "roles":
            self.log.append((verb, "RoleAssignment", path))
        elif method == "POST" and last in kinds:
            self.log.append(("create", kinds[last], json.loads(answer)[SINGULAR[kinds[last]]]["id"]))
        elif verb and collection in kinds:
            self.log.append((verb, kinds[collection], last))

    def _all(self, kind: str) -> list[Row]:
        if kind == "RoleAssignment":
            found = self._call("GET", "role_assignments")["role_assignments"]
            return [_assignment(one) for one in found if "user" in one and "system" not in one["scope"]]
        plural = f"{SINGULAR[kind]}s"
        if kind == "ApplicationCredential":
            return [
                # A listing leaves out some fields.
                _row(kind, self._call_on_credentials("GET", user, f"/{one['id']}")[SINGULAR[kind]])
                for user in self._all("User")
                for one in self._call_on_credentials("GET", user)[plural]
            ]
        return [_row(kind, one) for one in self._call("GET", plural)[plural]]

    def _call_on_credentials(self, method: str, user: Row, suffix: str = "") -> Row:
        """Keystone's admin token does not work on these. A disabled user's are left to the admin user."""
        if user["enabled"]:
            token = self._token_of(user)
        else:
            token = self._token_of(self.one("User", name="admin"), self.one("Project", name="admin")["id"])
        return self._call(method, f"users/{user['id']}/application_credentials{suffix}", token=token)

    def _token_of(self, user: Row, project_id: str = "") -> str:
        remote = {"X-Sandbox-User": user["name"], "X-Sandbox-Domain": self.one("Domain", id=user["domainID"])["name"]}
        scope = {"project": {"id": project_id}} if project_id else "unscoped"
        if token := self._log_in({"identity": {"methods": ["external"], "external": {}}, "scope": scope}, remote):
            return token
        raise SandboxError(f"Keystone gives user {user['name']} no token for {scope}")

    def _log_in(self, auth: Row, headers: Mapping[str, str]) -> str:
        headers = {"Content-Type": "application/json", **headers}
        reply = self.server.send("POST", "/v3/auth/tokens", headers, json.dumps({"auth": auth}).encode())
        if reply.status not in (201, 401):
            raise SandboxError(f"Keystone answered a login with {reply.status}: {reply.body.decode()}")
        return reply.headers.get("X-Subject-Token", "")

    def _call(self, method: str, path: str, body: Row | None = None, token: str = "") -> Row:
        headers = {"Content-Type": "application/json", "X-Auth-Token": token or self.server.admin_token}
        reply = self.server.send(method, f"/v3/{path}", headers, json.dumps(body).encode() if body else b"")
        if reply.status >= 400:
            raise SandboxError(f"Keystone answered {method} {path} with {reply.status}: {reply.body.decode()}")
        self.record(method, path, reply.body)
        return dict(json.loads(reply.body or "{}"))


def _body(kind: str, fields: Row) -> Row:
    return {SINGULAR[kind]: {_IN_API.get(field, field): value for field, value in fields.items()}}


def _row(kind: str, found: Row) -> Row:
    row = {_IN_ROW.get(field, field): value for field, value in found.items() if field != "links" and value is not None}
    return {**row, "name": row["id"]} if kind == "Region" else row


def _assignment(found: Row) -> Row:
    scope = "project" if "project" in found["scope"] else "domain"
    row = {"roleID": found["role"]["id"], "userID": found["user"]["id"], f"{scope}ID": found["scope"][scope]["id"]}
    return {"id": _grant(row), **row}


def _grant(row: Row) -> str:
    """An assignment has no id, so its path serves as one."""
    scope = f"projects/{row['projectID']}" if "projectID" in row else f"domains/{row['domainID']}"
    return f"{scope}/users/{row['userID']}/roles/{row['roleID']}"

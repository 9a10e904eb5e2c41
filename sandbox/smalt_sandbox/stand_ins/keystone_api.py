"""Keystone, in memory. Rows are dicts with the field names of K-ORC's status."""

import json
import re
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

Row = dict[str, Any]

_ROLES = ("admin", "manager", "member", "reader", "service")
_IMPLIED_ROLES = {"admin": "manager", "manager": "member", "member": "reader"}
# The field by which other rows refer to a row, and go with it.
_CASCADES = {"Project": "projectID", "Role": "roleID", "Service": "serviceID", "User": "userID"}
_UNAUTHORIZED = "The request you have made requires authentication."


class KeystoneError(Exception):
    """Worded as K-ORC relays it, since callers classify by the text."""


class Refusal(KeystoneError):
    """Keystone answered with an error."""

    def __init__(self, code: int, text: str, request: str = "") -> None:
        body = json.dumps({"error": {"code": code, "message": text}})
        where = request and f" when accessing [{request}]"
        super().__init__(f"Expected HTTP response code [200 201 204]{where}, but got {code} instead: {body}")
        self.code, self.text = code, text


class NoAnswer(KeystoneError):
    """The connection failed or ended early."""


@dataclass(frozen=True)
class Token:
    user_id: str
    # Empty if it is not scoped.
    project_id: str = ""
    restricted: bool = False
    access_rules: tuple[Row, ...] = ()


class Keystone:
    def __init__(self, url: str, lock: threading.RLock, on_change: Callable[[], None]) -> None:
        self.url = url
        # Every change, as (verb, kind, id).
        self.log: list[tuple[str, str, str]] = []
        # The logins that K-ORC keeps. Clearing them plays its restart.
        self.sessions: dict[str, Any] = {}
        self._lock = lock
        self._on_change = on_change
        self._rows: dict[tuple[str, str], Row] = {}
        self._outage = ""
        self._faults: list[tuple[str, str, int | str]] = []

    def bootstrap(self, password: str, region: str, public_url: str = "") -> None:
        """What `keystone-manage bootstrap` leaves behind."""
        self.add("Domain", id="default", name="Default")
        project = self.add("Project", name="admin", domainID="default")
        user = self.add("User", name="admin", domainID="default", password=password)
        roles = [self.add("Role", name=name) for name in _ROLES]
        self.add("RoleAssignment", roleID=roles[0]["id"], userID=user["id"], projectID=project["id"])
        self.add("Region", name=region)
        service = self.add("Service", name="keystone", type="identity")
        for interface, url in {"public": public_url or self.url, "internal": self.url, "admin": self.url}.items():
            self.add("Endpoint", serviceID=service["id"], interface=interface, url=url, region=region)
        self.log.clear()

    def find(self, kind: str, **fields: Any) -> list[Row]:
        """Names compare without case, as in Keystone's database."""

        def same(field: str, stored: Any, wanted: Any) -> bool:
            return str(stored).casefold() == str(wanted).casefold() if field == "name" else bool(stored == wanted)

        with self._lock:
            rows = [dict(row) for (row_kind, _), row in self._rows.items() if row_kind == kind]
        return [row for row in rows if all(same(field, row.get(field), value) for field, value in fields.items())]

    def one(self, kind: str, **fields: Any) -> Row:
        rows = self.find(kind, **fields)
        if len(rows) != 1:
            raise LookupError(f"Keystone has {len(rows)} of {kind} with {fields}")
        return rows[0]

    def add(self, kind: str, **fields: Any) -> Row:
        row = {"id": fields["name"] if kind == "Region" else uuid.uuid4().hex, **fields}
        with self._lock:
            self._rows[kind, row["id"]] = row
            self._record("create", kind, row["id"])
        return dict(row)

    def update(self, kind: str, row_id: str, **fields: Any) -> Row:
        with self._lock:
            row = self._rows[kind, row_id]
            if any(row.get(field) != value for field, value in fields.items()):
                row.update(fields)
                self._record("update", kind, row_id)
            return dict(row)

    def remove(self, kind: str, row_id: str) -> None:
        with self._lock:
            if self._rows.pop((kind, row_id), None):
                self._record("delete", kind, row_id)
                for key in [key for key, other in self._rows.items() if other.get(_CASCADES.get(kind, "")) == row_id]:
                    self.remove(*key)

    def accepts(self, user: str, password: str, domain: str = "Default") -> bool:
        return self._user(user, password, domain) is not None

    def set_password(self, user: str, password: str, domain: str = "Default") -> None:
        row = self.one("User", name=user, domainID=self.one("Domain", name=domain)["id"])
        self.update("User", row["id"], password=password)

    def set_outage(self, message: str = "dial tcp: connect: connection refused") -> None:
        """Fail every request with this text, until it is set to ""."""
        self._outage = message
        self._on_change()

    @contextmanager
    def breaking(self, method: str, pattern: str, how: int | str) -> Iterator[None]:
        """Fail the requests whose path has the pattern: with an HTTP status, "eof" or "reset"."""
        self._faults.append(fault := (method, pattern, how))
        try:
            yield
        finally:
            self._faults.remove(fault)
            self._on_change()

    def receive(self, method: str, path: str, token: Token | None = None) -> None:
        """Raises what a request meets before it is carried out. The path has no `/v3`."""
        request = f'{method.capitalize()} "{self.url}{path}"'
        if self._outage:
            raise NoAnswer(f"{request}: {self._outage}")
        for wanted, pattern, how in [*self._faults]:
            if wanted in ("*", method) and re.search(pattern, f"/v3{path}"):
                if isinstance(how, int):
                    raise Refusal(how, "An unexpected error prevented the server from fulfilling your request.")
                raise NoAnswer(f"{request}: {'EOF' if how == 'eof' else 'read: connection reset by peer'}")
        # A token may always be validated.
        rules = token.access_rules if token and path != "/auth/tokens" else ()
        if rules and not any(
            (rule["service"], rule["method"]) == ("identity", method) and fnmatchcase(f"/v3{path}", rule["path"])
            for rule in rules
        ):
            raise Refusal(401, _UNAUTHORIZED)

    def authenticate(self, cloud: Manifest) -> Token:
        """Check the login of one cloud of a clouds.yaml."""
        auth = cloud["auth"]
        return self._by_credential(auth) if "application_credential_id" in auth else self._by_password(auth)

    def roles_of(self, token: Token) -> list[Row]:
        assigned = self.find("RoleAssignment", userID=token.user_id, projectID=token.project_id)
        names = [role["name"] for each in assigned for role in self.find("Role", id=each["roleID"])]
        for name in names:
            names += [_IMPLIED_ROLES[name]] if name in _IMPLIED_ROLES else []
        return [role for role in self.find("Role") if role["name"] in names]

    def _by_password(self, auth: Manifest) -> Token:
        user = self._user(auth.get("username"), auth.get("password"), auth.get("user_domain_name"))
        if user and not auth.get("project_name"):
            return Token(user["id"])
        domains = self.find("Domain", name=auth.get("project_domain_name") or auth.get("user_domain_name"))
        for domain in domains:
            for project in self.find("Project", name=auth.get("project_name"), domainID=domain["id"]):
                if user and self.roles_of(token := Token(user["id"], project["id"])):
                    return token
        raise Refusal(401, _UNAUTHORIZED)

    def _by_credential(self, auth: Manifest) -> Token:
        credential_id = auth["application_credential_id"]
        row = self._rows.get(("ApplicationCredential", credential_id))
        if not row:
            raise Refusal(404, f"Could not find Application Credential: {credential_id}.")
        if row["secret"] != auth.get("application_credential_secret"):
            raise Refusal(401, _UNAUTHORIZED)
        rules = tuple(row.get("accessRules", ()))
        return Token(row["userID"], row.get("projectID", ""), not row.get("unrestricted"), rules)

    def _user(self, name: str | None, password: str | None, domain: str | None) -> Row | None:
        for row in self.find("Domain", name=domain):
            for user in self.find("User", name=name, domainID=row["id"]):
                if password and user.get("password") == password and user.get("enabled", True):
                    return user
        return None

    def _record(self, verb: str, kind: str, row_id: str) -> None:
        self.log.append((verb, kind, row_id))
        self._on_change()

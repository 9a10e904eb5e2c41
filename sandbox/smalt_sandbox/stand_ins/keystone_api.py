"""Keystone, in memory. Rows are dicts with the field names of K-ORC's status."""

import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .base import dig
from .engine import Engine, Key

Row = dict[str, Any]
# What a stand-in depends on when it waits for any Keystone.
CHANGES: Key = ("Keystone API", "", "")

_ROLES = ("admin", "manager", "member", "reader", "service")
# The field by which other rows refer to a row, and go with it.
_CASCADES = {"Project": "projectID", "Role": "roleID", "Service": "serviceID", "User": "userID"}


class KeystoneError(Exception):
    """Worded as K-ORC relays it, since callers classify by the text."""


def http_error(code: int, text: str) -> KeystoneError:
    return KeystoneError(f"Expected HTTP response code [200 201 204], but got {code} instead: {text}")


@dataclass(frozen=True)
class Token:
    user_id: str
    restricted: bool = False


class Keystone:
    def __init__(self, url: str, lock: threading.RLock, on_change: Callable[[], None]) -> None:
        self.url = url
        # Every change, as (verb, kind, id).
        self.log: list[tuple[str, str, str]] = []
        self._lock = lock
        self._on_change = on_change
        self._rows: dict[tuple[str, str], Row] = {}
        self._revoked: dict[str, tuple[Row, float]] = {}
        self._located: set[tuple[str, str]] = set()
        self._outage = ""
        self._ca = ""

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
            if row := self._rows.pop((kind, row_id), None):
                if kind == "ApplicationCredential":
                    self._revoked[row_id] = (row, time.time())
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

    def require_ca(self, bundle: str) -> None:
        """Fail the TLS handshake of clients whose `cacert` lacks this text."""
        self._ca = bundle
        self._on_change()

    def authenticate(self, cloud: Manifest, cacert: str = "", as_of: float | None = None) -> Token:
        """Log in with one cloud of a clouds.yaml. A credential revoked after `as_of` still counts."""
        if self._outage:
            raise KeystoneError(f'Post "{self.url}/auth/tokens": {self._outage}')
        if self._ca not in cacert:
            raise KeystoneError("tls: failed to verify certificate: x509: certificate signed by unknown authority")
        auth = cloud["auth"]
        token = self._by_credential(auth, as_of) if "application_credential_id" in auth else self._by_password(auth)
        self._locate(cloud.get("endpoint_type", "public"), cloud.get("region_name", ""))
        return token

    def _by_password(self, auth: Manifest) -> Token:
        user = self._user(auth.get("username"), auth.get("password"), auth.get("user_domain_name"))
        if not user or not self.find("Project", name=auth.get("project_name")):
            raise http_error(401, "Unauthorized")
        return Token(user["id"])

    def _by_credential(self, auth: Manifest, as_of: float | None) -> Token:
        credential_id = auth["application_credential_id"]
        row = self._rows.get(("ApplicationCredential", credential_id))
        if as_of and credential_id in self._revoked and self._revoked[credential_id][1] > as_of:
            row = self._revoked[credential_id][0]
        if not row:
            raise http_error(404, "Could not find Application Credential")
        if row["secret"] != auth.get("application_credential_secret"):
            raise http_error(401, "Unauthorized")
        return Token(row["userID"], restricted=not row.get("unrestricted"))

    def _user(self, name: str | None, password: str | None, domain: str | None) -> Row | None:
        users = [user for row in self.find("Domain", name=domain) for user in self.find("User", domainID=row["id"])]
        return next(
            (user for user in users if password and (user["name"], user.get("password")) == (name, password)), None
        )

    def _locate(self, interface: str, region: str) -> None:
        """A client finds the identity endpoint once and keeps it, so it can delete that very row."""
        services = [service["id"] for service in self.find("Service", type="identity")]
        endpoints = self.find("Endpoint", interface=interface, **({"region": region} if region else {}))
        if any(endpoint["serviceID"] in services for endpoint in endpoints):
            self._located.add((interface, region))
        if (interface, region) not in self._located:
            raise KeystoneError("No suitable endpoint could be found in the service catalog.")

    def _record(self, verb: str, kind: str, row_id: str) -> None:
        self.log.append((verb, kind, row_id))
        self._on_change()


class Keystones:
    """The Keystones that exist, by URL. No URL is ever dialled."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._by_url: dict[str, Keystone] = {}
        self._by_namespace: dict[str, Keystone] = {}

    def __getitem__(self, namespace: str) -> Keystone:
        """A namespace's newest Keystone, also after it was deleted."""
        return self._by_namespace[namespace]

    def add(
        self, namespace: str, url: str, password: str, *, region: str = "RegionOne", public_url: str = ""
    ) -> Keystone:
        """A bootstrapped Keystone that answers until the namespace is purged."""
        with self._engine.lock:
            keystone = Keystone(url, self._engine.lock, lambda: self._engine.changed(CHANGES))
            keystone.bootstrap(password, region, public_url)
            self._by_namespace[namespace] = keystone
            self.publish(keystone, url)
        return keystone

    def publish(self, keystone: Keystone, url: str) -> None:
        if self.at(url) is not keystone:
            self._by_url[_normal(url)] = keystone
            self._engine.changed(CHANGES)

    def at(self, url: str) -> Keystone | None:
        return self._by_url.get(_normal(url))

    def connect(self, cloud: Manifest) -> Keystone:
        self._engine.depend_on(CHANGES)
        url = dig(cloud, "auth.auth_url", "")
        if keystone := self.at(url):
            return keystone
        raise KeystoneError(f'Post "{url}/auth/tokens": dial tcp: lookup {urlsplit(url).hostname}: no such host')

    def withdraw(self, keystone: Keystone | None) -> None:
        self._by_url = {url: other for url, other in self._by_url.items() if other is not keystone}

    def forget(self, namespace: str) -> None:
        self.withdraw(self._by_namespace.pop(namespace, None))


def _normal(url: str) -> str:
    return url.rstrip("/").removesuffix("/v3").replace(".svc.cluster.local", ".svc")

"""K-ORC, against the Keystones in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import condition, secret_data
from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of, state
from .engine import Engine
from .keystone_api import KeystoneError, Refusal, Row
from .keystones import Keystones
from .korc_session import Session, session_for

GROUP = "openstack.k-orc.cloud"
# What a rule calls all of its kinds.
ANY_KIND = "K-ORC"
# By kind, the fields by which a managed object adopts a row that exists.
ADOPTED_BY = {
    "ApplicationCredential": ("name", "userID", "description"),
    "Domain": ("name",),
    "Endpoint": ("interface", "serviceID", "url", "region"),
    "Project": ("name", "domainID"),
    "Region": ("name", "description"),
    "Role": ("name", "domainID"),
    "RoleAssignment": ("roleID", "userID", "projectID", "domainID"),
    "Service": ("name", "type"),
    "User": ("name", "domainID"),
}
# A reference's kind, and the row's field that takes its id.
_REFERENCES = {
    "defaultProjectRef": ("Project", "defaultProjectID"),
    "domainRef": ("Domain", "domainID"),
    "projectRef": ("Project", "projectID"),
    "regionRef": ("Region", "region"),
    "roleRef": ("Role", "roleID"),
    "serviceRef": ("Service", "serviceID"),
    "userRef": ("User", "userID"),
}
_TERMINAL = ("InvalidConfiguration", "UnrecoverableError")
_NOT_IN_STATUS = ("id", "password", "secret")
# By kind, the fields in which Keystone lets no two rows agree.
_UNIQUE = {
    "ApplicationCredential": ("name", "userID"),
    "Project": ("name", "domainID"),
    "Region": ("name",),
    "User": ("name", "domainID"),
}
_NO_MATCH = "Waiting for OpenStack resource to be created externally"
_RULE_METHODS = ("DELETE", "GET", "HEAD", "PATCH", "POST", "PUT")
_AVAILABLE = state("Available", True, "Success", "OpenStack resource is available")


class SecretGuard(StandIn):
    """Each kind of K-ORC puts its finalizer on what its objects use, and lifts it when none of them does."""

    kind = "Secret"

    def cares_for(self, metadata: Manifest) -> bool:
        return "deletionTimestamp" in metadata

    def identities(self, obj: Manifest) -> list[tuple[str, str]]:
        return [*super().identities(obj), (ANY_KIND, name_of(obj))]

    def handle(self, obj: Manifest) -> None:
        if "deletionTimestamp" in obj["metadata"] and not self.engine.rule_for(obj, self.identities(obj)):
            self.lift_guards(obj)

    def lift_guards(self, obj: Manifest) -> None:
        held = obj["metadata"].get("finalizers", [])
        unused = [
            _finalizer(sort)
            for sort in ADOPTED_BY
            if sort != obj["kind"]
            and _finalizer(sort) in held
            and not any(
                (obj["kind"], name_of(obj)) in _used_by(other)
                for other in self.read_all(f"{sort}.{GROUP}", namespace_of(obj))
            )
        ]
        if unused:
            self.write(obj, {"metadata": {"finalizers": [each for each in held if each not in unused]}})


class Korc(SecretGuard):
    failure_reason = "TransientError"

    def __init__(self, engine: Engine, sort: str, keystones: Keystones) -> None:
        super().__init__(engine, f"{sort}.{GROUP}")
        self.finalizer = _finalizer(sort)
        self._sort = sort
        self._keystones = keystones
        # Whether the object in hand has had its row from Keystone.
        self._has_row = False

    def cares_for(self, metadata: Manifest) -> bool:
        return True

    def needs_finalizer(self, obj: Manifest) -> bool:
        """The others get theirs after the first login."""
        return self._sort == "RoleAssignment"

    def handle(self, obj: Manifest) -> None:
        self._has_row = False
        super().handle(obj)
        try:
            StandIn.handle(self, obj)
        except KeystoneError as error:
            self.report_not_ready(obj, "TransientError", str(error))

    def report_not_ready(self, obj: Manifest, reason: str, message: str) -> None:
        available = _AVAILABLE if self._has_row else state("Available", False, reason, message)
        if not self._has_row and dig(obj, "status.id") and reason not in _TERMINAL and message != _NO_MATCH:
            available["status"] = "Unknown"
        self.report(obj, [available, state("Progressing", reason not in _TERMINAL, reason, message)])

    def run(self, obj: Manifest) -> None:
        # Done or given up: only a new generation, or the removal of this condition, starts it again.
        progress = condition(obj, "Progressing")
        if (progress.get("status"), progress.get("observedGeneration")) == ("False", obj["metadata"]["generation"]):
            return
        session = self._log_in(obj)
        self._hold(obj)
        row = self._known_row(obj, session)
        if dig(obj, "spec.managementPolicy") == "unmanaged":
            row = row or self._import(obj, session)
        else:
            row = self._manage(obj, session, row)
        shown = {field: value for field, value in row.items() if field not in _NOT_IN_STATUS}
        if password_reference := dig(obj, "spec.resource.passwordRef"):
            shown["appliedPasswordRef"] = password_reference
        conditions = [_AVAILABLE, state("Progressing", False, "Success", "OpenStack resource is up to date")]
        # A role assignment has no id in Keystone.
        self.report(
            obj, conditions, {"resource": shown, **({} if self._sort == "RoleAssignment" else {"id": row["id"]})}
        )

    def finalize(self, obj: Manifest) -> None:
        keeps_row = (
            dig(obj, "spec.managementPolicy") == "unmanaged" or dig(obj, "spec.managedOptions.onDelete") == "detach"
        )
        row = None
        if not (keeps_row and self._sort == "RoleAssignment"):
            session = self._log_in(obj)
            row = session.fetch(self._sort, row_id) if (row_id := dig(obj, "status.id")) else None
            self._has_row = bool(row)
        if others := [each for each in obj["metadata"]["finalizers"] if each != self.finalizer]:
            raise NotReady("Progressing", f"Waiting for finalizer {others[0]} to be removed")
        if keeps_row or not (row := row or (None if row_id else self._unrecorded_row(obj, session))):
            return
        if self._sort == "ApplicationCredential":
            self._resolve(obj, {"userRef": obj["spec"]["resource"]["userRef"]})
        session.send("DELETE", self._sort, row["id"])
        self._authorize("delete", session, row)
        if self._sort == "Region" and session.keystone.find("Endpoint", region=row["id"]):
            raise Refusal(403, "Unable to delete a region that has endpoints")
        session.keystone.remove(self._sort, row["id"])

    def _unrecorded_row(self, obj: Manifest, session: Session) -> Row | None:
        """Without an id, a deletion takes the row that would have been adopted."""
        try:
            return self._adopt(session, dig(obj, "status.resource") or self._wanted(obj))
        except NotReady:
            return None

    def _hold(self, obj: Manifest) -> None:
        held = obj["metadata"].get("finalizers", [])
        if self.finalizer in held:
            return
        if "deletionTimestamp" in obj["metadata"]:
            raise NotReady("TransientError", "no new finalizers can be added if the object is being deleted")
        self.write(obj, {"metadata": {"finalizers": [*held, self.finalizer]}})

    def _log_in(self, obj: Manifest) -> Session:
        reference = obj["spec"]["cloudCredentialsRef"]
        if not (secret := self.read("Secret", namespace_of(obj), reference["secretName"])):
            raise NotReady("Progressing", f"Waiting for Secret/{reference['secretName']} to be created")
        self._hold(secret)
        values = secret_data(secret)
        try:
            cloud = yaml.safe_load(values["clouds.yaml"])["clouds"][reference["cloudName"]]
        except (yaml.YAMLError, KeyError, TypeError):
            raise KeystoneError(f"no cloud {reference['cloudName']} in Secret {reference['secretName']}") from None
        return session_for(self._keystones.connect(dig(cloud, "auth.auth_url", ""), values.get("cacert", "")), cloud)

    def _known_row(self, obj: Manifest, session: Session) -> Row | None:
        """An import that has an id never looks for another."""
        if not (row_id := dig(obj, "status.id")):
            return None
        if row := session.fetch(self._sort, row_id):
            self._has_row = True
            return row
        if dig(obj, "spec.managementPolicy") == "unmanaged":
            raise NotReady("UnrecoverableError", "resource has been deleted from OpenStack")
        forgotten = {field: None for field in dig(obj, "status.resource", {}) if field != "appliedPasswordRef"}
        self.write(obj, {"status": {"id": None, "resource": forgotten}}, "/status")
        raise NotReady("Progressing", "OpenStack resource was deleted externally; will recreate on next reconcile")

    def _import(self, obj: Manifest, session: Session) -> Row:
        wanted = self._resolve(obj, dig(obj, "spec.import.filter") or {"id": dig(obj, "spec.import.id")})
        rows = session.search(self._sort, **wanted)
        if len(rows) > 1:
            raise NotReady("InvalidConfiguration", "found more than one matching OpenStack resource during import")
        if not rows:
            raise NotReady("Progressing", _NO_MATCH)
        return rows[0]

    def _wanted(self, obj: Manifest, is_new: bool = False) -> Row:
        """Only a user's creation needs its default project."""
        ignored = () if is_new else ("defaultProjectRef",)
        fields = self._resolve(
            obj, {key: value for key, value in obj["spec"]["resource"].items() if key not in ignored}
        )
        if "name" in ADOPTED_BY[self._sort]:
            fields.setdefault("name", name_of(obj))
        if self._sort in ("Project", "User"):
            fields.setdefault("domainID", "default")
        return fields

    def _manage(self, obj: Manifest, session: Session, row: Row | None) -> Row:
        row = row or self._adopt(session, self._wanted(obj))
        fields = self._wanted(obj, is_new=not row)
        password_reference, secret_reference = fields.pop("passwordRef", None), fields.pop("secretRef", None)
        # Only a change of the reference's name sends a password, so an adopted user keeps its own.
        if password_reference and (
            not row or dig(obj, "status.resource.appliedPasswordRef") not in (None, password_reference)
        ):
            fields["password"] = self._secret_value(obj, password_reference, "password")
        if row:
            return row if self._sort == "ApplicationCredential" else self._update(session, row, fields)
        if secret_reference:
            fields["secret"] = self._secret_value(obj, secret_reference, "value")
            fields["projectID"] = session.token.project_id
        if "accessRules" in fields:
            fields["accessRules"] = [self._rule(obj, rule) for rule in fields["accessRules"]]
        with _giving_up("creating"):
            session.send("PUT" if self._sort == "RoleAssignment" else "POST", self._sort)
            self._validate(session, fields)
        return session.keystone.add(self._sort, **fields)

    def _update(self, session: Session, row: Row, fields: Row) -> Row:
        self._has_row = True
        cleared = {"description": ""} if row.get("description") else {}
        # The region of an endpoint is set once.
        changed = {key: value for key, value in (cleared | fields).items() if key != "region" and row.get(key) != value}
        if changed:
            with _giving_up("updating"):
                session.send("PATCH", self._sort, row["id"])
        return session.keystone.update(self._sort, row["id"], **changed)

    def _adopt(self, session: Session, fields: Row) -> Row | None:
        rows = session.search(self._sort, **{key: fields[key] for key in ADOPTED_BY[self._sort] if key in fields})
        if len(rows) > 1:
            raise NotReady("InvalidConfiguration", "found more than one matching OpenStack resource during adoption")
        return rows[0] if rows else None

    def _validate(self, session: Session, fields: Row) -> None:
        self._authorize("create", session, fields)
        keystone = session.keystone
        if self._sort in _UNIQUE and keystone.find(self._sort, **{key: fields[key] for key in _UNIQUE[self._sort]}):
            raise Refusal(409, f"Conflict occurred attempting to store {self._sort.lower()}.")
        for sort, field in _REFERENCES.values():
            if field in fields and field != "defaultProjectID" and not keystone.find(sort, id=fields[field]):
                raise Refusal(404, f"Could not find {sort.lower()}: {fields[field]}.")
        for rule in (rules := fields.get("accessRules", [])):
            if rule.get("method") not in _RULE_METHODS or not 0 < len(rule.get("path", "")) <= 225:
                raise Refusal(400, "Invalid input for field 'access_rules'.")
            if rules.count(rule) > 1:
                raise Refusal(409, f"Duplicate entry found with name {fields['name']}.")

    def _authorize(self, verb: str, session: Session, row: Row) -> None:
        token = session.token
        if self._sort == "ApplicationCredential" and (token.restricted or token.user_id != row["userID"]):
            action = f"identity:{verb}_application_credential"
            raise Refusal(403, f"You are not authorized to perform the requested action: {action}.")

    def _rule(self, obj: Manifest, rule: Manifest) -> Row:
        service = dig(self._dependency(obj, "Service", rule["serviceRef"]), "status.resource.type")
        return {"service": service, **{key: rule[key] for key in ("method", "path") if key in rule}}

    def _secret_value(self, obj: Manifest, name: str, key: str) -> str:
        if value := self.read_secret(namespace_of(obj), name).get(key):
            return value
        raise NotReady("Progressing", f"Waiting for Secret/{name} to be ready")

    def _resolve(self, obj: Manifest, fields: Manifest) -> Row:
        """Replace references to other objects with their ids."""
        resolved = {field: value for field, value in fields.items() if field not in _REFERENCES}
        for reference in sorted(fields.keys() & _REFERENCES.keys()):
            sort, field = _REFERENCES[reference]
            resolved[field] = dig(self._dependency(obj, sort, fields[reference]), "status.id")
        return resolved

    def _dependency(self, obj: Manifest, sort: str, name: str) -> Manifest:
        other = self.read(f"{sort}.{GROUP}", namespace_of(obj), name)
        if not other or not is_true(other, "Available"):
            raise NotReady("Progressing", f"Waiting for {sort}/{name} to be {'ready' if other else 'created'}")
        if (sort, name) in _used_by(obj):
            self._hold(other)
        return other


def _finalizer(sort: str) -> str:
    return f"{GROUP}/{sort.lower()}"


def _used_by(obj: Manifest) -> set[tuple[str, str]]:
    """The kind and name of all that K-ORC guards for the object. What an import's filter names is not guarded."""
    fields = dig(obj, "spec.resource", {})
    return {
        ("Secret", obj["spec"]["cloudCredentialsRef"]["secretName"]),
        *((sort, fields[reference]) for reference, (sort, _) in _REFERENCES.items() if reference in fields),
        *(("Service", rule["serviceRef"]) for rule in fields.get("accessRules", ())),
    }


@contextmanager
def _giving_up(doing: str) -> Iterator[None]:
    """K-ORC tries a write again only after an HTTP error, and not after a conflict."""
    try:
        yield
    except KeystoneError as error:
        if isinstance(error, Refusal) and error.code not in (409, 501):
            raise
        raise NotReady("InvalidConfiguration", f"invalid configuration {doing} resource: {error}") from None

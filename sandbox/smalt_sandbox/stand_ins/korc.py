"""K-ORC, against the Keystones in memory."""

from datetime import datetime

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import condition
from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of, state
from .engine import Engine
from .keystone_api import Keystone, KeystoneError, Keystones, Row, Token, http_error

GROUP = "openstack.k-orc.cloud"
# What a rule calls all of its kinds.
ANY_KIND = "K-ORC"
# By kind, the fields by which a managed object adopts a row that exists.
ADOPTED_BY = {
    "ApplicationCredential": ("name", "userID"),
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
_REFERRERS = {
    "Domain": ("Project", "Role", "RoleAssignment", "User"),
    "Project": ("RoleAssignment", "User"),
    "Region": ("Endpoint",),
    "Role": ("RoleAssignment",),
    "Service": ("Endpoint",),
    "User": ("ApplicationCredential", "RoleAssignment"),
}
_TERMINAL = ("InvalidConfiguration", "UnrecoverableError")
_NOT_IN_STATUS = ("id", "password", "secret", "accessRules")
# A row deleted in one sweep with the credential races against its revocation. Here the row always wins.
_SWEEP_SECONDS = 5


class Korc(StandIn):
    failure_reason = "TransientError"

    def __init__(self, engine: Engine, sort: str, keystones: Keystones) -> None:
        super().__init__(engine, f"{sort}.{GROUP}")
        self.finalizer = f"{GROUP}/{sort.lower()}"
        self._sort = sort
        self._keystones = keystones

    def handle(self, obj: Manifest) -> None:
        try:
            super().handle(obj)
        except KeystoneError as error:
            self.report_not_ready(obj, "TransientError", str(error))

    def identities(self, obj: Manifest) -> list[tuple[str, str]]:
        return [*super().identities(obj), (ANY_KIND, name_of(obj))]

    def report_not_ready(self, obj: Manifest, reason: str, message: str) -> None:
        progressing = state("Progressing", reason not in _TERMINAL, reason, message)
        self.report(obj, [state("Available", False, reason, message), progressing])

    def run(self, obj: Manifest) -> None:
        # Done or given up: only a new generation, or the removal of this condition, starts it again.
        progress = condition(obj, "Progressing")
        if (progress.get("status"), progress.get("observedGeneration")) == ("False", obj["metadata"]["generation"]):
            return
        keystone, token = self._log_in(obj)
        row = self._known_row(obj, keystone)
        if dig(obj, "spec.managementPolicy") == "unmanaged":
            row = row or self._import(obj, keystone)
        else:
            row = self._manage(obj, keystone, token, row)
        shown = {field: value for field, value in row.items() if field not in _NOT_IN_STATUS}
        if password_reference := dig(obj, "spec.resource.passwordRef"):
            shown["appliedPasswordRef"] = password_reference
        conditions = [
            state("Available", True, "Success", "OpenStack resource is available"),
            state("Progressing", False, "Success", "OpenStack resource is up to date"),
        ]
        # A role assignment has no id in Keystone.
        self.report(
            obj, conditions, {"resource": shown, **({} if self._sort == "RoleAssignment" else {"id": row["id"]})}
        )

    def finalize(self, obj: Manifest) -> None:
        self._wait_for_referrers(obj)
        if dig(obj, "spec.managementPolicy") == "unmanaged" or dig(obj, "spec.managedOptions.onDelete") == "detach":
            self._log_in(obj)
            return
        deleted = datetime.fromisoformat(obj["metadata"]["deletionTimestamp"]).timestamp()
        keystone, token = self._log_in(obj, as_of=deleted - _SWEEP_SECONDS)
        identity = {"id": dig(obj, "status.id")} if self._sort != "RoleAssignment" else dig(obj, "status.resource")
        for row in keystone.find(self._sort, **identity) if identity else []:
            self._authorize("delete", token, row)
            if self._sort == "Region" and keystone.find("Endpoint", region=row["id"]):
                raise http_error(403, "Unable to delete a region that has endpoints")
            keystone.remove(self._sort, row["id"])

    def _log_in(self, obj: Manifest, as_of: float | None = None) -> tuple[Keystone, Token]:
        reference = obj["spec"]["cloudCredentialsRef"]
        secret = self.read_secret(namespace_of(obj), reference["secretName"])
        if not secret:
            raise NotReady("Progressing", f"Waiting for Secret/{reference['secretName']} to be created")
        try:
            cloud = yaml.safe_load(secret["clouds.yaml"])["clouds"][reference["cloudName"]]
        except (yaml.YAMLError, KeyError, TypeError):
            raise KeystoneError(f"no cloud {reference['cloudName']} in Secret {reference['secretName']}") from None
        keystone = self._keystones.connect(cloud)
        return keystone, keystone.authenticate(cloud, secret.get("cacert", ""), as_of)

    def _known_row(self, obj: Manifest, keystone: Keystone) -> Row | None:
        """An id, once found, is never looked for again."""
        if not (row_id := dig(obj, "status.id")):
            return None
        if rows := keystone.find(self._sort, id=row_id):
            return rows[0]
        raise NotReady("UnrecoverableError", "resource has been deleted from OpenStack")

    def _import(self, obj: Manifest, keystone: Keystone) -> Row:
        wanted = self._resolve(obj, dig(obj, "spec.import.filter") or {"id": dig(obj, "spec.import.id")})
        rows = keystone.find(self._sort, **wanted)
        if len(rows) > 1:
            raise NotReady("InvalidConfiguration", "found more than one matching OpenStack resource during import")
        if not rows:
            raise NotReady("Progressing", "Waiting for OpenStack resource to be created externally")
        return rows[0]

    def _manage(self, obj: Manifest, keystone: Keystone, token: Token, row: Row | None) -> Row:
        fields = self._resolve(obj, obj["spec"]["resource"])
        password_reference, secret_reference = fields.pop("passwordRef", None), fields.pop("secretRef", None)
        if "name" in ADOPTED_BY[self._sort]:
            fields.setdefault("name", name_of(obj))
        if self._sort in ("Project", "User"):
            fields.setdefault("domainID", "default")
        row = row or self._adopt(keystone, fields)
        # Only a change of the reference's name sends a password, so an adopted user keeps its own.
        if password_reference and (
            not row or dig(obj, "status.resource.appliedPasswordRef") not in (None, password_reference)
        ):
            fields["password"] = self._secret_value(obj, password_reference, "password")
        if row:
            cleared = {"description": ""} if row.get("description") else {}
            return keystone.update(self._sort, row["id"], **{**cleared, **fields})
        if secret_reference:
            fields["secret"] = self._secret_value(obj, secret_reference, "value")
        self._authorize("create", token, fields)
        if self._sort == "Region" and keystone.find("Region", name=fields["name"]):
            raise NotReady("InvalidConfiguration", str(http_error(409, "Conflict: duplicate region")))
        return keystone.add(self._sort, **fields)

    def _adopt(self, keystone: Keystone, fields: Row) -> Row | None:
        rows = keystone.find(self._sort, **{key: fields[key] for key in ADOPTED_BY[self._sort] if key in fields})
        if len(rows) > 1:
            raise NotReady("InvalidConfiguration", "found more than one matching OpenStack resource during adoption")
        return rows[0] if rows else None

    def _authorize(self, verb: str, token: Token, row: Row) -> None:
        if self._sort == "ApplicationCredential" and (token.restricted or token.user_id != row["userID"]):
            action = f"identity:{verb}_application_credential"
            raise http_error(403, f"You are not authorized to perform the requested action: {action}.")

    def _secret_value(self, obj: Manifest, name: str, key: str) -> str:
        if value := self.read_secret(namespace_of(obj), name).get(key):
            return value
        raise NotReady("Progressing", f"Waiting for Secret/{name} to be ready")

    def _resolve(self, obj: Manifest, fields: Manifest) -> Row:
        """Replace references to other objects with their ids."""
        resolved = {field: value for field, value in fields.items() if field not in _REFERENCES}
        for reference in sorted(fields.keys() & _REFERENCES.keys()):
            sort, field = _REFERENCES[reference]
            other = self.read(f"{sort}.{GROUP}", namespace_of(obj), fields[reference])
            if not is_true(other, "Available"):
                raise NotReady(
                    "Progressing", f"Waiting for {sort}/{fields[reference]} to be {'ready' if other else 'created'}"
                )
            resolved[field] = dig(other, "status.id")
        return resolved

    def _wait_for_referrers(self, obj: Manifest) -> None:
        references = [reference for reference, (sort, _) in _REFERENCES.items() if sort == self._sort]
        for sort in _REFERRERS.get(self._sort, ()):
            for other in self.read_all(f"{sort}.{GROUP}", namespace_of(obj)):
                if name_of(obj) in [dig(other, f"spec.resource.{reference}") for reference in references]:
                    raise NotReady("Progressing", f"Waiting for {sort}/{name_of(other)} to be deleted")

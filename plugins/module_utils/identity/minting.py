"""The admin application credential. K-ORC can only create and delete one, so every change is a new mint."""

from ..api.resources import Manifest
from ..korc import status
from ..korc.access import Access
from ..korc.objects import managed
from ..kube.cluster import Cluster
from ..kube.errors import failing_as
from ..kube.ownership import claimed, require_writable
from ..secrets.values import SECRET
from .admin_secrets import APPLICATION_CREDENTIAL, mark_retiring, renew_value, retiring_uid

# The digest of the password that the credential was minted under. A CredentialRotation empties it.
PASSWORD_HASH = "cobaltcore.c5c3.io/admin-password-hash"
_STALL_SECONDS = 300


def wanted_fields(access: Access, user: str, restricted: bool, rules: list[Manifest]) -> Manifest:
    fields: Manifest = {"userRef": user, "secretRef": access.credential_name, "unrestricted": not restricted}
    renamed = [
        {"serviceRef": rule["service"], "method": rule.get("method"), "path": rule.get("path")} for rule in rules
    ]
    access_rules = [{key: value for key, value in rule.items() if value} for rule in renamed]
    return fields | ({"accessRules": access_rules} if rules else {})


def ensure_credential(cluster: Cluster, access: Access, fields: Manifest, password_digest: str) -> tuple[Manifest, str]:
    """The ApplicationCredential, which may be terminating, and the cause if this call has deleted it."""
    wanted = claimed(cluster, managed(access, "ApplicationCredential", access.credential_name, fields, None, True))
    stamp = {"annotations": {PASSWORD_HASH: password_digest}}
    live = cluster.get(APPLICATION_CREDENTIAL, access.credential_name)
    with failing_as("SecretError"):
        retiring = retiring_uid(cluster.get(SECRET, access.credential_name))
    if live is None:
        return cluster.create({**wanted, "metadata": wanted["metadata"] | stamp}), ""
    require_writable(cluster, live, adopt=False)
    if status.is_terminating(live):
        return live, ""
    if cause := _cause_to_replace(live, fields, password_digest, retiring):
        with failing_as("SecretError"):
            mark_retiring(cluster, access, live)
        cluster.delete(live)
        with failing_as("SecretError"):
            renew_value(cluster, access)
        return live, cause
    login = {"cloudCredentialsRef": wanted["spec"]["cloudCredentialsRef"]}
    # The exact version keeps the stamp from overwriting a nudge that has just arrived.
    return cluster.patch(live, {"metadata": stamp, "spec": login}, exact_version=True), ""


def is_stuck(cluster: Cluster, credential: Manifest) -> bool:
    since = credential["metadata"].get("deletionTimestamp")
    return bool(since) and cluster.run.clock.seconds_since(since) > _STALL_SECONDS


def reflected(cluster: Cluster, credential: Manifest) -> Manifest:
    """The plane's `status.adminApplicationCredential`."""
    before = cluster.run.cr["status"].get("adminApplicationCredential", {})
    credential_id = status.row_id(credential)
    unrestricted = status.is_unrestricted(credential)
    if unrestricted is None:
        unrestricted = credential["spec"]["resource"].get("unrestricted", False)
    is_new = credential_id and credential_id != before.get("id")
    rotated = cluster.run.clock.timestamp() if is_new else before.get("lastRotation")
    fields = {"id": credential_id, "restricted": not unrestricted, "lastRotation": rotated}
    return {key: value for key, value in fields.items() if value}


def _cause_to_replace(live: Manifest, fields: Manifest, password_digest: str, retiring: str) -> str:
    stamped = live["metadata"].get("annotations", {}).get(PASSWORD_HASH, password_digest)
    if stamped != password_digest:
        return "the admin password has changed" if stamped else "a CredentialRotation asked for it"
    # Only these are compared, so that a default of K-ORC's never reads as a change.
    compared = ("userRef", "secretRef", "unrestricted", "accessRules")
    if any((live["spec"].get("resource", {}).get(key) or None) != (fields.get(key) or None) for key in compared):
        return "its restriction or its access rules have changed"
    return "its secret value is no longer usable" if retiring == live["metadata"]["uid"] else ""

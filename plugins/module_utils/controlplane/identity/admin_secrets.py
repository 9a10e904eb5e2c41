"""The two Secrets from which K-ORC gets its admin logins. Each is read, built and written inside one call."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass

from ...api.resources import Manifest, resource
from ...credentials.keyed_digests import keyed_digest
from ...credentials.korc import status
from ...credentials.korc.access import KORC_POLLING, Access
from ...credentials.korc.clouds import (
    CA_KEY,
    CLOUDS_KEY,
    Credential,
    Password,
    cloud_name_in,
    credential_document,
    credential_in,
    password_document,
    password_in,
)
from ...credentials.korc.objects import korc_kind
from ...credentials.korc.renaming import rename_cloud
from ...credentials.values import SECRET, values_of, write_secret
from ...engine.cluster import Cluster
from ...engine.overlay import UNKNOWN_VALUE
from ...engine.run import Pass
from ...kube.digests import digest
from ...kube.errors import StepError, Wait, failing_as
from .passwords import new_secret
from .plane import Source
from .round_trip import end_lookup
from .surviving import lookup_name, may_work, stored_credential

VALUE_KEY = "value"
# On the ApplicationCredential: the keyed digest of the password that it was minted under. A rotation empties it.
PASSWORD_HASH = "cobaltcore.c5c3.io/admin-password-hash"
# On the credential's Secret: the UID of an ApplicationCredential that must go, and take the Secret's value with it.
# It is set before the deletion and removed with the new value, so a pass that is cut in between loses nothing.
RETIRING = "smalt/retiring-credential"
# Beside it: the ids of the credentials that must leave Keystone, with spaces between.
# Each stays until Keystone has confirmed that.
REVOKING = "smalt/revoking-credential"
# And the id of the credential that a login has shown to be the plane's own.
PROVEN = "smalt/proven-credential"
APPLICATION_CREDENTIAL = korc_kind("ApplicationCredential")


@dataclass(frozen=True)
class Content:
    """What a role may know of the credential's Secret."""

    digest: str
    ca_digest: str
    remote_keys: list[str]


def read_admin_password(run: Pass, source: Source) -> str:
    with failing_as("AdminPasswordError"):
        password = _read(run, source, "WaitingForAdminPassword", "the admin password")
        try:
            return password.decode()
        except UnicodeDecodeError:
            raise StepError(
                f"the admin password in {source} is not UTF-8 text, so no clouds.yaml can hold it"
            ) from None


def read_ca_bundle(run: Pass, source: Source | None) -> bytes:
    with failing_as("CABundleError"):
        return _read(run, source, "WaitingForCABundle", f"the CA bundle that {source.field} names") if source else b""


def write_logins(
    cluster: Cluster, access: Access, password: str, ca_bundle: bytes, still_serves: Callable[[Credential], bool]
) -> Content:
    """A credential's document stays until its successor is proven. While there is none, both hold the password."""
    document = password_document(
        access, Password(access.admin_user, password, access.admin_project, access.admin_domain)
    )
    trust = {CA_KEY: ca_bundle} if ca_bundle else {}
    with failing_as("PasswordCloudError"):
        before = values_of(cluster.get(SECRET, access.password_cloud))
        # The Secret goes last, so that a pass that is cut on the way still finds the old name in it.
        if cloud_name_in(before.get(CLOUDS_KEY, b"")) not in ("", access.cloud_name):
            rename_cloud(cluster, access)
        write_secret(cluster, access.password_cloud, {**_without_login(before), CLOUDS_KEY: document, **trust})
    with failing_as("ApplicationCredentialError"):
        minted = cluster.get(APPLICATION_CREDENTIAL, access.credential_name)
    is_absent = minted is None
    minted = None if minted is None or status.is_terminating(minted) else minted
    with failing_as("SecretError"):
        secret = cluster.get(SECRET, access.credential_name)
    stored, retiring = values_of(secret), mark_on(secret, RETIRING)
    value, held = stored.get(VALUE_KEY, b""), credential_in(stored.get(CLOUDS_KEY, b""))
    if is_absent and secret is None and not cluster.run.check_mode:
        with failing_as("ExternalSecretError"):
            held = stored_credential(cluster, access)
        value = held.secret.encode() if held else b""
    current = held if held and held.id == status.row_id(minted) else None

    if minted and (not value or (current and current.secret.encode() != value)):
        # Keystone shows a credential's secret only once, so one whose value was lost or edited is of no more use.
        retiring = minted["metadata"]["uid"]
    elif retiring and not (minted and minted["metadata"]["uid"] == retiring):
        value, retiring = value if minted else b"", ""
    with failing_as("ApplicationCredentialError"):
        if held and (current or still_serves(held) or _awaits_adoption(cluster, access, held, value, minted)):
            document = credential_document(access, held)
    values = {
        **_without_login(stored),
        VALUE_KEY: value or new_secret().encode(),
        CLOUDS_KEY: document.encode(),
        **trust,
    }
    with failing_as("SeedCloudsYamlError" if value else "SecretError"):
        _write(cluster, access, values, retiring)
    if is_absent:
        with failing_as("ExternalSecretError"):
            end_lookup(cluster, lookup_name(access))
    return _content(cluster, values)


def password_digest(cluster: Cluster, access: Access, password: str) -> str:
    """Also puts it in place of the plain one that a predecessor has stamped, which would read as another password."""
    with failing_as("SecretError"):
        keyed = keyed_digest(cluster, password)
    with failing_as("ApplicationCredentialError"):
        minted = cluster.get(APPLICATION_CREDENTIAL, access.credential_name)
        if minted and mark_on(minted, PASSWORD_HASH) == digest(password):
            # The exact version keeps a nudge that has just arrived from being overwritten.
            cluster.patch(minted, {"metadata": {"annotations": {PASSWORD_HASH: keyed}}}, exact_version=True)
    return keyed


def _awaits_adoption(cluster: Cluster, access: Access, held: Credential, value: bytes, minted: Manifest | None) -> bool:
    """Whether it is the plane's present credential, whose row K-ORC has yet to find again after a restore."""
    # Its rules would refuse K-ORC the search.
    is_confined = minted and "accessRules" in minted["spec"].get("resource", {}) and not access.has_access_rules
    is_present = held.secret.encode() == value and not status.row_id(minted)
    return is_present and not is_confined and may_work(cluster, access, held)


def mark_retiring(cluster: Cluster, access: Access, minted: Manifest, is_own: bool) -> None:
    """A row that is not the plane's own stays in Keystone."""
    rows = revoking_ids(cluster, access) | ({status.row_id(minted)} - {""} if is_own else set())
    marks = {RETIRING: minted["metadata"]["uid"], REVOKING: " ".join(sorted(rows)) or None, PROVEN: None}
    _annotate(cluster, access, marks)


def mark_proven(cluster: Cluster, access: Access, row_id: str) -> None:
    _annotate(cluster, access, {PROVEN: row_id})


def mark_revoking(
    cluster: Cluster, access: Access, added: Set[str] = frozenset(), gone: Set[str] = frozenset()
) -> None:
    if added or gone:
        rows = (revoking_ids(cluster, access) | added) - gone
        _annotate(cluster, access, {REVOKING: " ".join(sorted(rows)) or None})


def revoking_ids(cluster: Cluster, access: Access) -> set[str]:
    return set(mark_on(cluster.get(SECRET, access.credential_name), REVOKING).split())


def renew_value(cluster: Cluster, access: Access) -> None:
    stored = values_of(cluster.get(SECRET, access.credential_name))
    _write(cluster, access, {**stored, VALUE_KEY: new_secret().encode()}, retiring="")


def mark_on(secret: Manifest | None, mark: str) -> str:
    return str((secret or {}).get("metadata", {}).get("annotations", {}).get(mark, ""))


def commit_credential(cluster: Cluster, access: Access, credential_id: str) -> tuple[Content, bool]:
    """Write the minted credential's document. Also tells whether K-ORC's copy holds that very credential."""
    with failing_as("SecretError"):
        values = values_of(cluster.get(SECRET, access.credential_name))
        if not values.get(VALUE_KEY):
            message = f'Waiting for key "{VALUE_KEY}" of Secret {access.namespace}/{access.credential_name}'
            raise Wait("WaitingForAppCredentialSecret", message, KORC_POLLING)
        credential = Credential(credential_id, values[VALUE_KEY].decode(errors="replace"))
        # The values of a Secret that a preview has already planned are unknown, and cannot be compared.
        if values[VALUE_KEY] != UNKNOWN_VALUE:
            values[CLOUDS_KEY] = credential_document(access, credential).encode()
            write_secret(cluster, access.credential_name, values)
    with failing_as("CloudsYamlError"):
        copy = values_of(cluster.get(SECRET, access.clouds_secret)).get(CLOUDS_KEY, b"")
    return _content(cluster, values), credential_in(copy, access.cloud_name) == credential


def _read(run: Pass, source: Source, reason: str, what: str) -> bytes:
    try:
        cluster = run.cluster(source.cluster)
    except Wait as wait:
        wait.requeue = KORC_POLLING
        raise
    secret = cluster.get(SECRET, source.name, source.namespace)
    if value := values_of(secret).get(source.key):
        return value
    if run.check_mode and secret is None:
        supplier = cluster.get(resource("ExternalSecret"), source.name, source.namespace)
        if supplier and cluster.is_planned(supplier):
            return UNKNOWN_VALUE
    raise Wait(reason, f"Waiting for {what}: {source} is {'missing or empty' if secret else 'not found'}", KORC_POLLING)


def _without_login(values: dict[str, bytes]) -> dict[str, bytes]:
    return {key: value for key, value in values.items() if key not in (CLOUDS_KEY, CA_KEY)}


def _write(cluster: Cluster, access: Access, values: dict[str, bytes], retiring: str) -> None:
    write_secret(cluster, access.credential_name, values, metadata={"annotations": {RETIRING: retiring or None}})


def _annotate(cluster: Cluster, access: Access, marks: Mapping[str, str | None]) -> None:
    secret = cluster.get(SECRET, access.credential_name)
    if secret and any(mark_on(secret, mark) != (value or "") for mark, value in marks.items()):
        cluster.patch(secret, {"metadata": {"annotations": dict(marks)}})


def _content(cluster: Cluster, values: dict[str, bytes]) -> Content:
    ca_bundle = values.get(CA_KEY, b"")
    keys = [CLOUDS_KEY, CA_KEY] if ca_bundle else [CLOUDS_KEY]
    document = values.get(CLOUDS_KEY, b"")
    # It stands in annotations, and the admin password may be one that can be guessed.
    whole = keyed_digest(cluster, document + ca_bundle) if password_in(document) else digest(document + ca_bundle)
    return Content(whole, digest(ca_bundle), keys)

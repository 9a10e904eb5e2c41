"""Asking a credential's own controller to replace it. A rotation never mints or deletes anything itself."""

import json

from ...api.resources import Manifest
from ...credentials.keyed_digests import keyed_digest_of
from ...engine.cluster import Cluster
from ...engine.own_metadata import annotate
from ...engine.run import Pass
from ...kube.digests import digest
from ...kube.errors import ApiError
from .accounts import GENERATION, USER, generation_of
from .admin_secrets import PASSWORD_HASH, read_admin_password
from .ages import days_after, issued_at, stamp
from .plane import admin_password_source
from .superseded import GRACE_DAYS

# On a CredentialRotation: its generation, and the credential that this generation is to replace.
_REPLACES = "smalt/replaces"
# Beside it: the UID and the digest of the spec whose request has been passed on. Empty while one is under way.
_SERVED = "smalt/served"


def is_served(rotation: Manifest) -> bool:
    """Whether a CredentialRotation's present spec has had its re-mint.

    A restored one has a new UID, no status, and the generation 1.
    """
    metadata = rotation["metadata"]
    if rotation["status"].get("lastTriggeredGeneration") == metadata["generation"]:
        return True
    if metadata["generation"] != 1:
        return False
    notes = metadata.get("annotations", {})
    # One that was saved before there was such a record has only the note of its request.
    uid, _, spec = notes.get(_SERVED, notes.get(_REPLACES, "").partition("/")[0]).partition("/")
    return uid not in ("", metadata["uid"]) and spec in ("", _spec_digest(rotation))


def record_served(run: Pass) -> None:
    """The record of a restored one stays as it is, since its old UID is what tells of the restore."""
    spec = _spec_digest(run.cr)
    if not run.cr["metadata"].get("annotations", {}).get(_SERVED, "").endswith(f"/{spec}"):
        is_restored = run.cr["status"].get("lastTriggeredGeneration") is None and is_served(run.cr)
        annotate(run, {_SERVED: f"{'restored' if is_restored else run.cr['metadata']['uid']}/{spec}"})
    run.state.status["lastTriggeredGeneration"] = run.cr["metadata"]["generation"]


def _spec_digest(rotation: Manifest) -> str:
    return digest(json.dumps(rotation["spec"], sort_keys=True))[:16]


def is_outdated(run: Pass, credential: Manifest, plane: Manifest) -> bool:
    """The credential must have been read before this call, or a mint in between would look like a new password."""
    password = read_admin_password(run, admin_password_source(plane))
    # The plain digest is a predecessor's, until the plane's next pass.
    current = (digest(password), keyed_digest_of(plane, run.management, password))
    stamped = credential["metadata"].get("annotations", {}).get(PASSWORD_HASH, current[0])
    return stamped not in current and not (is_served(run.cr) and stamped == "")


def follow_schedule(run: Pass, target: Manifest, owner: Manifest, lifetime_days: int | None) -> bool:
    """Whether the credential is that old. Its successor starts at zero, so missed intervals rotate once."""
    if lifetime_days is None:
        run.state.status |= {"lastRotation": None, "nextRotation": None}
        return False
    issued = issued_at(target, owner)
    due = days_after(issued, lifetime_days)
    run.state.status |= {"lastRotation": stamp(issued), "nextRotation": stamp(due)}
    run.state.credential_times["due"] = due.timestamp()
    if (left := -run.clock.seconds_since(stamp(due))) > 0:
        run.requeue_within(left)
    return left <= 0


def nudge(run: Pass, cluster: Cluster, target: Manifest, once: bool, grace_days: int | None) -> bool:
    """Empty the annotation that the controller compares. Tells whether that changed anything.

    With `once`, the rotation first notes which credential it means. A pass that was cut before it wrote the status
    then finds that credential replaced, and leaves the successor alone.
    """
    metadata = target["metadata"]
    is_user = target["kind"] == USER.kind
    if once:
        request = f"{run.cr['metadata']['uid']}/{run.cr['metadata']['generation']}:"
        meant = request + metadata["uid"] + (f"/{generation_of(target)}" if is_user else "")
        noted = run.cr["metadata"].get("annotations", {}).get(_REPLACES, "")
        if noted.startswith(request) and noted != meant:
            return False
        if noted != meant:
            annotate(run, {_REPLACES: meant, _SERVED: ""})
    mark = GENERATION if is_user else PASSWORD_HASH
    current = metadata.get("annotations", {}).get(mark)
    # A schedule must not undo the grace period of a request that is waiting to be served.
    if (current == "" and not once) or "deletionTimestamp" in metadata or (is_user and current is None):
        return False
    notes = {mark: ""} | ({} if is_user or grace_days is None else {GRACE_DAYS: str(grace_days)})
    # A User outlives its password, so only its version shows that this is still the one that was found too old.
    exact = is_user and not once
    try:
        cluster.patch(target, {"metadata": {"annotations": notes}}, exact_version=exact)
    except ApiError as error:
        if exact and error.code == 409:
            run.requeue_within(1)
            return False
        # It was deleted or replaced since it was read, which is all that was wanted.
        if error.code == 404 or (error.code in (409, 422) and "uid" in error.cause.lower()):
            return False
        raise
    return bool(current != "")

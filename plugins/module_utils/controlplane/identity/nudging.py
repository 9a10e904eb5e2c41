"""Asking a credential's own controller to replace it. A rotation never mints or deletes anything itself."""

from ...api.resources import Manifest
from ...engine.cluster import Cluster
from ...engine.own_metadata import annotate
from ...engine.run import Pass
from ...kube.digests import digest
from ...kube.errors import ApiError
from .accounts import GENERATION, USER, generation_of
from .admin_secrets import read_admin_password
from .ages import days_after, issued_at, stamp
from .minting import PASSWORD_HASH
from .plane import admin_password_source
from .superseded import GRACE_DAYS

# On a CredentialRotation: its generation, and the credential that this generation is to replace.
_REPLACES = "smalt/replaces"


def is_outdated(run: Pass, credential: Manifest, plane: Manifest) -> bool:
    """The credential must have been read before this call, or a mint in between would look like a new password."""
    current = digest(read_admin_password(run, admin_password_source(plane)))
    stamped = credential["metadata"].get("annotations", {}).get(PASSWORD_HASH, current)
    served = run.cr["status"].get("lastTriggeredGeneration") == run.cr["metadata"]["generation"]
    return stamped != current and not (served and stamped == "")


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
        annotate(run, {_REPLACES: meant})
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

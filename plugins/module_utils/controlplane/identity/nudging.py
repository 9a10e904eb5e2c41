"""Asking a credential's own controller to replace it. A rotation never mints or deletes anything itself."""

from ...api.resources import Manifest
from ...engine.cluster import Cluster
from ...engine.own_metadata import annotate
from ...engine.run import Pass
from ...kube.digests import digest
from ...kube.errors import ApiError
from .accounts import GENERATION, USER, generation_of
from .admin_secrets import read_admin_password
from .minting import PASSWORD_HASH
from .plane import admin_password_source

# On a CredentialRotation: its generation, and the credential that this generation is to replace.
_REPLACES = "smalt/replaces"


def is_outdated(run: Pass, credential: Manifest, plane: Manifest) -> bool:
    """The credential must have been read before this call, or a mint in between would look like a new password."""
    current = digest(read_admin_password(run, admin_password_source(plane)))
    stamped = credential["metadata"].get("annotations", {}).get(PASSWORD_HASH, current)
    served = run.cr["status"].get("lastTriggeredGeneration") == run.cr["metadata"]["generation"]
    return stamped != current and not (served and stamped == "")


def nudge(run: Pass, cluster: Cluster, target: Manifest, once: bool) -> bool:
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
    if current == "" or "deletionTimestamp" in metadata or (is_user and current is None):
        return False
    try:
        cluster.patch(target, {"metadata": {"annotations": {mark: ""}}})
    except ApiError as error:
        # It was deleted or replaced since it was read, which is all that was wanted.
        if error.code == 404 or (error.code in (409, 422) and "uid" in error.cause.lower()):
            return False
        raise
    return True

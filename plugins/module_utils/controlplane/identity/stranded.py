"""What a ControlPlane of the same name has left behind when its finalizer was removed by hand.

The garbage collector has deleted its K-ORC objects and their logins at once. K-ORC logs in before it lets go of
anything, and holds the logins' Secrets until then.
"""

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import Access
from ...credentials.korc.clouds import CLOUDS_KEY, credential_in
from ...credentials.korc.objects import KINDS, korc_kind
from ...credentials.korc.releasing import release_from
from ...credentials.values import SECRET, values_of, write_secret
from ...engine.cluster import Cluster
from ...engine.ownership import controller_of, owns
from .admin_secrets import VALUE_KEY, mark_revoking
from .passwords import new_secret


def is_left_behind(cluster: Cluster, live: Manifest) -> bool:
    if not status.is_terminating(live):
        return False
    plane, controller = cluster.run.cr["metadata"], controller_of(live) or {}
    if (controller.get("kind"), controller.get("name")) == ("ControlPlane", plane["name"]):
        return bool(controller["uid"] != plane["uid"])
    return owns(cluster, live) and bool(live["metadata"]["deletionTimestamp"] <= plane["creationTimestamp"])


def release_stranded(cluster: Cluster, access: Access) -> None:
    """No row goes with these. A credential is left to K-ORC, which revokes it once it has a login again."""
    if "adminApplicationCredential" in cluster.run.cr["status"]:
        return
    logins = (cluster.get(SECRET, name) for name in (access.clouds_secret, access.password_cloud))
    held = [secret for secret in logins if secret and status.is_terminating(secret)]
    if not held:
        return
    # K-ORC lets go of a credential unrevoked when its request fails, and then only this copy knows of it.
    for old in filter(None, (credential_in(values_of(secret).get(CLOUDS_KEY, b"")) for secret in held)):
        if cluster.get(SECRET, access.credential_name) is None:
            write_secret(cluster, access.credential_name, {VALUE_KEY: new_secret()})
        mark_revoking(cluster, access, added={old.id})
    found = (korc for kind in KINDS if kind != "ApplicationCredential" for korc in cluster.list(korc_kind(kind)))
    # The Secrets go last, so that a pass that is cut comes here again.
    for live in [*(korc for korc in found if is_left_behind(cluster, korc)), *held]:
        release_from(cluster, live)

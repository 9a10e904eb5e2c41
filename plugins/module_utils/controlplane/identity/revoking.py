"""Revoking the admin credentials of a ControlPlane that is being deleted, and making sure of it."""

from ...credentials.korc import status
from ...credentials.korc.access import Access
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from .accounts import USER
from .admin_secrets import APPLICATION_CREDENTIAL, mark_retiring
from .superseded import Revocation, Superseded


def revoke_all(cluster: Cluster, access: Access, may_try_again: bool) -> Revocation:
    live = cluster.get(APPLICATION_CREDENTIAL, access.credential_name)
    live = live if live and owns(cluster, live) else None
    if live:
        mark_retiring(cluster, access, live, is_own=not status.is_detached(live))
        cluster.delete(live)
    revocation = Superseded(cluster, access).revoke(True, may_try_again, leaving=status.row_id(live))
    if live:
        revocation.awaits(live)
    if revocation.remaining:
        _keep_available(cluster, access)
    return revocation


def _keep_available(cluster: Cluster, access: Access) -> None:
    """K-ORC revokes only while the user's import is available, and the store no longer renews that one's login."""
    user = cluster.get(USER, access.admin_import)
    if user and owns(cluster, user) and not status.is_available(user):
        cluster.patch(user, {"spec": {"cloudCredentialsRef": {"secretName": access.password_cloud}}})

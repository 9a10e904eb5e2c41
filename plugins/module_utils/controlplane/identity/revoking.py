"""Revoking the admin credential of a ControlPlane that is being deleted, and making sure of it."""

from typing import NamedTuple

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import Access
from ...credentials.korc.asking import Keystone, Unanswered
from ...credentials.values import SECRET
from ...engine.cluster import Cluster, address
from ...engine.ownership import owns
from ...kube.client import describe
from .accounts import USER
from .admin_secrets import APPLICATION_CREDENTIAL, REVOKING, mark_on, mark_retiring, mark_revoked
from .minting import credential_object, wanted_fields


class Revocation(NamedTuple):
    # What may still be in Keystone. Empty once nothing is.
    remaining: str = ""
    # The object, while K-ORC is deleting it.
    terminating: Manifest | None = None
    obstacle: str = ""


def revoke(cluster: Cluster, access: Access, may_try_again: bool) -> Revocation:
    live = cluster.get(APPLICATION_CREDENTIAL, access.credential_name)
    row_id = mark_on(cluster.get(SECRET, access.credential_name), REVOKING)
    user = f"{access.plane}-user-admin"
    if live and owns(cluster, live):
        _keep_available(cluster, access, user)
        # One that was made to adopt the row must do so before it goes.
        if status.row_id(live) or not (row_id and may_try_again):
            mark_retiring(cluster, access, live)
            cluster.delete(live)
        return Revocation(describe(*address(live)), live)
    if live or not row_id or cluster.run.check_mode:
        return Revocation()
    remaining = f"the application credential {row_id}"
    try:
        row = next((row for row in Keystone(cluster, access).own_credentials() if row["id"] == row_id), None)
    except Unanswered as failure:
        return Revocation(remaining, obstacle=str(failure))
    if row is None:
        mark_revoked(cluster, access)
        return Revocation()
    # K-ORC lets go of a credential without revoking it when a request fails.
    if may_try_again:
        cluster.create(credential_object(cluster, access, wanted_fields(access, user, True, []), row["name"]))
    return Revocation(remaining)


def _keep_available(cluster: Cluster, access: Access, name: str) -> None:
    """K-ORC revokes only while the user's import is available, and the store no longer renews that one's login."""
    user = cluster.get(USER, name)
    if user and owns(cluster, user) and not status.is_available(user):
        cluster.patch(user, {"spec": {"cloudCredentialsRef": {"secretName": access.password_cloud}}})

"""Following a new cloudName in the K-ORC objects that no step would write again."""

from ...engine.cluster import Cluster
from ...engine.ownership import owns
from .access import Access
from .objects import KINDS, korc_kind

_OF_A_REGISTRATION = "c5c3.io/keystoneservice-name"


def rename_cloud(cluster: Cluster, access: Access) -> None:
    """One that is being deleted, or whose registration is refused, still needs a login to remove its row."""
    for kind in KINDS:
        for korc in cluster.list(korc_kind(kind)):
            is_ours = owns(cluster, korc) or _OF_A_REGISTRATION in korc["metadata"].get("labels", {})
            secret = korc["spec"].get("cloudCredentialsRef", {}).get("secretName")
            if is_ours and secret in (access.password_cloud, access.clouds_secret):
                cluster.patch(korc, {"spec": {"cloudCredentialsRef": {"cloudName": access.cloud_name}}})

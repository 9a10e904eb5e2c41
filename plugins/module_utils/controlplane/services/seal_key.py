"""The static seal key of a dedicated OpenBao. Without this very key, all that the instance stores is lost."""

import base64
import secrets

from ...api.resources import Manifest, resource
from ...credentials.values import SECRET, values_of
from ...engine.cluster import Cluster
from ...engine.ownership import controller_of, ownership_labels, require_writable
from ...kube.errors import StepError, Wait
from ...kube.intervals import SECRET_POLLING

_INSTANCE = resource("OpenBaoCluster")
_KEY = "key"


def ensure_seal_key(cluster: Cluster, namespace: str, instance_name: str) -> None:
    """Store a key before the instance exists, and make the instance its owner afterwards.

    The plane marks the Secret by labels alone: the OpenBao operator uses only a Secret that the instance controls.
    """
    name = f"{instance_name}-unseal-key"
    instance, secret = cluster.get(_INSTANCE, instance_name, namespace), cluster.get(SECRET, name, namespace)
    if instance:
        require_writable(cluster, instance, adopt=False)
    if secret and not _is_controlled_by(secret, instance):
        require_writable(cluster, secret, adopt=False)
    for found in filter(None, (instance, secret)):
        if "deletionTimestamp" in found["metadata"]:
            message = f"Waiting for the earlier {found['kind']} {namespace}/{found['metadata']['name']} to be deleted"
            raise Wait("WaitingForOpenBaoInstance", message, SECRET_POLLING)

    if secret and values_of(secret).get(_KEY):
        # Also drops the reference to a deleted instance, for which the garbage collector would take the key away.
        cluster.patch(secret, {"metadata": _marks(cluster, secret, instance)}, exact_version=True)
    elif instance:
        labels = ", ".join(f"{key}={value}" for key, value in ownership_labels(cluster).items())
        raise StepError(
            f"Secret {namespace}/{name} has lost the seal key of OpenBaoCluster {instance_name}, and a new key could"
            f" not unseal it; restore the Secret with the labels {labels}, or delete the OpenBaoCluster and its data"
        )
    elif secret:
        cluster.patch(secret, {"metadata": _marks(cluster, secret, None), "data": _new_key()}, exact_version=True)
    else:
        metadata = {"name": name, "namespace": namespace, "labels": ownership_labels(cluster)}
        cluster.create(
            {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": "Opaque", "data": _new_key()}
        )


def _is_controlled_by(secret: Manifest, instance: Manifest | None) -> bool:
    return instance is not None and (controller_of(secret) or {}).get("uid") == instance["metadata"]["uid"]


def _marks(cluster: Cluster, secret: Manifest, instance: Manifest | None) -> Manifest:
    marks: Manifest = {"labels": ownership_labels(cluster)}
    if not _is_controlled_by(secret, instance):
        owners = [owner for owner in secret["metadata"].get("ownerReferences", ()) if owner["kind"] != _INSTANCE.kind]
        if instance:
            owner = {"apiVersion": _INSTANCE.api_version, "kind": _INSTANCE.kind, "controller": True}
            owners.append({**owner, "name": instance["metadata"]["name"], "uid": instance["metadata"]["uid"]})
        marks["ownerReferences"] = owners or None
    return marks


def _new_key() -> dict[str, str]:
    """The value is itself base64 text."""
    return {_KEY: base64.b64encode(base64.b64encode(secrets.token_bytes(32))).decode()}

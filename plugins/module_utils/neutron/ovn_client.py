"""Copying the client certificate that an OVNCentral publishes to where the pods can mount it."""

from ..credentials.values import SECRET, values_of, write_secret
from ..engine.cluster import Cluster
from ..kube.digests import digest_entries
from ..kube.errors import Wait, failing_as
from ..kube.intervals import SECRET_POLLING

_KEYS = ("tls.crt", "tls.key", "ca.crt")


def identity_digest(cluster: Cluster, name: str, namespace: str) -> str:
    """The digest of a client Secret that pods mount directly; nothing while it is absent or incomplete."""
    values = values_of(cluster.get(SECRET, name, namespace))
    return digest_entries({key: values[key] for key in _KEYS}) if all(map(values.get, _KEYS)) else ""


def mirror_identity(origin: Cluster, source_name: str, source_namespace: str, cluster: Cluster, name: str) -> str:
    """Returns the digest of the three values."""
    subject = f"OVN client Secret {source_namespace}/{source_name}"
    with failing_as("OVNClientSecretReadError", instead_of_subject=f"reading {subject}"):
        source = origin.get(SECRET, source_name, source_namespace)
    if source is None:
        raise Wait("OVNClientSecretPending", f"Waiting for the {subject} the OVNCentral publishes", SECRET_POLLING)
    values = values_of(source)
    for key in _KEYS:
        if not values.get(key):
            raise Wait("OVNClientSecretIncomplete", f"{subject} carries no {key} yet", SECRET_POLLING)
    identity = {key: values[key] for key in _KEYS}
    with failing_as("OVNClientSecretMirrorFailed"):
        write_secret(cluster, name, identity, sources=[source])
    return digest_entries(identity)

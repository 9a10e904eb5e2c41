"""The store from which a plane copies OpenBao's address and auth mount. Each cluster can have its own."""

from ..api.controlplane.paths import block_at, value_at
from ..api.neighbours import SHARED_STORE
from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster


def source_reference(plane: Manifest) -> tuple[str, str]:
    """Its kind and name."""
    chosen = block_at(plane, "spec.secretStoreRef")
    return chosen.get("kind") or "ClusterSecretStore", chosen.get("name") or SHARED_STORE


def connection_of(store: Manifest | None) -> Manifest:
    """Its `server` and `auth_mount`, as far as it has them."""
    vault = block_at(store, "spec.provider.vault")
    found = {"server": vault.get("server"), "auth_mount": value_at(vault, "auth.kubernetes.mountPath")}
    return {key: value for key, value in found.items() if value}


def connection_on(cluster: Cluster, namespace: str, at_home: Manifest) -> Manifest:
    """An auth mount asks one API server, so a target's own store counts before the management cluster's."""
    if not cluster.is_remote:
        return at_home
    kind, name = source_reference(cluster.run.cr)
    return {**at_home, **connection_of(cluster.get(resource(kind), name, namespace))}


def own_mount_advice(cluster: str) -> str:
    return (
        f"apply examples/openbao-store.yaml there, with the mountPath kubernetes/{cluster}"
        " and a server at which that cluster reaches OpenBao"
    )

"""What the examples expect to find in a cluster."""

import secrets

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .api import Api, manifest
from .stand_ins.vault import Vault

CLUSTER_STORE = "openbao-cluster-store"


def secret_store(kind: str, namespace: str, name: str) -> Manifest:
    """A store that the real schema accepts. Nothing dials its server."""
    vault = {
        "server": "https://openbao.shared-services.svc:8200",
        "path": "kv-v2",
        "version": "v2",
        "auth": {"kubernetes": {"mountPath": "kubernetes/management", "role": "eso"}},
    }
    return manifest(kind, namespace, name, spec={"provider": {"vault": vault}})


def seed_cluster_store(api: Api) -> None:
    api.apply(secret_store("ClusterSecretStore", "", CLUSTER_STORE))
    api.wait_for_condition("ClusterSecretStore", "", CLUSTER_STORE)


def seed_neutron(api: Api, namespace: str) -> None:
    transport_url = f"rabbit://neutron:{secrets.token_hex(12)}@rabbitmq.{namespace}.svc:5672/"
    api.put_secret(namespace, "neutron-db", {"username": "neutron", "password": secrets.token_hex(12)})
    api.put_secret(namespace, "keystone-admin", {"password": secrets.token_hex(12)})
    api.put_secret(namespace, "neutron-basic-messaging", {"transport_url": transport_url})
    api.apply(manifest("MariaDB", namespace, "openstack-db", spec={"storage": {"size": "1Gi"}}))
    api.apply(manifest("OVNCentral", namespace, "neutron-basic-ovn", spec={}))
    seed_cluster_store(api)
    api.wait_for_condition("MariaDB", namespace, "openstack-db")
    api.wait_for_condition("OVNCentral", namespace, "neutron-basic-ovn")


def seed_control_plane(api: Api, vault: Vault, namespace: str, name: str, keystone_namespace: str, ovn: str) -> str:
    password = secrets.token_urlsafe(18)
    vault.write(f"bootstrap/{keystone_namespace}/{name}-keystone/admin", {"password": password})
    seed_cluster_store(api)
    seed_services(api, namespace, ovn)
    return password


def seed_services(api: Api, namespace: str, ovn: str) -> None:
    api.put_secret(namespace, "horizon-secret-key", {"secret-key": secrets.token_urlsafe(32)})
    if ovn:
        api.apply(manifest("OVNCentral", namespace, ovn, spec={}))
        api.wait_for_condition("OVNCentral", namespace, ovn)

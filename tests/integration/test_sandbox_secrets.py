import pytest

from smalt_sandbox import Sandbox, condition, manifest
from smalt_sandbox.seeds import CLUSTER_STORE, seed_cluster_store

STORE = {"kind": "ClusterSecretStore", "name": CLUSTER_STORE}


@pytest.fixture
def vault(sandbox):
    seed_cluster_store(sandbox.api)
    return sandbox.stand_ins.vault


def external_secret(namespace, name, path):
    data = [{"secretKey": "password", "remoteRef": {"key": path, "property": "password"}}]
    return manifest("ExternalSecret", namespace, name, spec={"secretStoreRef": STORE, "data": data})


def certificate(namespace, name):
    return manifest("Certificate", namespace, name, spec={"secretName": name, "issuerRef": {"name": "any"}})


def let_stand_in_look(sandbox, namespace, kind):
    sandbox.stand_ins.hold(namespace, kind).release()


def test_openbao_needs_its_tenant_to_start_and_the_tenant_outlasts_it(sandbox, api, namespace):
    tenant = manifest("OpenBaoTenant", namespace, "tenant", spec={"targetNamespace": namespace})
    api.create(manifest("OpenBaoCluster", namespace, "bao", spec={"tls": {"mode": "External"}}))
    api.wait_for_condition("OpenBaoCluster", namespace, "bao", "Available", "False", reason="TenantMissing")
    for obj in (tenant, certificate(namespace, "bao-tls-server"), certificate(namespace, "bao-tls-ca")):
        api.create(obj)
    api.wait_for_condition("OpenBaoCluster", namespace, "bao", "Available")

    assert api.delete("OpenBaoTenant", namespace, "tenant")
    let_stand_in_look(sandbox, namespace, "OpenBaoTenant")
    assert api.get("OpenBaoTenant", namespace, "tenant")
    api.delete("OpenBaoCluster", namespace, "bao")
    api.wait_until_gone("OpenBaoTenant", namespace, "tenant")


def test_nova_publishes_the_compute_contract(api, namespace):
    api.create(manifest("Nova", namespace, "nova", spec={"metadata": {"sharedSecretRef": {"name": "metadata"}}}))
    api.wait_for_condition("Nova", namespace, "nova", "Ready", "False", reason="WaitingForMetadataSharedSecret")
    api.put_secret(namespace, "metadata", {"shared_secret": "signing"})
    assert api.wait_for_condition("Nova", namespace, "nova")["status"]["observedGeneration"] == 1
    assert api.secret(namespace, "nova-compute-config")["metadata_proxy_shared_secret"] == "signing"


def test_a_held_service_keeps_its_old_status_and_its_finalizer(sandbox, api, namespace):
    api.create(manifest("Glance", namespace, "glance", spec={"region": "one"}))
    api.wait_for_condition("Glance", namespace, "glance")
    with sandbox.stand_ins.hold(namespace, "Glance"):
        api.patch("Glance", namespace, "glance", {"spec": {"region": "two"}})
        api.delete("Glance", namespace, "glance")
        let_stand_in_look(sandbox, namespace, "Glance")
        glance = api.get("Glance", namespace, "glance")
        assert (condition(glance, "Ready")["status"], glance["status"]["observedGeneration"]) == ("True", 1)
    assert api.get("Glance", namespace, "glance") is None


def test_a_second_sandbox_is_a_target_cluster_and_leaves_nothing(sandbox, api, vault, namespace):
    path = f"bootstrap/{namespace}/keystone/admin"
    vault.write(path, {"password": "shared"})
    with Sandbox() as edge:
        sandbox.stand_ins.add_target_cluster(namespace, edge.stand_ins)
        edge.create_namespace(namespace)
        seed_cluster_store(edge.api)
        edge.api.create(external_secret(namespace, "admin", path))
        spec = {"targetClusterRef": {"name": namespace}, "bootstrap": {"adminPasswordSecretRef": {"name": "admin"}}}
        api.create(manifest("Keystone", namespace, "keystone", spec=spec))
        api.wait_for_condition("Keystone", namespace, "keystone")
        assert sandbox.stand_ins.keystones[namespace].accepts("admin", "shared")
        assert api.secret(namespace, "admin") is None
        del sandbox.stand_ins.target_clusters[namespace]
        sandbox.stand_ins.stop(namespace)
    assert not edge.folder.exists()

import pytest

from smalt_sandbox import Sandbox, condition, manifest, wait_for
from smalt_sandbox.seeds import CLUSTER_STORE, secret_store, seed_cluster_store

STORE = {"kind": "ClusterSecretStore", "name": CLUSTER_STORE}


@pytest.fixture
def vault(sandbox):
    seed_cluster_store(sandbox.api)
    return sandbox.stand_ins.vault


def external_secret(namespace, name, path):
    data = [{"secretKey": "password", "remoteRef": {"key": path, "property": "password"}}]
    return manifest("ExternalSecret", namespace, name, spec={"secretStoreRef": STORE, "data": data})


def generated_secret(namespace, name, kind, interval="24h0m0s", **source):
    source["sourceRef"] = {"generatorRef": {"kind": kind, "name": name}}
    return manifest("ExternalSecret", namespace, name, spec={"refreshInterval": interval, "dataFrom": [source]})


def certificate(namespace, name):
    return manifest("Certificate", namespace, name, spec={"secretName": name, "issuerRef": {"name": "any"}})


def nudge(api, kind, namespace, name):
    api.patch(kind, namespace, name, {"metadata": {"annotations": {"force-sync": "1"}}})


def let_stand_in_look(sandbox, namespace, kind):
    sandbox.stand_ins.hold(namespace, kind).release()


def test_an_external_secret_waits_for_its_path_and_refreshes_only_when_nudged(sandbox, api, vault, namespace):
    path = f"bootstrap/{namespace}/keystone/admin"
    api.create(external_secret(namespace, "admin", path))
    api.wait_for_condition("ExternalSecret", namespace, "admin", "Ready", "False", reason="SecretSyncedError")
    vault.write(path, {"password": "one"})
    api.wait_for_condition("ExternalSecret", namespace, "admin")

    vault.write(path, {"password": "two"})
    let_stand_in_look(sandbox, namespace, "ExternalSecret")
    assert api.secret(namespace, "admin") == {"password": "one"}
    nudge(api, "ExternalSecret", namespace, "admin")
    wait_for(lambda: api.secret(namespace, "admin") == {"password": "two"}, "the new value")

    vault.write(path, {"password": "three"})
    sandbox.stand_ins.refresh("ExternalSecret", namespace, "admin")
    assert api.secret(namespace, "admin") == {"password": "three"}
    api.delete("ExternalSecret", namespace, "admin")
    api.wait_until_gone("Secret", namespace, "admin")


def test_a_push_secret_ignores_its_source_and_purges_through_its_store(sandbox, api, vault, namespace):
    path = f"openstack/keystone/{namespace}/backup"
    spec = {
        "deletionPolicy": "Delete",
        "secretStoreRefs": [{"kind": "SecretStore", "name": "tenant"}],
        "selector": {"secret": {"name": "source"}},
        "data": [{"match": {"remoteRef": {"remoteKey": path}}}],
    }
    api.create(secret_store("SecretStore", namespace, "tenant"))
    api.put_secret(namespace, "source", {"a": "one"})
    api.create(manifest("PushSecret", namespace, "backup", spec=spec))
    first = api.wait_for_condition("PushSecret", namespace, "backup")["status"]["syncedResourceVersion"]

    api.put_secret(namespace, "source", {"a": "two"})
    let_stand_in_look(sandbox, namespace, "PushSecret")
    assert vault.read(path) == {"a": "one"}
    nudge(api, "PushSecret", namespace, "backup")
    api.wait_for_object("PushSecret", namespace, "backup", lambda obj: obj["status"]["syncedResourceVersion"] != first)
    assert vault.read(path) == {"a": "two"}

    api.delete("SecretStore", namespace, "tenant")
    api.delete("PushSecret", namespace, "backup")
    api.wait_for_condition("PushSecret", namespace, "backup", "Ready", "False")
    assert vault.paths(namespace) == [path]
    api.create(secret_store("SecretStore", namespace, "tenant"))
    api.wait_until_gone("PushSecret", namespace, "backup")
    assert vault.paths(namespace) == []


def test_a_store_waits_for_its_client_certificate(api, namespace):
    store = secret_store("SecretStore", namespace, "tenant")
    store["spec"]["provider"]["vault"]["tls"] = {"certSecretRef": {"name": "client"}}
    api.create(store)
    api.wait_for_condition("SecretStore", namespace, "tenant", "Ready", "False")
    api.create(certificate(namespace, "client"))
    api.wait_for_condition("SecretStore", namespace, "tenant")
    assert set(api.secret(namespace, "client")) == {"tls.crt", "tls.key", "ca.crt"}


def test_the_database_engine_issues_a_login_once_the_tenant_is_onboarded(api, vault, namespace):
    path = f"database/mariadb/creds/keystone-{namespace}"
    provider = secret_store("SecretStore", namespace, "unused")["spec"]["provider"]["vault"]
    with vault.denying(path):
        api.create(manifest("VaultDynamicSecret", namespace, "db", spec={"path": path, "provider": provider}))
        api.create(generated_secret(namespace, "db", "VaultDynamicSecret"))
        api.wait_for_condition("ExternalSecret", namespace, "db", "Ready", "False")
    api.wait_for_condition("ExternalSecret", namespace, "db")
    username = api.secret(namespace, "db")["username"]
    assert username.startswith("v-")
    assert [login for issuer, login in vault.issued if issuer == path] == [username]


def test_a_generated_password_is_renamed_and_kept(sandbox, api, namespace):
    rewrite = [{"regexp": {"source": "^password$", "target": "shared_secret"}}]
    api.create(manifest("Password", namespace, "shared", spec={"length": 32}))
    api.create(generated_secret(namespace, "shared", "Password", "0s", rewrite=rewrite))
    api.wait_for_condition("ExternalSecret", namespace, "shared")
    value = api.secret(namespace, "shared")["shared_secret"]
    nudge(api, "ExternalSecret", namespace, "shared")
    let_stand_in_look(sandbox, namespace, "ExternalSecret")
    assert (len(value), api.secret(namespace, "shared")) == (32, {"shared_secret": value})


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

"""Keystone, and the store and the credentials that it needs first."""

from smalt_sandbox import manifest
from smalt_sandbox.seeds import secret_store
from tests.support.driving import ROOT, SMALT

TENANT_STORE = {"kind": "SecretStore", "name": "openbao-tenant-store"}

BOOTSTRAP = "`smalt bootstrap -f FILE`"


def vault_provider(role, account, certificate, server="https://openbao.shared-services.svc:8200"):
    login = {"mountPath": "kubernetes/management", "role": role, "serviceAccountRef": {"name": account}}
    return {
        "server": server,
        "version": "v2",
        "auth": {"kubernetes": login},
        "tls": {"certSecretRef": {"name": certificate}, "keySecretRef": {"name": certificate}},
        "caProvider": {"type": "Secret", "name": certificate, "key": "ca.crt"},
    }


def test_each_step_waits_for_the_one_before(sandbox, api, new_plane, namespace):
    stand_ins, path = sandbox.stand_ins, f"bootstrap/{namespace}/cloud-keystone/admin"
    certificates, keystone = stand_ins.hold(namespace, "Certificate"), stand_ins.hold(namespace, "Keystone")
    plane = new_plane()
    stand_ins.vault.delete(path)

    store = f'SecretStore "openbao-tenant-store" in namespace "{namespace}" on the management cluster is not ready: '
    issuer = (
        "its Certificate eso-tenant-client-tls is not issued, and needs the ClusterIssuer openbao-ca-issuer,"
        " which `smalt apply -f examples/openbao-issuer.yaml` creates"
    )
    plane.expect("ESOTenantStoreReady", "SecretStoreNotReady", store + issuer, 10)
    with stand_ins.fail(namespace, "SecretStore"):
        certificates.release()
        role = "it has not logged in to https://openbao.shared-services.svc:8200 with the role eso-tenant"
        plane.expect("ESOTenantStoreReady", "SecretStoreNotReady", f"{store}{role}, which {BOOTSTRAP} creates", 10)
    assert api.list("ExternalSecret", namespace) == []

    with stand_ins.vault.denying(f"database/mariadb/creds/keystone-{namespace}"):
        unsynced = (
            f"ExternalSecret {namespace}/cloud-keystone-db-credentials has not synced; it reads"
            f" database/mariadb/creds/keystone-{namespace}, which {BOOTSTRAP} creates in OpenBao"
        )
        plane.expect("DBCredentialsReady", "WaitingForDBCredentialSecret", unsynced, 10)
    assert plane.condition("ESOTenantStoreReady")[:2] == ("True", "ESOTenantStoreReady")

    unsynced = (
        f"ExternalSecret {namespace}/cloud-keystone-admin-credentials has not synced;"
        f" it reads the property password from OpenBao at {path}, which {BOOTSTRAP} creates"
    )
    plane.expect("AdminPasswordReady", "WaitingForAdminPasswordSecret", unsynced, 10)
    assert plane.condition("DBCredentialsReady")[:2] == ("True", "DBCredentialsReady")
    assert api.list("Keystone", namespace) == []

    stand_ins.vault.write(path, {"password": plane.password})
    plane.expect("KeystoneReady", "WaitingForKeystone", f"Keystone {namespace}/cloud-keystone is not ready", 15)
    assert plane.condition("AdminPasswordReady")[:2] == ("True", "AdminPasswordReady")
    assert plane.condition("KORCReady") == (None, None, None)
    keystone.release()
    plane.reach("KeystoneReady", "KeystoneReady")

    assert api.get("SecretStore", namespace, "openbao-tenant-store")["spec"]["provider"]["vault"] == {
        **vault_provider("eso-tenant", "eso-tenant-auth", "eso-tenant-client-tls"),
        "path": "kv-v2",
    }
    assert api.get("Certificate", namespace, "eso-tenant-client-tls")["spec"] == {
        "secretName": "eso-tenant-client-tls",
        "commonName": f"eso-tenant-client-tls.{namespace}.svc",
        "duration": "8760h",
        "renewBefore": "720h",
        "usages": ["client auth"],
        "issuerRef": {"name": "openbao-ca-issuer", "kind": "ClusterIssuer"},
    }
    generator = plane.child("VaultDynamicSecret", "-keystone-db-credentials")["spec"]
    assert generator["provider"] == vault_provider(
        "keystone-db", "keystone-db-creds", "cloud-keystone-db-openbao-client"
    )
    login = plane.child("ExternalSecret", "-keystone-db-credentials")["spec"]
    assert (login["refreshInterval"], login.keys() & {"data", "secretStoreRef"}) == ("24h0m0s", set())
    assert api.secret(namespace, "cloud-keystone-db-credentials")["username"].startswith("v-")
    assert api.secret(namespace, "cloud-keystone-admin-credentials") == {"password": plane.password}


def test_the_projection_follows_the_plane_both_ways(new_plane):
    gateway = {"hostname": "id.example.com", "parentRef": {"name": "public"}}
    keystone = {
        "gateway": gateway,
        "rotationInterval": "48h",
        "image": {"repository": "example.com/keystone", "tag": "custom", "pullPolicy": "Never"},
        "policyOverrides": {"rules": {"a": "role:own"}},
        "extraConfig": {"DEFAULT": {"max_token_size": "{{ 7*7 }}"}},
    }
    extras = {
        "imagePullPolicy": "IfNotPresent",
        "globalPolicyOverrides": {"rules": {"a": "role:all", "b": "!"}, "configMapRef": {"name": "policy"}},
        "globalExtraConfig": {"DEFAULT": {"max_token_size": "1", "list_limit": "0"}},
    }
    plane = new_plane(
        services={"keystone": keystone, "horizon": {"publicEndpoint": "https://ui.example.com/"}}, **extras
    )
    plane.reach("KeystoneReady", "KeystoneReady")
    proxy = {"repository": "ghcr.io/c5c3/keystone-federation-proxy", "tag": "latest"}
    bootstrap = {
        "adminPasswordSecretRef": {"name": "cloud-keystone-admin-credentials", "key": "password"},
        "region": "RegionOne",
    }
    constant = {
        "database": {
            "clusterRef": {"name": "openstack-db"},
            "database": "keystone",
            "secretRef": {"name": "cloud-keystone-db-credentials", "key": "password"},
            "credentialsMode": "Dynamic",
            "replicas": 1,
            "storageSize": "512Mi",
        },
        "cache": {"clusterRef": {"name": "openstack-memcached"}, "backend": "dogpile.cache.pymemcache"},
        "secretStoreRef": TENANT_STORE,
        "deployment": {"replicas": 1, "resources": {"requests": {"cpu": "15m"}}},
        "uwsgi": {"processes": 1, "threads": 1},
        "jobs": {"resources": {"requests": {"cpu": "15m"}}},
    }
    assert plane.child("Keystone", "-keystone")["spec"] == {
        **constant,
        "image": keystone["image"],
        "gateway": gateway,
        "bootstrap": {**bootstrap, "publicEndpoint": "https://id.example.com/v3"},
        "fernet": {"rotationSchedule": "0 0 * * *"},
        "credentialKeys": {"rotationSchedule": "0 0 * * *"},
        "federation": {
            "proxyImage": {**proxy, "pullPolicy": "IfNotPresent"},
            "trustedDashboards": ["https://ui.example.com/auth/websso/"],
        },
        "policyOverrides": {"rules": {"a": "role:own", "b": "!"}, "configMapRef": {"name": "policy"}},
        "extraConfig": {"DEFAULT": {"max_token_size": "{{ 7*7 }}", "list_limit": "0"}},
    }

    plane.edit(services={"keystone": {"rotationInterval": "36h"}})
    invalid = 'spec.services.keystone.rotationInterval "36h" is not a positive multiple of 24h'
    plane.expect("KeystoneReady", "InvalidRotationInterval", invalid, outcome="failed")
    plane.edit(services={"keystone": {"rotationInterval": "168h"}})
    plane.run()
    assert plane.child("Keystone", "-keystone")["spec"]["fernet"] == {"rotationSchedule": "0 0 * * 0"}

    plane.edit(services={"keystone": dict.fromkeys(keystone), "horizon": None}, **dict.fromkeys(extras))
    plane.run()
    spec = plane.child("Keystone", "-keystone")["spec"]
    assert not spec.pop("fernet", None) and not spec.pop("credentialKeys", None)
    assert spec == {
        **constant,
        "image": {"repository": "ghcr.io/c5c3/keystone", "tag": "2026.1"},
        "bootstrap": bootstrap,
        "federation": {"proxyImage": proxy},
    }


def test_a_keystone_that_is_dropped_stays_until_the_opt_in(api, new_plane, namespace):
    plane = new_plane()
    plane.reach("KeystoneReady", "KeystoneReady")

    plane.edit(services={"keystone": None})
    plane.annotate({"c5c3.io/allow-keystone-deletion": "yes"})
    plane.run()
    assert plane.condition("KeystoneReady") == (
        "True",
        "KeystoneNotManaged",
        "spec.services.keystone is unset; a Keystone from before is preserved unless the ControlPlane is annotated"
        ' c5c3.io/allow-keystone-deletion="true"',
    )
    assert "services" not in plane.status
    assert "deletionTimestamp" not in plane.child("Keystone", "-keystone")["metadata"]

    plane.annotate({"c5c3.io/allow-keystone-deletion": "true"})
    plane.run()
    api.wait_until_gone("Keystone", namespace, "cloud-keystone")
    assert api.get("MariaDB", namespace, "openstack-db")


def test_a_static_login_replaces_the_generator(sandbox, api, new_plane, namespace):
    plane = new_plane()
    plane.reach("KeystoneReady", "KeystoneReady")
    path = f"openstack/keystone/{namespace}/cloud/db"

    plane.edit(services={"keystone": {"databaseCredentialsMode": "Static"}})
    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
        proxy.fail("DELETE", "/vaultdynamicsecrets/", 500, message="etcd is away")
        record = plane.run(kubeconfig=proxy.kubeconfig)
    assert record.warnings == [f"deleting VaultDynamicSecret {namespace}/cloud-keystone-db-credentials: etcd is away"]
    assert record.errors == []
    unsynced = (
        f"ExternalSecret {namespace}/cloud-keystone-db-credentials has not synced;"
        f" it reads username and password from OpenBao at {path}, which {BOOTSTRAP} creates"
    )
    plane.expect("DBCredentialsReady", "WaitingForDBCredentialSecret", unsynced, 10)
    assert plane.child("VaultDynamicSecret", "-keystone-db-credentials") is None
    assert plane.child("Certificate", "-keystone-db-openbao-client") is None
    assert api.get("ServiceAccount", namespace, "keystone-db-creds") is None

    sandbox.stand_ins.vault.write(path, {"username": "keystone", "password": "static"})
    plane.reach("DBCredentialsReady", "DBCredentialsReady")
    assert api.secret(namespace, "cloud-keystone-db-credentials") == {"username": "keystone", "password": "static"}
    assert plane.child("Keystone", "-keystone")["spec"]["database"]["credentialsMode"] == "Static"

    plane.converge()
    with sandbox.fault_proxy(plane.kubeconfig) as proxy, proxy.fail("GET", "/vaultdynamicsecrets/cloud-keystone"):
        record = plane.run(kubeconfig=proxy.kubeconfig)
    assert (record.ready, record.requeue) == (True, 15), "the removal must be tried again"


def test_a_service_is_not_ready_on_the_status_of_its_last_spec(sandbox, new_plane, namespace):
    plane = new_plane()
    plane.reach("KeystoneReady", "KeystoneReady")
    with sandbox.stand_ins.stop(namespace, "Keystone"):
        plane.edit(sizing={"keystone": {"api": {"replicas": 2}}})
        for _ in range(2):
            plane.run()
            assert plane.condition("KeystoneReady")[:2] == ("False", "WaitingForKeystone")
        assert [one["status"] for one in plane.child("Keystone", "-keystone")["status"]["conditions"]] == ["True"]


def test_a_chosen_store_is_awaited_and_copied(sandbox, api, new_plane, namespace):
    plane = new_plane(secretStoreRef={"kind": "SecretStore", "name": "mine"})
    outage = 'SecretStore "mine" is not ready; upstream secret backend unreachable'
    absent = f"{outage} (it does not exist; create it, or name another in spec.secretStoreRef)"
    plane.expect("DBCredentialsReady", "SecretStoreNotReady", absent, 10)
    overridden = 'spec.secretStoreRef selects SecretStore "mine", so no tenant store is provisioned'
    assert plane.condition("ESOTenantStoreReady") == ("True", "StoreRefOverridden", overridden)
    assert api.list("SecretStore", namespace) == []

    store = secret_store("SecretStore", namespace, "mine")
    store["spec"]["provider"]["vault"]["server"] = "https://bao.example.com"
    api.create(store)
    plane.reach("KeystoneReady", "KeystoneReady")
    assert (
        plane.child("VaultDynamicSecret", "-keystone-db-credentials")["spec"]["provider"]["server"]
        == "https://bao.example.com"
    )
    assert plane.child("Keystone", "-keystone")["spec"]["secretStoreRef"] == {"kind": "SecretStore", "name": "mine"}

    # On a database of its own that is not managed, Keystone's admin password is the first to need the store.
    plane.annotate({"smalt/immutable-fields": None})
    plane.edit(services={"keystone": {"dedicatedBackingServices": {"database": {"host": "db.example.com"}}}})
    with sandbox.stand_ins.fail(namespace, "SecretStore"):
        plane.expect("AdminPasswordReady", "SecretStoreNotReady", outage, 10)


def test_a_failed_write_shows_on_its_step(sandbox, new_plane, namespace):
    plane = new_plane()
    login, password = f"{namespace}/cloud-keystone-db-credentials", f"{namespace}/cloud-keystone-admin-credentials"
    faults = [
        ("ESOTenantStoreReady", "ProvisioningError", f"SecretStore {namespace}/openbao-tenant-store", 500),
        ("DBCredentialsReady", "GeneratorError", f"VaultDynamicSecret {login}", 500),
        ("AdminPasswordReady", "ExternalSecretError", f"ExternalSecret {password}", 500),
        ("KeystoneReady", "KeystoneError", f"Keystone {namespace}/cloud-keystone", 500),
        ("KeystoneReady", "KeystoneProjectionRejected", f"Keystone {namespace}/cloud-keystone", 422),
        ("DBCredentialsReady", "ExternalSecretError", f"ExternalSecret {login}", 500),
    ]
    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
        for condition, reason, subject, code in faults:
            if subject == f"ExternalSecret {login}":
                plane.edit(infrastructure={"database": {"credentialsMode": "Static"}})
            kind, name = subject.split()[0].lower(), subject.split("/")[1]
            with proxy.fail("PATCH", rf"/{kind}s/{name}\?", code, message="the server's words"):
                error = f"applying {subject}: the server's words"
                plane.expect(condition, reason, error, outcome="failed", kubeconfig=proxy.kubeconfig)


def test_keys_that_cannot_be_copied_stall_the_plane_and_are_named_beside_another_error(sandbox, new_plane, namespace):
    plane = new_plane()
    cause = f"Secret {namespace}/cloud-keystone-kept-credential-keys"

    def copies_keys(call):
        return call.is_write and b"kept-credential-keys" in call.body

    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
        proxy.fail("*", "/secrets", 403, where=copies_keys, message="not here")
        plane.reach("Stalled", "DataNotProtected", kubeconfig=proxy.kubeconfig)
        assert cause in plane.condition("Stalled")[2]
        plane.edit(services={"keystone": {"rotationInterval": "5h"}})
        record = plane.run(kubeconfig=proxy.kubeconfig)
    assert record.outcome == "failed"
    assert [one for one in record.warnings if cause in one and "not here" in one]


def test_an_object_of_a_wanted_name_is_never_taken_over(sandbox, api, new_plane, namespace):
    theirs = [
        ("ESOTenantStoreReady", "ProvisioningError", manifest("ServiceAccount", namespace, "eso-tenant-auth")),
        ("DBCredentialsReady", "GeneratorError", manifest("ServiceAccount", namespace, "keystone-db-creds")),
        ("KeystoneReady", "KeystoneError", manifest("Keystone", namespace, "cloud-keystone", spec={})),
    ]
    for *_, each in theirs:
        api.create(each)
    plane, mark = new_plane(), sandbox.audit.mark()
    labels = {"c5c3.io/controlplane-name": "cloud", "c5c3.io/controlplane-namespace": namespace}

    for condition, reason, each in theirs:
        kind, name = each["kind"], each["metadata"]["name"]
        error = f"{kind} {namespace}/{name} exists and is not owned by ControlPlane {namespace}/cloud"
        plane.expect(condition, reason, error, outcome="failed")
        assert plane.writes_since(mark, name=name) == []
        api.patch(kind, namespace, name, {"metadata": {"labels": labels}})

    plane.reach("KeystoneReady", "KeystoneReady")


def test_a_brownfield_plane_creates_no_backing_service_and_no_login(api, new_plane, namespace):
    api.put_secret(namespace, "keystone-admin", {"password": "theirs"})
    plane = new_plane("controlplane-brownfield.yaml", services={"neutron": None, "placement": None})
    plane.reach("KeystoneReady", "KeystoneReady")

    assert plane.condition("InfrastructureReady")[:2] == ("True", "InfrastructureReady")
    for condition in ("DBCredentialsReady", "AdminPasswordReady"):
        assert plane.condition(condition)[:2] == ("True", "BrownfieldUserSuppliedCredential")
    assert [
        each
        for kind in ("MariaDB", "Memcached", "RabbitmqCluster", "VaultDynamicSecret")
        for each in api.list(kind, namespace)
    ] == []
    assert plane.child("ExternalSecret", "-keystone-admin-credentials") is None
    spec = plane.child("Keystone", "-keystone")["spec"]
    assert spec["bootstrap"]["adminPasswordSecretRef"] == {"name": "keystone-admin", "key": "password"}
    assert (spec["database"]["secretRef"], "credentialsMode" in spec["database"]) == ({"name": "openstack-db"}, False)


def test_an_external_plane_projects_nothing(api, new_plane, namespace):
    # It lacks its admin password, so nothing dials that address.
    plane = new_plane("controlplane-external.yaml")
    plane.reach("KeystoneReady", "ExternallyManaged")

    for condition in ("InfrastructureReady", "DBCredentialsReady", "AdminPasswordReady", "KeystoneReady"):
        status, reason, message = plane.condition(condition)
        assert (status, reason) == ("True", "ExternallyManaged")
        assert "https://identity.example.com/v3" in message
    assert [
        each for kind in ("MariaDB", "Memcached", "Keystone", "ExternalSecret") for each in api.list(kind, namespace)
    ] == []


def test_the_role_alone_waits_for_the_infrastructure(api, new_plane, namespace):
    """The playbook never gets here without it, but a playbook of the user's own may."""
    plane = new_plane()
    message = "Waiting for InfrastructureReady before projecting Keystone"
    playbook = ROOT / "tests" / "integration" / "controlplane" / "keystone_alone.yml"
    plane.expect("KeystoneReady", "WaitingForInfrastructure", message, 5, playbook=playbook)
    assert api.list("Keystone", namespace) == []

"""What Smalt relies on in External Secrets and OpenBao. The stores and generators are those that a plane creates."""

import secrets

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.openbao_access import (
    kv_external_secret,
    tenant_store_objects,
)
from smalt_sandbox import condition, manifest, wait_for

STORE = {"kind": "SecretStore", "name": "openbao-tenant-store"}
CERTIFICATE = "eso-tenant-client-tls"
GENERATORS = "generators.external-secrets.io/v1alpha1"


class Tenant:
    """One namespace's objects."""

    def __init__(self, sandbox, namespace):
        self.api, self.stand_ins, self.namespace = sandbox.api, sandbox.stand_ins, namespace
        self.vault = sandbox.stand_ins.vault
        self.path = f"openstack/keystone/{namespace}/cloud/admin/app-credential"
        self.account, self.certificate, self.store = tenant_store_objects(namespace, {})

    def open_store(self):
        for obj in (self.account, self.certificate):
            self.api.create(obj)
        self.api.wait_for_object("Secret", self.namespace, CERTIFICATE)
        self.api.create(self.store)
        self.ready("SecretStore", STORE["name"])

    def fetch(self, name, path=None, **metadata):
        wanted = kv_external_secret(self.namespace, name, STORE, path or self.path, ["password"])
        return self.api.create(wanted | {"metadata": wanted["metadata"] | metadata})

    def push(self, name, path=None, policy="Delete", **data):
        if data:
            self.api.put_secret(self.namespace, name, data)
        spec = {
            "deletionPolicy": policy,
            "secretStoreRefs": [STORE],
            "selector": {"secret": {"name": name}},
            "data": [{"match": {"remoteRef": {"remoteKey": path or self.path}}}],
        }
        self.api.apply(manifest("PushSecret", self.namespace, name, spec=spec))

    def generate(self, kind, name, spec, interval, **source):
        self.api.create(manifest(kind, self.namespace, name, spec=spec))
        source["sourceRef"] = {"generatorRef": {"apiVersion": GENERATORS, "kind": kind, "name": name}}
        spec = {"refreshInterval": interval, "dataFrom": [source]}
        self.api.create(manifest("ExternalSecret", self.namespace, name, spec=spec))

    def database_login(self, name, namespace):
        """Logs in as this namespace's Keystone, and asks for the login of that namespace's."""
        self.api.apply(manifest("ServiceAccount", self.namespace, "keystone-db-creds"))
        login = {"mountPath": "kubernetes/management", "role": "keystone-db"}
        auth = {"kubernetes": login | {"serviceAccountRef": {"name": "keystone-db-creds"}}}
        provider = self.store["spec"]["provider"]["vault"] | {"auth": auth}
        spec = {"path": f"database/mariadb/creds/keystone-{namespace}", "method": "GET", "provider": provider}
        self.generate("VaultDynamicSecret", name, spec, "24h0m0s")

    def secret(self, name):
        return self.api.secret(self.namespace, name)

    def becomes(self, name, data):
        wait_for(lambda: self.secret(name) == data, f"Secret {name} to hold {data}", seen=lambda: self.secret(name))

    def ready(self, kind, name):
        return self.api.wait_for_condition(kind, self.namespace, name)

    def synced(self, name):
        """An ExternalSecret's first write can bring it a second sync at once."""
        self.ready("ExternalSecret", name)
        self.catch_up()

    def refused(self, kind, name, reason):
        """The condition's message."""
        obj = self.api.wait_for_condition(kind, self.namespace, name, "Ready", "False", reason=reason)
        return condition(obj, "Ready")["message"]

    def warned(self, kind, name, text):
        def warnings():
            selector = f"involvedObject.kind={kind},involvedObject.name={name},type=Warning"
            return [event["message"] for event in self.api.list("Event", self.namespace, fields=selector)]

        wait_for(lambda: any(text in message for message in warnings()), f"a warning with {text!r}", seen=warnings)

    def nudge(self, kind, name, mark="1"):
        self.api.patch(kind, self.namespace, name, {"metadata": {"annotations": {"force-sync": mark}}})

    def catch_up(self):
        """Each controller has one worker and one queue, so what it had to do before these is done."""
        name = f"witness-{secrets.token_hex(3)}"
        path = f"openstack/keystone/{self.namespace}/cloud/service-accounts/{name}"
        self.push(name, path, password="x")
        self.ready("PushSecret", name)
        self.fetch(f"{name}-read", path)
        self.ready("ExternalSecret", f"{name}-read")


@pytest.fixture
def new_tenant(sandbox, api, namespace, prepared_openbao):
    return Tenant(sandbox, namespace)


@pytest.fixture
def tenant(new_tenant):
    new_tenant.open_store()
    return new_tenant


def test_a_store_waits_for_its_certificate_and_names_the_cause_only_in_an_event(api, new_tenant):
    api.create(new_tenant.account)
    api.create(new_tenant.store)
    assert new_tenant.refused("SecretStore", STORE["name"], "InvalidProviderConfig") == "unable to create client"
    new_tenant.warned("SecretStore", STORE["name"], f'"{CERTIFICATE}" not found')
    api.create(new_tenant.certificate)
    ready = condition(new_tenant.ready("SecretStore", STORE["name"]), "Ready")
    assert (ready["reason"], ready.get("observedGeneration")) == ("Valid", None)


def test_the_tenant_role_admits_no_other_account(api, new_tenant):
    new_tenant.store["spec"]["provider"]["vault"]["auth"]["kubernetes"]["serviceAccountRef"]["name"] = "default"
    api.create(new_tenant.certificate)
    api.create(new_tenant.store)
    new_tenant.warned("SecretStore", STORE["name"], "service account name not authorized")
    new_tenant.refused("SecretStore", STORE["name"], "InvalidProviderConfig")


def test_a_store_stays_ready_after_its_login_has_gone(api, tenant):
    tenant.vault.write(tenant.path, {"password": "one"})
    # A store's own status brings it a second validation, which comes before this one's first.
    api.create(tenant.store | {"metadata": {"namespace": tenant.namespace, "name": "witness"}})
    tenant.ready("SecretStore", "witness")
    api.delete("ServiceAccount", tenant.namespace, "eso-tenant-auth")
    tenant.fetch("admin")
    tenant.warned("ExternalSecret", "admin", '"eso-tenant-auth" not found')
    assert condition(api.get("SecretStore", tenant.namespace, STORE["name"]), "Ready")["status"] == "True"


def test_an_external_secret_waits_for_its_path_and_its_property(tenant):
    tenant.fetch("admin")
    assert tenant.refused("ExternalSecret", "admin", "SecretSyncedError") == "could not get secret data from provider"
    tenant.warned("ExternalSecret", "admin", "Secret does not exist")
    tenant.vault.write(tenant.path, {"username": "admin"})
    tenant.warned("ExternalSecret", "admin", 'cannot find secret data for key: "password"')
    assert tenant.secret("admin") is None
    tenant.vault.write(tenant.path, {"username": "admin", "password": "one"})
    assert condition(tenant.ready("ExternalSecret", "admin"), "Ready")["reason"] == "SecretSynced"
    assert tenant.secret("admin") == {"password": "one"}


def test_an_external_secret_that_deletes_tells_a_missing_path_from_a_failure(api, tenant):
    def reason(ready):
        return condition(api.wait_for_condition("ExternalSecret", tenant.namespace, "asked", "Ready", ready), "Ready")[
            "reason"
        ]

    target = {"creationPolicy": "Owner", "deletionPolicy": "Delete"}
    spec = {"secretStoreRef": STORE, "target": target, "dataFrom": [{"extract": {"key": tenant.path}}]}
    with tenant.vault.denying(tenant.path):
        api.create(manifest("ExternalSecret", tenant.namespace, "asked", spec=spec))
        assert reason("False") == "SecretSyncedError"
    assert (reason("True"), tenant.secret("asked")) == ("SecretDeleted", None)
    tenant.vault.write(tenant.path, {"clouds.yaml": "clouds: {}\n"})
    tenant.nudge("ExternalSecret", "asked")
    tenant.becomes("asked", {"clouds.yaml": "clouds: {}\n"})


def test_an_immutable_target_that_is_there_keeps_its_value(api, tenant):
    tenant.vault.write(tenant.path, {"password": "new"})
    api.put_secret(tenant.namespace, "restored", {"password": "old"})
    wanted = kv_external_secret(tenant.namespace, "restored", STORE, tenant.path, ["password"])
    wanted["spec"]["target"]["immutable"] = True
    api.create(wanted)
    tenant.synced("restored")
    taken = api.get("Secret", tenant.namespace, "restored")
    assert (taken["metadata"]["ownerReferences"][0]["kind"], taken["immutable"]) == ("ExternalSecret", True)
    assert tenant.secret("restored") == {"password": "old"}


def test_an_external_secret_reads_again_only_when_nudged_or_due(tenant):
    tenant.vault.write(tenant.path, {"password": "one"})
    tenant.fetch("admin")
    tenant.synced("admin")
    tenant.vault.write(tenant.path, {"password": "two"})
    tenant.catch_up()
    assert tenant.secret("admin") == {"password": "one"}
    tenant.nudge("ExternalSecret", "admin")
    tenant.becomes("admin", {"password": "two"})

    tenant.api.patch("ExternalSecret", tenant.namespace, "admin", {"spec": {"refreshInterval": "2s"}})
    tenant.catch_up()
    tenant.vault.write(tenant.path, {"password": "three"})
    tenant.stand_ins.refresh("ExternalSecret", tenant.namespace, "admin")
    tenant.becomes("admin", {"password": "three"})


def test_a_failed_read_keeps_the_old_value(tenant):
    tenant.vault.write(tenant.path, {"password": "one"})
    tenant.fetch("admin")
    tenant.synced("admin")
    with tenant.vault.denying(tenant.path):
        tenant.vault.write(tenant.path, {"password": "two"})
        tenant.nudge("ExternalSecret", "admin")
        tenant.refused("ExternalSecret", "admin", "SecretSyncedError")
        assert tenant.secret("admin") == {"password": "one"}
    tenant.becomes("admin", {"password": "two"})


def test_the_target_takes_the_labels_is_restored_and_goes_with_its_owner(api, tenant):
    value = '{{ 7*7 }} "quoted" \\ <ü> 0\n'
    tenant.vault.write(tenant.path, {"password": value})
    tenant.fetch("admin", labels={"owner": "cloud"}, annotations={"note": "kept"})
    finalizers = tenant.ready("ExternalSecret", "admin")["metadata"]["finalizers"]
    assert finalizers == ["externalsecrets.external-secrets.io/externalsecret-cleanup"]
    metadata = api.get("Secret", tenant.namespace, "admin")["metadata"]
    assert (metadata["labels"]["owner"], metadata["annotations"]["note"]) == ("cloud", "kept")

    api.put_secret(tenant.namespace, "admin", {"password": "edited"})
    tenant.becomes("admin", {"password": value})
    api.delete("Secret", tenant.namespace, "admin")
    tenant.becomes("admin", {"password": value})
    api.delete("ExternalSecret", tenant.namespace, "admin")
    api.wait_until_gone("Secret", tenant.namespace, "admin")


def test_a_target_is_taken_over_and_loses_its_other_keys_unless_it_has_an_owner(api, tenant):
    tenant.vault.write(tenant.path, {"password": "stored"})
    owner = api.create(manifest("ConfigMap", tenant.namespace, "owner"))["metadata"]
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": owner["uid"], "controller": True}
    api.put_secret(tenant.namespace, "free", {"password": "old", "cacert": "theirs"})
    api.put_secret(tenant.namespace, "owned", {"password": "old"}, metadata={"ownerReferences": [reference]})
    tenant.fetch("free")
    tenant.fetch("owned")
    tenant.becomes("free", {"password": "stored"})
    assert tenant.refused("ExternalSecret", "owned", "SecretSyncedError") == "failed to take ownership of target secret"
    assert tenant.secret("owned") == {"password": "old"}


def test_a_tenant_neither_reads_nor_writes_beyond_its_paths(sandbox, tenant):
    with sandbox.namespace(f"{tenant.namespace}-2") as neighbour:
        theirs = f"bootstrap/{neighbour}/cloud-keystone/admin"
        tenant.vault.write(theirs, {"password": "theirs"})
        tenant.fetch("stolen", theirs)
        tenant.warned("ExternalSecret", "stolen", "permission denied")
        paths = {
            "planted": f"openstack/keystone/{neighbour}/cloud/admin/app-credential",
            "read-only": f"openstack/glance/{tenant.namespace}/cloud/db",
        }
        for name, path in paths.items():
            tenant.push(name, path, password="ours")
            assert "permission denied" in tenant.refused("PushSecret", name, "Errored")
        assert (tenant.vault.paths(neighbour), tenant.vault.paths(tenant.namespace)) == ([theirs], [])


def test_a_push_secret_waits_for_its_source_and_then_ignores_it_until_nudged(api, tenant):
    tenant.push("backup")
    assert tenant.refused("PushSecret", "backup", "Errored") == "could not get source secret"
    api.put_secret(tenant.namespace, "backup", {"a": "one", "b": "one"})
    first = tenant.ready("PushSecret", "backup")["status"]["syncedResourceVersion"]
    api.put_secret(tenant.namespace, "backup", {"a": "two"})
    tenant.catch_up()
    assert tenant.vault.read(tenant.path) == {"a": "one", "b": "one"}

    tenant.nudge("PushSecret", "backup")
    api.wait_for_object(
        "PushSecret", tenant.namespace, "backup", lambda obj: obj["status"]["syncedResourceVersion"] != first
    )
    assert tenant.vault.read(tenant.path) == {"a": "two"}


def test_a_push_secret_leaves_a_value_that_a_person_stored(api, tenant):
    tenant.vault.write(tenant.path, {"password": "theirs"})
    tenant.push("backup", password="ours")
    assert "secret not managed by external-secrets" in tenant.refused("PushSecret", "backup", "Errored")
    api.delete("PushSecret", tenant.namespace, "backup")
    api.wait_until_gone("PushSecret", tenant.namespace, "backup")
    assert tenant.vault.read(tenant.path) == {"password": "theirs"}


def test_a_value_that_was_pushed_and_kept_can_be_pushed_again(api, tenant):
    tenant.push("kept", policy="None", password="one")
    assert "finalizers" not in tenant.ready("PushSecret", "kept")["metadata"]
    api.delete("PushSecret", tenant.namespace, "kept")
    tenant.vault.write(tenant.path, {"password": "edited"})
    tenant.push("next", password="two")
    tenant.ready("PushSecret", "next")
    assert tenant.vault.read(tenant.path) == {"password": "two"}


def test_a_purge_holds_its_store_and_needs_its_login(api, tenant):
    namespace = tenant.namespace
    tenant.push("backup", password="one")
    tenant.ready("PushSecret", "backup")
    api.wait_for_object("SecretStore", namespace, STORE["name"], lambda store: store["metadata"]["finalizers"])
    api.delete("SecretStore", namespace, STORE["name"])
    api.delete("ServiceAccount", namespace, "eso-tenant-auth")
    api.delete("PushSecret", namespace, "backup")
    assert tenant.refused("PushSecret", "backup", "Errored").startswith("Failed to Delete Secrets from Provider")
    assert api.get("SecretStore", namespace, STORE["name"])
    assert tenant.vault.paths(namespace) == [tenant.path]

    api.create(tenant.account)
    api.wait_until_gone("PushSecret", namespace, "backup")
    api.wait_until_gone("SecretStore", namespace, STORE["name"])
    assert tenant.vault.paths(namespace) == []


def test_a_push_secret_that_moves_purges_its_old_path(tenant):
    other = f"openstack/keystone/{tenant.namespace}/cloud/service-accounts/other"
    tenant.push("backup", password="one")
    tenant.ready("PushSecret", "backup")
    tenant.push("backup", other)
    wait_for(lambda: tenant.vault.paths(tenant.namespace) == [other], "only the new path")


def test_a_push_without_its_source_purges_the_path_and_gives_up(api, tenant):
    tenant.push("backup", password="one")
    tenant.ready("PushSecret", "backup")
    api.delete("Secret", tenant.namespace, "backup")
    tenant.nudge("PushSecret", "backup")
    tenant.refused("PushSecret", "backup", "SourceDeleted")
    api.put_secret(tenant.namespace, "backup", {"password": "two"})
    tenant.catch_up()
    assert tenant.vault.read(tenant.path) is None
    tenant.nudge("PushSecret", "backup", "2")
    tenant.ready("PushSecret", "backup")
    assert tenant.vault.read(tenant.path) == {"password": "two"}


def test_the_database_engine_issues_a_new_login_for_each_sync_of_its_own_tenant(sandbox, api, tenant):
    sandbox.seed_control_plane(tenant.namespace, "cloud")
    api.create(manifest("MariaDB", tenant.namespace, "openstack-db", spec={"storage": {"size": "1Gi"}}))
    api.wait_for_condition("MariaDB", tenant.namespace, "openstack-db")
    with tenant.vault.denying(f"database/mariadb/creds/keystone-{tenant.namespace}"):
        tenant.database_login("db", tenant.namespace)
        tenant.refused("ExternalSecret", "db", "SecretSyncedError")
    tenant.synced("db")
    first = tenant.secret("db")
    assert set(first) == {"username", "password"}
    assert first["username"].startswith("v-")

    api.patch("ExternalSecret", tenant.namespace, "db", {"metadata": {"labels": {"any": "change"}}})
    wait_for(lambda: tenant.secret("db")["username"] != first["username"], "another login")
    tenant.database_login("stolen", f"{tenant.namespace}-2")
    tenant.warned("ExternalSecret", "stolen", "permission denied")


def test_a_restored_external_secret_gets_a_new_login_even_if_it_never_refreshes(sandbox, api, tenant):
    """Only its status says that it has one, so nothing in its spec or its Secret can keep a login across a restore."""
    sandbox.seed_control_plane(tenant.namespace, "cloud")
    api.create(manifest("MariaDB", tenant.namespace, "openstack-db", spec={"storage": {"size": "1Gi"}}))
    api.wait_for_condition("MariaDB", tenant.namespace, "openstack-db")
    tenant.database_login("db", tenant.namespace)
    tenant.synced("db")
    saved, spec = api.get("Secret", tenant.namespace, "db"), tenant.ready("ExternalSecret", "db")["spec"]
    marks = {part: saved["metadata"].get(part, {}) for part in ("labels", "annotations")}
    api.create(manifest("Secret", tenant.namespace, "restored", metadata=marks, data=saved["data"]))
    before = tenant.secret("restored")["username"]
    never = {"refreshInterval": "0s", "refreshPolicy": "CreatedOnce"}
    api.create(manifest("ExternalSecret", tenant.namespace, "restored", spec=spec | never))
    wait_for(lambda: tenant.secret("restored")["username"] != before, "another login")


def test_a_generated_password_is_renamed_and_lasts_as_long_as_its_secret(api, tenant):
    rewrite = [{"regexp": {"source": "^password$", "target": "shared_secret"}}]
    spec = {"length": 32, "symbols": 0, "allowRepeat": True, "noUpper": False}
    tenant.generate("Password", "shared", spec, "0s", rewrite=rewrite)
    tenant.synced("shared")
    value = tenant.secret("shared")["shared_secret"]
    assert (len(value), value.isalnum()) == (32, True)
    tenant.nudge("ExternalSecret", "shared")
    tenant.catch_up()
    assert tenant.secret("shared") == {"shared_secret": value}

    api.delete("Secret", tenant.namespace, "shared")
    assert wait_for(lambda: tenant.secret("shared"), "a new Secret")["shared_secret"] != value

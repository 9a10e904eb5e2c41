import pytest
import yaml

from smalt_sandbox import condition, manifest, wait_for
from smalt_sandbox.seeds import secret_store

GROUP = "openstack.k-orc.cloud"
URL = "https://keystone.example.com/v3"
ADMIN = {"username": "admin", "password": "secret", "project_name": "admin", "user_domain_name": "Default"}


class Orc:
    """K-ORC's objects in one namespace."""

    def __init__(self, api, namespace):
        self.api, self.namespace = api, namespace

    def cloud(self, secret, auth, **settings):
        cloud = {"auth": {"auth_url": URL, **auth}, "region_name": "RegionOne", **settings}
        self.api.put_secret(self.namespace, secret, {"clouds.yaml": yaml.safe_dump({"clouds": {"admin": cloud}})})

    def _apply(self, kind, name, cloud, spec):
        spec["cloudCredentialsRef"] = {"secretName": cloud, "cloudName": "admin"}
        self.api.apply(manifest(f"{kind}.{GROUP}", self.namespace, name, spec=spec))

    def manage(self, kind, name, /, cloud="password", **resource):
        self._apply(kind, name, cloud, {"managementPolicy": "managed", "resource": resource})

    def find(self, kind, name, /, cloud="password", **wanted):
        self._apply(kind, name, cloud, {"managementPolicy": "unmanaged", "import": {"filter": wanted}})

    def available(self, kind, name):
        return self.api.wait_for_condition(f"{kind}.{GROUP}", self.namespace, name, "Available")["status"]

    def says(self, kind, name, text):
        obj = self.api.wait_for_object(
            f"{kind}.{GROUP}", self.namespace, name, lambda obj: text in condition(obj, "Progressing")["message"]
        )
        return condition(obj, "Progressing")

    def delete(self, kind, name):
        self.api.delete(f"{kind}.{GROUP}", self.namespace, name)

    def gone(self, kind, name):
        self.api.wait_until_gone(f"{kind}.{GROUP}", self.namespace, name)

    def mint(self):
        self.api.put_secret(self.namespace, "value", {"value": "minted"})
        self.find("User", "admin", name="admin")
        self.manage("ApplicationCredential", "credential", userRef="admin", secretRef="value", unrestricted=False)


@pytest.fixture
def keystone(sandbox, namespace):
    return sandbox.stand_ins.keystones.add(namespace, URL, "secret")


@pytest.fixture
def orc(api, namespace):
    objects = Orc(api, namespace)
    objects.cloud("password", ADMIN)
    return objects


def test_an_import_waits_and_then_resolves_once(sandbox, orc, keystone, namespace):
    orc.find("User", "nova", name="nova")
    orc.says("User", "nova", "Waiting for OpenStack resource to be created externally")
    first = keystone.add("User", name="nova", domainID="default")["id"]
    assert orc.available("User", "nova")["id"] == first
    keystone.remove("User", first)
    keystone.add("User", name="nova", domainID="default")
    sandbox.stand_ins.hold(namespace, "K-ORC").release()
    assert orc.available("User", "nova")["id"] == first


def test_a_terminal_error_stays_until_its_condition_is_removed(sandbox, api, orc, keystone, namespace):
    twin = keystone.add("Service", name="twin", type="identity")
    orc.find("Service", "identity", type="identity")
    orc.says("Service", "identity", "found more than one matching OpenStack resource during import")
    keystone.remove("Service", twin["id"])
    sandbox.stand_ins.hold(namespace, "K-ORC").release()
    assert orc.says("Service", "identity", "more than one")["reason"] == "InvalidConfiguration"
    api.patch_status(f"Service.{GROUP}", namespace, "identity", {"conditions": []})
    assert orc.available("Service", "identity")["resource"]["name"] == "keystone"


@pytest.mark.parametrize(
    ("auth", "settings", "text"),
    [
        ({"password": "stale"}, {}, "401"),
        ({"auth_url": "https://other.example.com/v3"}, {}, "no such host"),
        ({}, {"region_name": "Elsewhere"}, "No suitable endpoint could be found in the service catalog"),
    ],
)
def test_a_bad_cloud_is_a_transient_error(orc, keystone, auth, settings, text):
    orc.cloud("password", ADMIN | auth, **settings)
    orc.find("Domain", "default", name="Default")
    assert orc.says("Domain", "default", text)["reason"] == "TransientError"
    orc.cloud("password", ADMIN)
    assert orc.available("Domain", "default")["id"] == "default"


def test_an_outage_and_a_private_ca_show_in_the_message(orc, keystone):
    keystone.set_outage()
    orc.find("Domain", "default", name="Default")
    orc.says("Domain", "default", "connection refused")
    keystone.require_ca("private")
    keystone.set_outage("")
    orc.says("Domain", "default", "x509")


def test_an_import_needs_a_live_credential_to_go(orc, keystone):
    orc.mint()
    credential = orc.available("ApplicationCredential", "credential")
    assert credential["resource"]["unrestricted"] is False
    orc.cloud("minted", {"application_credential_id": credential["id"], "application_credential_secret": "minted"})
    orc.find("Domain", "default", cloud="minted", name="Default")
    orc.manage("Service", "image", cloud="minted", type="image")
    orc.available("Domain", "default")
    orc.available("Service", "image")

    orc.delete("User", "admin")
    orc.says("User", "admin", "Waiting for ApplicationCredential/credential to be deleted")
    orc.delete("ApplicationCredential", "credential")
    orc.gone("User", "admin")
    assert keystone.find("ApplicationCredential") == []
    assert keystone.accepts("admin", "secret")
    orc.delete("Domain", "default")
    orc.delete("Service", "image")
    orc.says("Domain", "default", "Could not find Application Credential")
    orc.gone("Service", "image")


def test_a_stale_user_id_cannot_mint(orc, keystone):
    orc.find("User", "admin", name="admin")
    keystone.remove("User", orc.available("User", "admin")["id"])
    keystone.add("User", name="admin", domainID="default", password="secret")
    orc.mint()
    orc.says("ApplicationCredential", "credential", "identity:create_application_credential")


def test_a_password_is_sent_on_create_and_when_its_reference_changes(api, orc, keystone, namespace):
    keystone.add("User", name="adopted", domainID="default", password="theirs")
    for version in ("v1", "v2"):
        api.put_secret(namespace, version, {"password": version})
    for name in ("adopted", "created"):
        orc.manage("User", name, passwordRef="v1")
        assert orc.available("User", name)["resource"]["appliedPasswordRef"] == "v1"
    assert keystone.accepts("created", "v1")
    assert keystone.accepts("adopted", "theirs")
    orc.manage("User", "adopted", passwordRef="v2")
    orc.available("User", "adopted")
    assert keystone.accepts("adopted", "v2")


def test_a_region_is_adopted_only_without_a_description(orc, keystone):
    orc.manage("Region", "region", name="RegionOne", description="First")
    assert orc.says("Region", "region", "409")["reason"] == "InvalidConfiguration"
    orc.manage("Region", "region", name="RegionOne")
    assert orc.available("Region", "region")["id"] == "RegionOne"
    orc.manage("Region", "region", name="RegionOne", description="First")
    orc.available("Region", "region")
    assert keystone.one("Region")["description"] == "First"


def test_a_registration_comes_and_goes_in_any_order(orc, keystone):
    objects = {
        "RoleAssignment": {"roleRef": "role", "userRef": "user", "projectRef": "project"},
        "Endpoint": {"serviceRef": "service", "regionRef": "region", "interface": "public", "url": "http://glance"},
        "User": {"name": "glance", "defaultProjectRef": "project"},
        "Project": {"name": "service-glance"},
        "Service": {"type": "image", "name": "glance"},
    }
    for kind, resource in objects.items():
        orc.manage(kind, kind.lower(), **resource)
    orc.find("Role", "role", name="service")
    orc.find("Region", "region", name="RegionOne")
    for kind in objects:
        orc.available(kind, kind.lower())
    assert keystone.one("Endpoint", url="http://glance")["region"] == "RegionOne"
    for kind in reversed(objects):
        orc.delete(kind, kind.lower())
    for kind in objects:
        orc.gone(kind, kind.lower())
    assert sorted((verb, kind) for verb, kind, _ in keystone.log) == [
        (verb, kind) for verb in ("create", "delete") for kind in sorted(objects)
    ]


def test_a_keystone_follows_its_password_and_purges_its_backups(sandbox, api, namespace):
    spec = {
        "bootstrap": {"adminPasswordSecretRef": {"name": "admin", "key": "password"}},
        "secretStoreRef": {"kind": "SecretStore", "name": "tenant"},
    }
    api.create(secret_store("SecretStore", namespace, "tenant"))
    api.put_secret(namespace, "admin", {"password": "one"})
    api.create(manifest("Keystone", namespace, "keystone", spec=spec))
    url = api.wait_for_condition("Keystone", namespace, "keystone")["status"]["endpoint"]
    keystone = sandbox.stand_ins.keystones[namespace]
    assert keystone.accepts("admin", "one")
    api.put_secret(namespace, "admin", {"password": "two"})
    wait_for(lambda: keystone.accepts("admin", "two"), "the new password")
    wait_for(lambda: len(sandbox.stand_ins.vault.paths(namespace)) == 2, "both key backups")

    api.delete("Keystone", namespace, "keystone")
    api.wait_until_gone("Keystone", namespace, "keystone")
    assert sandbox.stand_ins.vault.paths(namespace) == []
    assert sandbox.stand_ins.keystones.at(url) is None

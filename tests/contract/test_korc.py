"""What Smalt relies on in K-ORC, and the habits that it guards against."""

import pytest

from smalt_sandbox import condition
from tests.support.identity import add_admin, korc
from tests.support.orc import ADMIN, Orc

NO_MATCH = "Waiting for OpenStack resource to be created externally"


@pytest.fixture
def keystone(sandbox, namespace):
    return sandbox.stand_ins.keystones.external(namespace, "secret")


@pytest.fixture
def orc(api, namespace, keystone):
    return Orc(api, namespace, keystone.url)


def test_an_import_waits_and_looks_again_only_without_its_id(orc, keystone):
    orc.find("User", "nova", name="nova")
    orc.says("User", "nova", NO_MATCH)
    first = keystone.add("User", name="nova", domainID="default")["id"]
    orc.touch("User", "nova")
    assert orc.available("User", "nova")["id"] == first
    keystone.remove("User", first)
    second = keystone.add("User", name="nova", domainID="default")["id"]
    orc.touch("User", "nova")
    orc.settle()
    assert orc.available("User", "nova")["id"] == first
    orc.reopen("User", "nova")
    assert orc.says("User", "nova", "has been deleted from OpenStack")["reason"] == "UnrecoverableError"
    orc.reopen("User", "nova", id=None)
    assert orc.available("User", "nova")["id"] == second


def test_a_terminal_error_stays_until_its_condition_is_removed(orc, keystone):
    twin = keystone.add("Service", name="twin", type="identity")
    orc.find("Service", "identity", type="identity")
    orc.says("Service", "identity", "found more than one matching OpenStack resource during import")
    keystone.remove("Service", twin["id"])
    orc.touch("Service", "identity")
    orc.settle()
    assert orc.says("Service", "identity", "more than one")["reason"] == "InvalidConfiguration"
    orc.reopen("Service", "identity")
    assert orc.available("Service", "identity")["resource"]["name"] == "keystone"


def test_a_bad_cloud_is_a_transient_error(orc, keystone):
    keystone.set_outage()
    orc.find("Domain", "default", name="Default")
    assert orc.says("Domain", "default", "connection refused")["reason"] == "TransientError"
    orc.cloud("password", ADMIN | {"password": "stale"})
    keystone.set_outage("")
    assert orc.says("Domain", "default", "401")["reason"] == "TransientError"
    orc.cloud("password", ADMIN, region_name="Elsewhere")
    assert orc.says("Domain", "default", "No suitable endpoint could be found")["reason"] == "TransientError"
    orc.cloud("password", ADMIN)
    assert orc.available("Domain", "default")["id"] == "default"


def test_a_list_that_fails_counts_as_empty(orc, keystone):
    with keystone.breaking("GET", "/users|/services|/regions", 500):
        orc.find("User", "admin", name="admin")
        orc.says("User", "admin", NO_MATCH)
        orc.manage("Service", "identity", name="keystone", type="identity")
        orc.api.wait_for(lambda: len(keystone.find("Service", name="keystone")) == 2, "a second service")
        orc.manage("Region", "region", name="RegionOne")
        assert orc.says("Region", "region", "but got 409 instead")["reason"] == "InvalidConfiguration"


@pytest.mark.parametrize(("how", "words"), [("eof", "EOF"), ("reset", "connection reset by peer")])
def test_a_write_that_gets_no_answer_is_terminal(orc, keystone, how, words):
    with keystone.breaking("POST", "/services", how):
        orc.manage("Service", "dns", type="dns")
        assert orc.says("Service", "dns", words)["reason"] == "InvalidConfiguration"
    orc.reopen("Service", "dns")
    orc.available("Service", "dns")
    with keystone.breaking("PATCH", "/services", how):
        orc.manage("Service", "dns", type="dns", description="changed")
        assert orc.says("Service", "dns", words)["reason"] == "InvalidConfiguration"
    assert condition(orc.get("Service", "dns"), "Available")["status"] == "True"


def test_a_deleted_user_returns_without_its_roles(api, orc, keystone, namespace):
    api.put_secret(namespace, "v1", {"password": "v1"})
    orc.manage("User", "nova", passwordRef="v1")
    orc.find("Project", "project", name="admin")
    orc.find("Role", "role", name="service")
    orc.manage("RoleAssignment", "assigned", userRef="nova", projectRef="project", roleRef="role")
    first = orc.available("RoleAssignment", "assigned")["resource"]["userID"]
    keystone.remove("User", first)
    orc.reopen("User", "nova")
    second = orc.available("User", "nova")["id"]
    assert (second != first, keystone.accepts("nova", "v1")) == (True, True)
    orc.settle()
    assert keystone.find("RoleAssignment", userID=second) == []
    orc.reopen("RoleAssignment", "assigned")
    assert orc.available("RoleAssignment", "assigned")["resource"]["userID"] == second
    assert keystone.one("RoleAssignment", userID=second)


def test_a_password_is_sent_when_the_status_names_another_whatever_the_project(api, orc, keystone, namespace):
    keystone.add("User", name="nova", domainID="default", password="old")
    api.put_secret(namespace, "v2", {"password": "v2"})
    orc.manage("User", "nova", passwordRef="v2", defaultProjectRef="absent", description="marked")
    assert orc.available("User", "nova")["resource"]["appliedPasswordRef"] == "v2"
    assert (keystone.accepts("nova", "old"), keystone.one("User", name="nova")["description"]) == (True, "marked")
    orc.reopen("User", "nova", resource={"appliedPasswordRef": "v1"})
    api.wait_for(lambda: keystone.accepts("nova", "v2"), "the password")


def test_a_new_password_goes_to_the_namesake_of_a_deleted_user(api, orc, keystone, namespace):
    for version in ("v1", "v2"):
        api.put_secret(namespace, version, {"password": version})
    orc.manage("User", "nova", passwordRef="v1")
    keystone.remove("User", orc.available("User", "nova")["id"])
    namesake = keystone.add("User", name="nova", domainID="default", password="theirs")["id"]
    orc.manage("User", "nova", passwordRef="v2")
    assert orc.available("User", "nova")["id"] == namesake
    assert keystone.accepts("nova", "v2")


def test_an_endpoint_is_adopted_by_its_url_and_then_follows_the_spec(orc, keystone):
    bootstrapped = keystone.one("Endpoint", interface="public")
    orc.manage("Service", "identity", name="keystone", type="identity")
    orc.manage("Endpoint", "other", serviceRef="identity", interface="public", url="http://other/v3")
    assert not keystone.one("Endpoint", id=orc.available("Endpoint", "other")["id"]).get("region")
    for url in (keystone.url, "http://new/v3"):
        orc.manage("Endpoint", "same", serviceRef="identity", interface="public", url=url)
        adopted = orc.available("Endpoint", "same")
        assert (adopted["id"], adopted["resource"]["region"]) == (bootstrapped["id"], "RegionOne")
    assert keystone.one("Endpoint", id=bootstrapped["id"])["url"] == "http://new/v3"


def test_a_credential_is_adopted_by_its_name_whatever_its_secret(api, orc, keystone, namespace):
    admin = keystone.one("User", name="admin")["id"]
    theirs = keystone.add("ApplicationCredential", name="credential", userID=admin, secret="theirs")
    orc.mint()
    assert orc.available("ApplicationCredential", "credential")["id"] == theirs["id"]
    orc.log_in_with_credential()
    orc.find("Domain", "default", cloud="minted", name="Default")
    orc.says("Domain", "default", "401")
    detach = {"spec": {"managedOptions": {"onDelete": "detach"}}}
    api.patch(korc("ApplicationCredential"), namespace, "credential", detach)
    orc.delete("ApplicationCredential", "credential")
    orc.gone("ApplicationCredential", "credential")
    assert keystone.one("ApplicationCredential")["id"] == theirs["id"]


def test_a_second_object_takes_over_a_credential_without_its_secret_and_revokes_it(api, orc, keystone, namespace):
    kind = "ApplicationCredential"
    orc.mint()
    minted = orc.available(kind, "credential")["id"]
    with keystone.breaking("GET", "/application_credentials", 500):
        orc.manage(kind, "holder", name="credential", userRef="admin", secretRef="absent")
        orc.says(kind, "holder", "Waiting for Secret/absent")
    orc.reopen(kind, "holder")
    assert orc.available(kind, "holder")["id"] == minted

    api.patch(korc(kind), namespace, "credential", {"spec": {"managedOptions": {"onDelete": "detach"}}})
    orc.delete(kind, "credential")
    orc.gone(kind, "credential")
    orc.mint(name="credential-2")
    successor = orc.available(kind, "credential")["id"]
    assert {row["id"] for row in keystone.find(kind)} == {minted, successor}
    orc.delete(kind, "holder")
    orc.gone(kind, "holder")

    orc.manage(kind, "holder", name="credential", userRef="admin", secretRef="absent")
    orc.says(kind, "holder", "Waiting for Secret/absent")
    assert keystone.one(kind)["id"] == successor


def test_a_credential_is_let_go_unrevoked_when_a_request_fails(orc, keystone):
    orc.mint()
    minted = orc.available("ApplicationCredential", "credential")["id"]
    with keystone.breaking("GET", "/users", 503):
        orc.delete("ApplicationCredential", "credential")
        orc.gone("ApplicationCredential", "credential")
    assert keystone.one("ApplicationCredential")["id"] == minted


def test_a_revocation_needs_the_users_import_to_be_available(api, orc, keystone, namespace):
    orc.mint()
    orc.available("ApplicationCredential", "credential")
    orc.cloud("stale", ADMIN | {"password": "stale"})
    orc.find("User", "admin", cloud="stale", name="admin")
    orc.says("User", "admin", "401")
    orc.delete("ApplicationCredential", "credential")
    orc.says("ApplicationCredential", "credential", "Waiting for User/admin to be ready")
    orc.find("User", "admin", name="admin")
    orc.gone("ApplicationCredential", "credential")
    assert keystone.find("ApplicationCredential") == []


def test_an_access_rule_needs_a_service_object_and_binds_korc_too(orc, keystone):
    orc.mint(accessRules=[{"serviceRef": "own", "method": "GET", "path": "/v3/regions"}])
    orc.says("ApplicationCredential", "credential", "Waiting for Service/own to be created")
    orc.find("Service", "own", type="identity")
    orc.log_in_with_credential()
    [rule] = keystone.one("ApplicationCredential")["accessRules"]
    assert (rule["service"], rule["method"], rule["path"]) == ("identity", "GET", "/v3/regions")
    orc.find("Region", "region", cloud="minted", name="RegionOne")
    orc.available("Region", "region")
    orc.find("Domain", "default", cloud="minted", name="Default")
    orc.says("Domain", "default", NO_MATCH)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ([{}], "TransientError"),
        ([{"method": "GET", "path": "/" * 226}], "TransientError"),
        ([{"method": "GET", "path": "/**"}] * 2, "InvalidConfiguration"),
    ],
)
def test_an_access_rule_needs_a_method_and_a_short_path_and_stands_once(orc, keystone, rules, reason):
    orc.find("Service", "own", type="identity")
    orc.mint(accessRules=[{"serviceRef": "own", **rule} for rule in rules])
    assert orc.says("ApplicationCredential", "credential", "but got")["reason"] == reason
    assert keystone.find("ApplicationCredential") == []


def test_a_revoked_login_makes_an_imported_row_seem_deleted(orc, keystone):
    orc.mint()
    orc.log_in_with_credential()
    orc.find("Domain", "default", cloud="minted", name="Default")
    orc.available("Domain", "default")
    keystone.remove("ApplicationCredential", keystone.one("ApplicationCredential")["id"])
    orc.reopen("Domain", "default")
    assert orc.says("Domain", "default", "resource has been deleted from OpenStack")["reason"] == "UnrecoverableError"


def test_what_an_object_uses_is_held_and_an_import_needs_a_login_to_go(api, orc, keystone, namespace):
    orc.mint()
    orc.log_in_with_credential()
    orc.find("Domain", "default", cloud="minted", name="Default")
    orc.available("Domain", "default")

    orc.delete("User", "admin")
    orc.says("User", "admin", "Waiting for finalizer openstack.k-orc.cloud/applicationcredential to be removed")
    orc.delete("ApplicationCredential", "credential")
    orc.gone("User", "admin")
    assert keystone.find("ApplicationCredential") == []
    assert keystone.accepts("admin", "secret")
    orc.cloud("minted", ADMIN | {"password": "stale"})
    orc.settle()
    orc.delete("Domain", "default")
    orc.says("Domain", "default", "401")

    api.delete("Secret", namespace, "minted")
    orc.settle()
    assert api.get("Secret", namespace, "minted")["metadata"]["finalizers"] == ["openstack.k-orc.cloud/domain"]
    api.patch(korc("Domain"), namespace, "default", {"metadata": {"finalizers": None}})
    api.wait_until_gone("Secret", namespace, "minted")


def test_an_admin_that_was_created_again_cannot_mint_for_the_old_one(orc, keystone):
    orc.find("User", "admin", name="admin")
    keystone.remove("User", orc.available("User", "admin")["id"])
    add_admin(keystone, "admin", "second")
    orc.mint()
    kept_token = orc.says("ApplicationCredential", "credential", "Could not find user")
    assert "application_credentials]" in kept_token["message"]
    orc.cloud("password", ADMIN | {"password": "second"})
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

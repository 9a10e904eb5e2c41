"""Where K-ORC's word is not Keystone's truth: failed requests, deleted rows, and credentials of other people."""

import pytest

from smalt_sandbox import manifest
from tests.support.identity import (
    CREDENTIAL,
    Transcript,
    changes_of,
    cloud_of,
    expect,
    external_plane,
    korc,
    registration,
    settled_external_plane,
)

COPY = "k-orc-clouds-yaml"


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


@pytest.fixture
def register(drive, plane, api):
    return lambda **spec: registration(drive, plane, **spec)


def roles_of(plane, secret):
    """Logs in with a delivered clouds.yaml."""
    token = plane.keystone.authenticate(cloud_of(plane.api, plane.namespace, secret))
    return {role["name"] for role in plane.keystone.roles_of(token)}


def set_rules(plane, rules):
    plane.edit(korc={"adminCredential": {"applicationCredential": {"accessRules": rules}}})


def test_a_name_is_not_free_because_keystone_failed_to_say(register, plane):
    keystone = plane.keystone
    keystone.add("Service", name="theirs", type="dns")
    keystone.add("User", name="theirs", domainID="default", password="their password")
    keystone.add("Project", name="theirs", domainID="default")
    keystone.log.clear()
    account = {"userName": "theirs", "project": {"name": "admin", "create": False}}
    service = register(catalog={"serviceName": "theirs"}, account=account)
    builder = register(account={"project": {"name": "theirs"}})

    with keystone.breaking("GET", "/(users|services|projects)$", 503):
        expect(service, "AccountReady", "ProbingForCollision", 'User "theirs"', "HTTP 503")
        expect(service, "CatalogReady", "ProbingForCollision", 'Service "theirs"', "HTTP 503")
        expect(builder, "AccountReady", "ProbingForCollision", 'Project "theirs"', "HTTP 503")
        assert "assumes that names are free" in builder.run(check=True).warnings[0]
    assert service.part(korc("User"), "user") is service.part(korc("Service"), "service") is None
    assert builder.part(korc("Project"), "project") is None
    expect(service, "AccountReady", "ServiceAccountCollision", "already exists")

    unseen = register(catalog={"serviceName": "theirs"})
    expect(unseen, "CatalogReady", "ServiceCollision", check=True)
    service.delete()
    assert keystone.log == []


def test_a_connection_that_ends_early_recovers_alone(register, plane):
    keystone, service = plane.keystone, register(catalog=True, account=True)
    with keystone.breaking("POST", "/services", "eof"), keystone.breaking("POST", "/projects", "reset"):
        # Each has latched, and has been tried again.
        for kind, name in (("Service", "service"), ("Project", "project")):
            service.run_until(
                lambda _, kind=kind, name=name: (
                    "annotations" in (service.part(korc(kind), name) or {}).get("metadata", {})
                ),
                f"a retry of the {name}",
            )
    service.clock_offset = 61
    service.converge()
    assert roles_of(plane, f"{service.name}-credentials") == {"service"}


def test_rows_that_are_deleted_in_keystone_return_and_are_not_ready_until_then(register, plane):
    keystone, service = plane.keystone, register(catalog=True, account={"roles": ["service", "reader"]})
    transcript, secret = Transcript(service), f"{service.name}-credentials"
    service.converge()
    password = service.password()

    def lose(kind, **fields):
        keystone.remove(kind, keystone.one(kind, **fields)["id"])
        # Smalt troubles K-ORC with one object at most every minute.
        service.clock_offset += 61

    lose("User", name=service.name)
    lose("Service", name=service.name)
    assert not service.run().ready
    assert "was deleted in Keystone" in service.condition("AccountReady")[2]
    assert "was deleted in Keystone" in service.condition("CatalogReady")[2]
    service.converge()
    assert (roles_of(plane, secret), service.password()) == ({"service", "reader"}, password)
    assert keystone.one("Endpoint", serviceID=service.status["catalog"]["serviceID"])

    # The login still works without this one. The role has a new id when it is back.
    lose("Role", name="reader")
    expect(service, "AccountReady", "WaitingForServiceAccounts", "role-reader", "created externally")
    keystone.add("Role", name="reader")
    service.converge()
    assert roles_of(plane, secret) == {"service", "reader"}

    keystone.set_password(service.name, "set by hand")
    expect(service, "AccountReady", "CredentialRefused", service.name, "CredentialRotation", requeue=60)
    lose("User", name=service.name)
    keystone.add("User", name=service.name, domainID="default", password="of a namesake")
    expect(service, "AccountReady", "WaitingForServiceAccounts", "another user now has its name")
    plane.api.delete("Secret", plane.namespace, f"{service.prefix}password-v1")
    expect(service, "AccountReady", "WaitingForServiceAccounts", "another user now has its name")
    service.delete()
    assert keystone.accepts(service.name, "of a namesake")
    transcript.assert_hides(password, plane.password)


def test_an_outage_keeps_a_proven_login_ready_and_proves_no_new_one(register, plane):
    old, new = (register(account={"project": {"name": "admin", "create": False}}) for _ in range(2))
    old.converge()
    new.run_until(lambda _: new.part(korc("User"), "user"), "its User")
    with plane.keystone.breaking("POST", "/auth/tokens", 502):
        for driven, kind in ((old, "AccountReady"), (plane, "KORCReady")):
            assert driven.run().ready
            assert "unproven now" in driven.condition(kind)[2]
        expect(new, "AccountReady", "CredentialUnproven", plane.keystone.url, "HTTP 502")
    new.converge()
    plane.converge()
    assert "unproven" not in plane.condition("KORCReady")[2]


def test_an_adopted_service_keeps_one_endpoint_for_each_interface(register, plane):
    keystone = plane.keystone
    row = keystone.add("Service", name="moved", type="dns")["id"]
    old = keystone.add("Endpoint", serviceID=row, interface="public", url="https://old", region="RegionOne")["id"]
    service = register(catalog={"serviceName": "moved", "adopt": True})
    # Smalt has seen the rows, but K-ORC's own search for them fails.
    with plane.sandbox.stand_ins.stop(plane.namespace, "K-ORC", service.prefix) as stopped:
        service.run()
        with keystone.breaking("GET", "/services$", 500):
            stopped.release()
            plane.api.wait_for(lambda: "id" in service.part(korc("Service"), "service").get("status", {}), "a row")
    assert len(keystone.find("Service", name="moved")) == 2
    # K-ORC comes to the deletion of its double only after whole passes.
    with plane.sandbox.stand_ins.stop(plane.namespace, "K-ORC", service.prefix):
        service.run()
        service.run()
    service.converge()
    assert keystone.one("Service", name="moved")["id"] == row
    endpoint = keystone.one("Endpoint", url=f"https://{service.name}.example.com")
    assert (endpoint["id"], keystone.find("Endpoint", serviceID=row)) == (old, [endpoint])


def test_rows_that_k_orc_adopts_in_place_of_the_meant_ones_are_no_doubles(register, plane):
    keystone = plane.keystone

    def add_rows():
        row = keystone.add("Service", name="replaced", type="dns")["id"]
        fields = {"serviceID": row, "interface": "public", "url": "https://old", "region": "RegionOne"}
        return row, keystone.add("Endpoint", **fields)["id"]

    meant, _ = add_rows()
    service = register(catalog={"serviceName": "replaced", "adopt": True})
    with plane.sandbox.stand_ins.stop(plane.namespace, "K-ORC", service.prefix):
        service.run()
        keystone.update("Service", meant, name="retired")
        row, endpoint = add_rows()
    service.converge()
    assert keystone.one("Service", name="replaced")["id"] == row
    assert keystone.one("Endpoint", serviceID=row)["id"] == endpoint


def test_access_rules_take_effect_and_a_working_credential_waits_for_them(register, plane, api):
    keystone, before = plane.keystone, plane.keystone.one("ApplicationCredential")
    set_rules(plane, [{"service": "identity", "path": f"/{number}"} for number in range(11)])
    expect(plane, "CatalogReady", "WaitingForCatalog", "they are 66, and the limit is 64")
    images = {"service": "image", "path": "/v2/images"}
    set_rules(plane, [images, images | {"method": "GET"}, {"service": "identity", "method": "GET"}])
    expect(plane, "CatalogReady", "WaitingForCatalog", 'service "image"', "no service of that type")
    assert keystone.one("ApplicationCredential") == before

    # The rules would refuse K-ORC its requests, and the plane must still be able to register the service.
    register(catalog={"serviceType": "image"}).converge()
    plane.converge()
    rules = keystone.one("ApplicationCredential")["accessRules"]
    assert sorted((rule["service"], rule["method"], rule["path"]) for rule in rules) == [
        ("identity", "GET", "/**"),
        *(("image", method, "/v2/images") for method in ("DELETE", "GET", "HEAD", "PATCH", "POST", "PUT")),
    ]
    assert "admin" in roles_of(plane, COPY)

    set_rules(plane, None)
    plane.converge()
    assert "accessRules" not in keystone.one("ApplicationCredential")
    assert api.list(korc("Service"), plane.namespace, labels="smalt/for-access-rules") == []


def test_a_first_credential_is_never_minted_without_its_rules(sandbox, drive, namespace):
    rules = {"applicationCredential": {"accessRules": [{"service": "compute"}]}}
    plane = external_plane(sandbox, drive, namespace, korc={"adminCredential": rules})
    expect(plane, "CatalogReady", "WaitingForCatalog", 'service "compute"')
    assert [rule["path"] for rule in plane.keystone.one("ApplicationCredential")["accessRules"]] == ["/v3/auth/tokens"]


def test_a_credential_is_replaced_only_when_that_can_work_and_then_is_revoked(plane, api, sandbox):
    keystone = plane.keystone
    keystone.remove("ApplicationCredential", keystone.one("ApplicationCredential")["id"])
    expect(plane, "KORCReady", "ReMinting", "Keystone no longer has it")
    plane.converge()

    old = keystone.one("ApplicationCredential")
    keystone.update("ApplicationCredential", old["id"], secret="as on a replica that lags")
    expect(plane, "KORCReady", "CredentialRefused", keystone.url)
    keystone.update("ApplicationCredential", old := old["id"], secret=api.secret(plane.namespace, CREDENTIAL)["value"])

    api.delete("Secret", plane.namespace, CREDENTIAL)
    with keystone.breaking("POST", "/auth/tokens", 502):
        expect(plane, "KORCReady", "CredentialUnproven", "HTTP 502")
    with sandbox.stand_ins.stop(plane.namespace, korc("ApplicationCredential")) as stopped:
        expect(plane, "KORCReady", "ReMinting", "no longer usable")
        with keystone.breaking("GET", "/application_credentials", 500):
            stopped.release()
            expect(plane, "KORCReady", "CredentialUnproven", "HTTP 500")
    assert keystone.one("ApplicationCredential")["id"] == old
    plane.clock_offset = 61
    plane.converge()
    assert keystone.one("ApplicationCredential")["id"] != old
    assert "admin" in roles_of(plane, COPY)


@pytest.mark.parametrize("already_adopted", [False, True])
def test_a_namesake_credential_is_neither_used_nor_revoked(sandbox, api, drive, namespace, already_adopted):
    plane = external_plane(sandbox, drive, namespace)
    keystone, admin = plane.keystone, plane.keystone.one("User", name="admin")["id"]
    with sandbox.stand_ins.stop(namespace, korc("ApplicationCredential")):
        if already_adopted:
            plane.run_until(lambda _: api.get("ApplicationCredential", namespace, CREDENTIAL), "the object")
        theirs = keystone.add("ApplicationCredential", name=CREDENTIAL, userID=admin, secret="theirs")
    if already_adopted:
        expect(plane, "KORCReady", "CredentialRefused")
        plane.clock_offset = 61
    plane.converge()
    assert "admin" in roles_of(plane, COPY)
    assert len(changes_of(keystone, "create", "ApplicationCredential")) == 2

    # A K-ORC object that outlives the plane uses both logins, and K-ORC's first try at revoking fails.
    for secret in (COPY, "cloud-admin-password-cloud"):
        login = {"cloudCredentialsRef": {"secretName": secret, "cloudName": "admin"}, "managementPolicy": "unmanaged"}
        api.create(manifest("Region", namespace, secret, spec=login | {"import": {"filter": {"name": "RegionOne"}}}))
        api.wait_for_condition("Region", namespace, secret, "Available")
    with keystone.breaking("GET", "/application_credentials", 500):
        plane.begin_deletion()
        expect(plane, "KORCReady", "FinalizingORC", "the application credential", "HTTP 500")
    plane.run_until(lambda record: record.outcome == "gone", "its end")
    assert keystone.find("ApplicationCredential") == [theirs]
    assert [event for event in plane.events() if event[0] == "Warning"] == []
    for secret in (COPY, "cloud-admin-password-cloud", CREDENTIAL):
        api.wait_until_gone("Secret", namespace, secret)

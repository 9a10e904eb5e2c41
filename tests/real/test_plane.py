"""The full example from an empty OpenBao to its deletion, then two smaller planes. The tests run in order."""

import json
import secrets

import hvac.exceptions
import pymysql
import pytest
import sqlalchemy
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt_sandbox import manifest, wait_for
from smalt_sandbox.api import secret_data
from smalt_sandbox.examples import EXAMPLES
from tests.support.driving import example
from tests.support.real import PATIENCE, issue_token, wait_until_nothing_terminates, written

pytestmark = pytest.mark.timeout(3 * PATIENCE)

HOME = "openstack"
PLANE, REGISTRATION = EXAMPLES / "controlplane-full.yaml", EXAMPLES / "keystone-service.yaml"
SERVICES = {
    "barbican": "key-manager",
    "cinder": "block-storage",
    "glance": "image",
    "neutron": "network",
    "nova": "compute",
    "placement": "placement",
}
SCHEMAS = {name: name for name in ("keystone", *SERVICES)} | {"nova-api": "nova_api"}
ADMIN_PASSWORD = f"bootstrap/{HOME}/cloud-keystone/admin"
ONE_OF_EACH = [("admin", "RegionOne"), ("internal", "RegionOne"), ("public", "RegionOne")]
ACCESS_DENIED = 1044


@pytest.fixture(scope="module")
def keystone(way, sandbox):
    """Of the full example, once that is Ready."""
    assert set(sandbox.openbao.client().sys.list_mounted_secrets_engines()["data"]) == {
        "cubbyhole/",
        "identity/",
        "sys/",
    }
    sandbox.apply_examples("openbao-issuer.yaml", "openbao-store.yaml", "ovn-central.yaml")
    sandbox.api.create(manifest("Namespace", "", "dns"))
    sandbox.api.put_secret(HOME, "horizon-secret-key", {"secret-key": secrets.token_urlsafe(32)})
    sandbox.api.put_secret(HOME, "glance-s3", {"access-key-id": "images", "secret-access-key": secrets.token_hex()})
    sandbox.smalt("bootstrap", "-f", PLANE)
    way.apply(PLANE)
    return sandbox.stand_ins.keystones[HOME]


def credential_of(api, namespace):
    """The id in the clouds.yaml that K-ORC uses."""
    clouds = yaml.safe_load(api.secret(namespace, "k-orc-clouds-yaml")["clouds.yaml"])["clouds"]
    return clouds["admin"]["auth"].get("application_credential_id")


def credentials_in(keystone):
    return [row["id"] for row in keystone.find("ApplicationCredential")]


def roles_of(keystone, user):
    granted = keystone.find("RoleAssignment", userID=keystone.one("User", name=user)["id"])
    return {keystone.one("Role", id=row["roleID"])["name"] for row in granted}


def identity_endpoints(keystone):
    endpoints = keystone.find("Endpoint", serviceID=keystone.one("Service", type="identity")["id"])
    return sorted((row["interface"], row.get("region", "")) for row in endpoints)


def rows_of(keystone):
    kinds = ("ApplicationCredential", "Endpoint", "Project", "RoleAssignment", "Service", "User")
    return {kind: sorted(keystone.find(kind), key=lambda row: row["id"]) for kind in kinds}


def test_the_full_example_is_ready_and_in_the_catalog(api, keystone):
    status = api.get("ControlPlane", HOME, "cloud")["status"]
    assert [one["type"] for one in status["conditions"] if one["status"] != "True"] == []
    assert credentials_in(keystone) == [status["adminApplicationCredential"]["id"]]
    assert {row["type"] for row in keystone.find("Service")} == {"identity", *SERVICES.values()}
    assert keystone.one("Region")["description"] == "First region"
    for user, service_type in SERVICES.items():
        assert "service" in roles_of(keystone, user)
        endpoints = keystone.find("Endpoint", serviceID=keystone.one("Service", type=service_type)["id"])
        assert sorted(row["interface"] for row in endpoints) == ["internal", "public"]


def test_there_is_one_identity_endpoint_for_each_interface_and_region(keystone):
    assert identity_endpoints(keystone) == ONE_OF_EACH
    assert keystone.one("Endpoint", url="https://identity.example.com/v3")["interface"] == "public"


def test_every_delivered_clouds_yaml_logs_in(sandbox, api, keystone):
    users = {f"cloud-{service}-credentials": service for service in (*SERVICES, "neutron-nova")}
    users |= dict.fromkeys(("cloud-admin-app-credential", "cloud-admin-password-cloud", "k-orc-clouds-yaml"), "admin")
    delivered = {one["metadata"]["name"]: secret_data(one) for one in api.list("Secret", HOME)}
    for name, user in users.items():
        token = issue_token(sandbox, delivered[name])
        assert token, name
        assert (token["user_id"], bool(token["project_id"])) == (keystone.one("User", name=user)["id"], True)
    # Any other is the source of one of these.
    tried = {delivered[name]["clouds.yaml"] for name in users}
    assert {data["clouds.yaml"] for data in delivered.values() if "clouds.yaml" in data} == tried


def test_every_delivered_database_login_opens_its_schema_and_no_other(sandbox, api, keystone):
    server = sandbox.stand_ins.mariadbs.servers[HOME, "openstack-db"]
    names = [one["metadata"]["name"] for one in api.list("ExternalSecret", HOME)]
    assert {name for name in names if "-db-" in name} == {f"cloud-{login}-db-credentials" for login in SCHEMAS}
    for login, schema in SCHEMAS.items():
        secret = api.secret(HOME, f"cloud-{login}-db-credentials")
        with server.connect(secret["username"], secret["password"], schema) as session, session.cursor() as cursor:
            cursor.execute("CREATE TABLE tried (id INT)")
            cursor.execute("DROP TABLE tried")
            for other in {*SCHEMAS.values(), "mysql"} - {schema}:
                with pytest.raises(pymysql.OperationalError, match=str(ACCESS_DENIED)):
                    cursor.execute(f"USE {other}")


def test_neutrons_database_url_works(sandbox, api, keystone):
    url = sqlalchemy.make_url(api.secret(HOME, "cloud-neutron-db-connection")["connection"])
    assert url.host == f"openstack-db.{HOME}.svc"
    address = sandbox.stand_ins.mariadbs.servers[HOME, "openstack-db"].address
    with sqlalchemy.create_engine(url.set(host=address), poolclass=sqlalchemy.NullPool).connect() as session:
        assert session.scalar(sqlalchemy.text("SELECT DATABASE()")) == "neutron"


def test_a_second_bootstrap_and_a_plan_show_no_change(way, sandbox, keystone):
    way.settle()
    assert json.loads(sandbox.smalt("bootstrap", "-f", PLANE, "-o", "json"))["changes"] == []
    plan = json.loads(sandbox.smalt("plan", "-f", PLANE, "-o", "json"))
    assert (plan["changes"], plan["complete"]) == ([], True)


def test_a_re_mint_replaces_the_admin_credential(way, sandbox, api, keystone, tmp_path):
    old, old_id = api.secret(HOME, "k-orc-clouds-yaml"), credential_of(api, HOME)
    way.apply(written(tmp_path, read_manifests(EXAMPLES / "credential-rotation.yaml")[0]))
    wait_for(lambda: credential_of(api, HOME) not in (old_id, None), "another credential", PATIENCE)
    api.wait_for_condition("ControlPlane", HOME, "cloud", timeout=PATIENCE)
    wait_for(lambda: credentials_in(keystone) == [credential_of(api, HOME)], "the revocation", PATIENCE)
    assert issue_token(sandbox, api.secret(HOME, "k-orc-clouds-yaml"))
    assert issue_token(sandbox, old) is None


def test_another_namespace_registers_a_service(way, sandbox, api, keystone):
    way.apply(REGISTRATION)
    endpoints = keystone.find("Endpoint", serviceID=keystone.one("Service", type="dns")["id"])
    assert {(row["interface"], row["region"], row["url"]) for row in endpoints} == {
        ("internal", "RegionOne", "http://designate.dns.svc:9001"),
        ("public", "RegionOne", "https://dns.example.com"),
    }
    assert roles_of(keystone, "designate") == {"service"}
    token = issue_token(sandbox, api.secret("dns", "designate-credentials"))
    assert token["project_id"] == keystone.one("Project", name="service-designate")["id"]


def test_a_rotation_replaces_an_accounts_password(way, sandbox, api, keystone, tmp_path):
    old, user = api.secret("dns", "designate-credentials"), keystone.one("User", name="designate")["id"]
    way.apply(written(tmp_path, read_manifests(EXAMPLES / "credential-rotation.yaml")[1]))
    wait_for(lambda: api.secret("dns", "designate-credentials") != old, "another password", PATIENCE)
    assert issue_token(sandbox, api.secret("dns", "designate-credentials"))["user_id"] == user
    assert issue_token(sandbox, old) is None


def test_a_tenants_token_is_refused_on_another_namespaces_paths(sandbox, keystone):
    def logged_in(role, namespace, account):
        login = {"role": role, "jwt": sandbox.users.token(namespace, account)}
        answer = sandbox.openbao.client("").write_data("auth/kubernetes/management/login", data=login)
        return sandbox.openbao.client(answer["auth"]["client_token"])

    vault = sandbox.stand_ins.vault
    for ours, theirs in (("dns", HOME), (HOME, "dns")):
        tenant = logged_in("eso-tenant", ours, "eso-tenant-auth")
        assert vault.paths(ours)
        for path in vault.paths(ours):
            assert tenant.read(f"kv-v2/data/{path}")["data"]["data"] == vault.read(path)
        for path in (f"kv-v2/{part}/{path}" for path in vault.paths(theirs) for part in ("data", "metadata")):
            for attempt in (tenant.read, tenant.write_data, tenant.delete):
                with pytest.raises(hvac.exceptions.Forbidden):
                    attempt(path)

    engine = f"database/mariadb/creds/keystone-{HOME}"
    assert logged_in("keystone-db", HOME, "keystone-db-creds").read(engine)["data"]["username"]
    for role, namespace, account in (
        ("keystone-db", "dns", "keystone-db-creds"),
        ("glance-db", HOME, "glance-db-creds"),
        ("eso-tenant", HOME, "eso-tenant-auth"),
    ):
        with pytest.raises(hvac.exceptions.Forbidden):
            logged_in(role, namespace, account).read(engine)


def test_deleting_the_registration_removes_its_rows(way, sandbox, api, keystone):
    assert keystone.find("User", name="designate")
    way.delete(REGISTRATION)
    left = [
        *keystone.find("User", name="designate"),
        *keystone.find("Project", name="service-designate"),
        *keystone.find("Service", type="dns"),
    ]
    assert left == []
    api.wait_until_gone("Secret", "dns", "designate-credentials")
    wait_until_nothing_terminates(api, HOME, "dns")
    assert sandbox.stand_ins.vault.paths("dns") == []


def test_dropping_the_plane_leaves_no_schema_and_nothing_terminating(way, sandbox, api, keystone):
    server = sandbox.stand_ins.mariadbs.servers[HOME, "openstack-db"]
    api.patch("ControlPlane", HOME, "cloud", {"metadata": {"annotations": {"smalt/drop-database": "true"}}})
    way.delete(PLANE)
    assert {name for (name,) in server.run("SHOW DATABASES")} & set(SCHEMAS.values()) == set()
    api.wait_until_gone("MariaDB", HOME, "openstack-db")
    for secret in api.list("Secret", HOME):
        if "clouds.yaml" in secret.get("data", {}):
            api.wait_until_gone("Secret", HOME, secret["metadata"]["name"])
    wait_until_nothing_terminates(api, HOME, "dns")
    assert sandbox.stand_ins.vault.paths(HOME) == [ADMIN_PASSWORD]


def test_a_plane_without_a_public_url_has_one_of_each_endpoint_too(way, sandbox, api, namespace, tmp_path):
    plane = written(tmp_path, example("controlplane-minimal.yaml", namespace))
    sandbox.apply_examples("openbao-issuer.yaml", "openbao-store.yaml")
    sandbox.smalt("bootstrap", "-f", plane)
    way.apply(plane)
    keystone = sandbox.stand_ins.keystones[namespace]
    assert identity_endpoints(keystone) == ONE_OF_EACH
    way.delete(plane)
    assert credentials_in(keystone) == []
    wait_until_nothing_terminates(api, namespace)


def test_an_external_keystone_gets_one_credential_and_is_left_as_it_was(way, sandbox, api, namespace, tmp_path):
    password = secrets.token_urlsafe()
    keystone = sandbox.stand_ins.keystones.external(namespace, password, tls=True)
    before = rows_of(keystone)
    api.put_secret(namespace, "keystone-admin", {"password": password})
    api.put_secret(namespace, "keystone-ca", {"ca.crt": sandbox.stand_ins.authority.certificate})
    external = {"spec": {"services": {"keystone": {"external": {"authURL": keystone.url}}}}}
    plane = written(tmp_path, example("controlplane-external.yaml", namespace, external))
    sandbox.apply_examples("openbao-issuer.yaml", "openbao-store.yaml")
    sandbox.smalt("bootstrap", "-f", plane)
    way.apply(plane)
    assert keystone.log == [("create", "ApplicationCredential", credential_of(api, namespace))]
    assert issue_token(sandbox, api.secret(namespace, "k-orc-clouds-yaml"))

    beside = {"spec": {"controlPlaneRef": {"namespace": namespace}}}
    registration = written(tmp_path, example("keystone-service.yaml", namespace, beside))
    way.apply(registration)
    token = issue_token(sandbox, api.secret(namespace, "designate-credentials"))
    assert token["user_id"] == keystone.one("User", name="designate")["id"]

    way.delete(registration)
    way.delete(plane)
    assert rows_of(keystone) == before
    wait_until_nothing_terminates(api, namespace)
    assert sandbox.stand_ins.vault.paths(namespace) == []

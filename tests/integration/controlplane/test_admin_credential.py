"""The steps KORC, AdminCredential and Catalog of a plane that runs its own Keystone."""

import json
import re
import secrets

import pytest

from smalt_sandbox import manifest
from tests.support.identity import (
    CREDENTIAL,
    ISSUED_AT,
    PASSWORD_HASH,
    REFUSED,
    Transcript,
    changes_of,
    cloud_of,
    expect,
    expect_error,
    keyed,
    korc,
    latch,
    reported,
    revive,
    rotation,
    sha256,
)
from tests.support.planes import create_plane

BACKUP = f"{CREDENTIAL}-backup"
COPY = "k-orc-clouds-yaml"
UNLATCHED_AT = "c5c3.io/korc-transport-unlatched-at"
# The step after KORC meets some states only if they arise between the two, so this playbook runs it alone.
PUBLISH_ALONE = """
- hosts: localhost
  gather_facts: false
  tasks:
    - {smalt.openstack.begin: {kind: ControlPlane}, register: smalt_cr}
    - {smalt.openstack.plane_layout: {}, register: smalt_plane}
    - ansible.builtin.import_role: {name: smalt.openstack.controlplane_admin_credential, rolespec_validate: false}
      when: ansible_facts.smalt_stopped == ''
      vars: {smalt_step: AdminCredential, smalt_condition: AdminCredentialReady}
    - smalt.openstack.finish: {}
"""


@pytest.fixture(scope="module")
def shared(sandbox, drive):
    with sandbox.namespace() as namespace:
        plane = create_plane(sandbox, drive, namespace, regionDescription="The first region")
        plane.transcript = Transcript(plane)
        mark = sandbox.audit.mark()
        plane.preview = plane.run(check=True)
        plane.preview_writes = plane.writes_since(mark)
        plane.converge()
        plane.keystone = sandbox.stand_ins.keystones[namespace]
        yield plane


@pytest.fixture
def plane(shared, api):
    """Converged before and after."""
    yield shared
    shared.clock_offset = 0
    if not shared.record.ready:
        shared.converge()


def value_of(plane):
    return plane.api.secret(plane.namespace, CREDENTIAL)["value"]


def assert_works(plane):
    """K-ORC's copy is the one credential that Keystone has."""
    auth, row = cloud_of(plane.api, plane.namespace, COPY)["auth"], plane.keystone.one("ApplicationCredential")
    assert (auth["application_credential_id"], auth["application_credential_secret"]) == (row["id"], row["secret"])
    assert plane.status["adminApplicationCredential"]["id"] == row["id"]


def test_a_preview_of_a_new_plane_shows_the_whole_chain_and_stores_nothing(plane):
    created = {(change["kind"], change["name"]) for change in plane.preview.changes if change["action"] == "create"}
    assert created >= {
        ("Secret", "cloud-admin-password-cloud"),
        ("ApplicationCredential", CREDENTIAL),
        ("PushSecret", BACKUP),
        ("Region", "cloud-region"),
    }
    assert (plane.preview.ready, plane.preview_writes) == (True, [])


def test_the_chain_has_the_contracts_shape(plane, api, sandbox):
    namespace, value = plane.namespace, value_of(plane)
    url, row = f"http://cloud-keystone.{namespace}.svc:5000/v3", plane.keystone.one("ApplicationCredential")
    tail = '    region_name: "RegionOne"\n    endpoint_type: internal\n    identity_api_version: 3\n'
    head = f'clouds:\n  "admin":\n    auth:\n      auth_url: "{url}"\n'
    document = (
        f'{head}      application_credential_id: "{row["id"]}"\n      application_credential_secret: "{value}"\n'
        f"    auth_type: v3applicationcredential\n{tail}"
    )
    assert api.secret(namespace, "cloud-admin-password-cloud") == {
        "clouds.yaml": f'{head}      username: "admin"\n      password: "{plane.password}"\n'
        '      project_name: "admin"\n'
        f'      user_domain_name: "Default"\n      project_domain_name: "Default"\n{tail}'
    }
    assert re.fullmatch(r"[\w-]{43}", value)
    path = f"openstack/keystone/{namespace}/cloud/admin/app-credential"
    assert (
        api.secret(namespace, CREDENTIAL)
        == sandbox.stand_ins.vault.read(path)
        == {"value": value, "clouds.yaml": document}
    )
    assert api.secret(namespace, COPY) == {"clouds.yaml": document}

    store = {"kind": "SecretStore", "name": "openbao-tenant-store"}
    push, external = api.get("PushSecret", namespace, BACKUP), api.get("ExternalSecret", namespace, COPY)
    assert (push["spec"]["deletionPolicy"], push["spec"]["secretStoreRefs"]) == ("Delete", [store])
    assert push["metadata"]["annotations"] == {
        "c5c3.io/push-content-hash": sha256(document),
        "c5c3.io/push-cacert-hash": sha256(""),
    }
    synced = f"{sha256(document)}/{push['status']['syncedResourceVersion']}"
    assert external["metadata"]["annotations"] == {"external-secrets.io/force-sync": synced}

    def spec(kind, name, policy, secret=COPY):
        found = api.get(korc(kind), namespace, name)
        assert found["metadata"]["ownerReferences"][0]["uid"] == plane.get()["metadata"]["uid"]
        assert found["spec"].pop("cloudCredentialsRef") == {"secretName": secret, "cloudName": "admin"}
        assert found["spec"].pop("managementPolicy") == policy
        return found["spec"]

    assert spec("Domain", "cloud-domain-default", "unmanaged") == {"import": {"filter": {"name": "Default"}}}
    assert spec("User", "cloud-user-admin", "unmanaged") == {
        "import": {"filter": {"name": "admin", "domainRef": "cloud-domain-default"}}
    }
    assert spec("ApplicationCredential", CREDENTIAL, "managed", "cloud-admin-password-cloud") == {
        "resource": {"userRef": "cloud-user-admin", "secretRef": CREDENTIAL, "unrestricted": False}
    }
    assert spec("Service", "cloud-identity-service", "managed") == {
        "resource": {"type": "identity", "name": "keystone", "enabled": True},
        "managedOptions": {"onDelete": "detach"},
    }
    assert spec("Endpoint", "cloud-identity-endpoint", "managed") == {
        "resource": {"interface": "public", "serviceRef": "cloud-identity-service", "url": url, "enabled": True},
        "managedOptions": {"onDelete": "detach"},
    }
    endpoints = sorted((row["interface"], row["region"]) for row in plane.keystone.find("Endpoint"))
    assert endpoints == [(interface, "RegionOne") for interface in ("admin", "internal", "public")]
    assert plane.keystone.one("Endpoint", interface="public")["url"] == url
    assert spec("Region", "cloud-region", "managed") == {
        "resource": {"name": "RegionOne", "description": "The first region"},
        "managedOptions": {"onDelete": "detach"},
    }
    assert plane.keystone.one("Region")["description"] == "The first region"
    assert [kind for verb, kind, _ in plane.keystone.log if verb == "create"] == ["ApplicationCredential"]
    assert [plane.condition(kind)[:2] for kind in ("KORCReady", "AdminCredentialReady")] == [
        ("True", "ApplicationCredentialMinted"),
        ("True", "AdminCredentialReady"),
    ]
    assert plane.condition("CatalogReady")[1:] == (
        "CatalogRegistered",
        'Region "RegionOne" is adopted and 1 catalog entry is registered',
    )
    assert plane.events("RegionDescriptionCleared") == []


def test_the_credential_is_restricted_and_reaches_no_workload(plane, api):
    assert plane.keystone.one("ApplicationCredential")["unrestricted"] is False
    assert plane.status["adminApplicationCredential"]["restricted"] is True
    kinds = ("Keystone", "MariaDB", "Memcached", "Deployment", "ExternalSecret", "PushSecret", "Certificate")
    kinds += tuple(map(korc, ("ApplicationCredential", "Domain", "User", "Service", "Endpoint", "Region")))
    specs = [(found["kind"], json.dumps(found["spec"])) for kind in kinds for found in api.list(kind, plane.namespace)]
    assert {kind for kind, spec in specs if f'"{CREDENTIAL}"' in spec} == {"PushSecret", "ApplicationCredential"}
    assert {kind for kind, spec in specs if "admin-password-cloud" in spec} == {"ApplicationCredential"}
    assert COPY not in dict(specs)["Keystone"]


def test_a_converged_plane_is_left_alone_however_the_store_spells_the_credential(plane, api, sandbox):
    path = f"openstack/keystone/{plane.namespace}/cloud/admin/app-credential"
    respelt = json.dumps({"clouds": {"admin": cloud_of(api, plane.namespace, COPY)}}, sort_keys=True)
    sandbox.stand_ins.vault.write(path, {"clouds.yaml": respelt})
    sandbox.stand_ins.refresh("ExternalSecret", plane.namespace, COPY)
    api.wait_for(lambda: api.secret(plane.namespace, COPY) == {"clouds.yaml": respelt}, "the refresh")
    mark = sandbox.audit.mark()
    for check in (False, True):
        record = plane.run(check=check)
        assert (record.ready, record.changes, record.diffs, record.requeue) == (True, [], [], None)
    assert plane.writes_since(mark) == []


def test_a_new_password_mints_once_and_is_never_ready_on_the_old_credential(plane, api, sandbox):
    namespace, stand_ins = plane.namespace, sandbox.stand_ins
    old, old_password, old_value = plane.status["adminApplicationCredential"], plane.password, value_of(plane)
    mints = len(changes_of(plane.keystone, "create", "ApplicationCredential"))
    plane.password = secrets.token_urlsafe(18)
    stand_ins.vault.write(f"bootstrap/{namespace}/cloud-keystone/admin", {"password": plane.password})
    stand_ins.refresh("ExternalSecret", namespace, "cloud-keystone-admin-credentials")
    api.wait_for(lambda: plane.keystone.accepts("admin", plane.password), "Keystone's new password")

    mark = sandbox.audit.mark()
    assert reported(plane.run(check=True), "KORCReady")["reason"] == "ReMinting"
    assert plane.writes_since(mark) == []

    frozen_copy = stand_ins.stop(namespace, "ExternalSecret", name=COPY)
    with stand_ins.hold(namespace, korc("ApplicationCredential")):
        expect(plane, "KORCReady", "ReMinting", "the admin password has changed")
        assert plane.condition("AdminCredentialReady") == ("False", "WaitingForKORC", "Waiting for KORCReady")
        assert plane.condition("CatalogReady")[:2] == ("False", "WaitingForAdminCredential")
        assert cloud_of(api, namespace, CREDENTIAL)["auth"]["application_credential_id"] == old["id"]
        value = value_of(plane)
        assert value != old_value
        expect(plane, "KORCReady", "ReMinting", "release the old")
        plane.clock_offset = 301
        expect(plane, "KORCReady", "ReMintStalled", "over 5 minutes")
        plane.clock_offset = 5

    with stand_ins.fail(namespace, "PushSecret", name=BACKUP, message="403 permission denied"):
        expect(plane, "AdminCredentialReady", "WaitingForPushSecret", BACKUP, "403 permission denied")
    expect(plane, "AdminCredentialReady", "WaitingForCloudsYamlSync", COPY)
    assert (
        cloud_of(api, namespace, COPY)["auth"]["application_credential_id"]
        == plane.keystone.one("ApplicationCredential", id=old["id"])["id"]
    )
    plane.clock_offset = 16 * 60
    expect(plane, "AdminCredentialReady", "CloudsYamlSyncStuck", "over 15 minutes")
    frozen_copy.release()

    plane.converge()
    assert_works(plane)
    assert len(changes_of(plane.keystone, "create", "ApplicationCredential")) == mints + 1
    assert value_of(plane) == value
    assert plane.status["adminApplicationCredential"]["lastRotation"] > old["lastRotation"]
    notes = plane.child(korc("ApplicationCredential"), "-admin-app-credential")["metadata"]["annotations"]
    assert (notes.keys(), notes[PASSWORD_HASH]) == ({PASSWORD_HASH, ISSUED_AT}, keyed(plane, plane.password))
    document = api.secret(namespace, CREDENTIAL)["clouds.yaml"]
    plane.transcript.assert_hides(old_password, plane.password, old_value, value, document)


def test_another_restriction_and_a_lost_value_mint_again(plane, api):
    plane.edit(korc={"adminCredential": {"applicationCredential": {"restricted": False}}})
    expect(plane, "KORCReady", "ReMinting", "its restriction")
    plane.converge()
    assert plane.keystone.one("ApplicationCredential")["unrestricted"] is True
    assert "restricted" not in plane.status["adminApplicationCredential"]

    api.delete("Secret", plane.namespace, CREDENTIAL)
    expect(plane, "KORCReady", "ReMinting", "no longer usable")
    plane.converge()
    assert_works(plane)


@pytest.mark.parametrize("has_plain_hash", [False, True])
def test_a_credential_without_a_keyed_hash_is_stamped_and_kept(plane, api, drive, has_plain_hash):
    kind, notes = korc("ApplicationCredential"), {PASSWORD_HASH: sha256(plane.password)} if has_plain_hash else None
    before = api.patch(kind, plane.namespace, CREDENTIAL, {"metadata": {"annotations": notes}})
    assert rotation(drive, plane.namespace).run().changes == []
    assert plane.run().ready
    after = api.get(kind, plane.namespace, CREDENTIAL)["metadata"]
    assert (after["uid"], after["annotations"][PASSWORD_HASH]) == (
        before["metadata"]["uid"],
        keyed(plane, plane.password),
    )
    assert has_plain_hash or after["annotations"][ISSUED_AT] <= after["creationTimestamp"]


def test_each_failing_request_has_its_reason(plane, api, proxy):
    for pattern, kind, reason in (
        ("/secrets/cloud-keystone-admin-credentials", "KORCReady", "AdminPasswordError"),
        ("/secrets/cloud-admin-password-cloud", "KORCReady", "PasswordCloudError"),
        (f"/secrets/{CREDENTIAL}", "KORCReady", "SecretError"),
        ("/domains/", "KORCReady", "AdminImportError"),
        (f"/pushsecrets/{BACKUP}", "KORCReady", "PushSecretError"),
        (f"/externalsecrets/{COPY}", "KORCReady", "ExternalSecretError"),
        ("/applicationcredentials/", "KORCReady", "ApplicationCredentialError"),
        (f"/secrets/{COPY}", "AdminCredentialReady", "CloudsYamlError"),
        ("/services/cloud-identity-service", "CatalogReady", "ServiceError"),
        ("/endpoints/cloud-identity-endpoint", "CatalogReady", "EndpointError"),
        ("/regions/", "CatalogReady", "RegionError"),
    ):
        expect_error(plane, proxy, "GET", pattern, kind, reason)
        assert kind == "CatalogReady" or plane.condition("AdminCredentialReady")[0] == "False"
    value = value_of(plane)
    api.patch("Secret", plane.namespace, CREDENTIAL, {"data": {"clouds.yaml": None}})
    expect_error(plane, proxy, "PUT", f"/secrets/{CREDENTIAL}", "KORCReady", "SeedCloudsYamlError")
    plane.converge()
    assert value_of(plane) == value


def test_publishing_checks_each_of_its_inputs(plane, api, sandbox, proxy, tmp_path):
    namespace, kind = plane.namespace, "AdminCredentialReady"
    alone = tmp_path / "alone.yml"
    alone.write_text(PUBLISH_ALONE)
    for pattern, reason in (
        ("/secretstores/", "SecretStoreError"),
        (f"/secrets/{CREDENTIAL}", "SecretError"),
        ("/pushsecrets/", "PushSecretError"),
    ):
        expect_error(plane, proxy, "GET", pattern, kind, reason, playbook=alone)
    with sandbox.stand_ins.fail(namespace, "SecretStore"):
        expect(plane, kind, "SecretStoreNotReady", 'SecretStore "openbao-tenant-store"', playbook=alone)
    with sandbox.stand_ins.fail(namespace, "ExternalSecret", name=COPY):
        expect(plane, kind, "WaitingForCloudsYaml", COPY, playbook=alone)

    data = api.get("Secret", namespace, CREDENTIAL)["data"]
    api.patch("Secret", namespace, CREDENTIAL, {"data": {"value": None}})
    expect(plane, kind, "WaitingForAppCredentialSecret", CREDENTIAL, playbook=alone)
    api.patch("Secret", namespace, CREDENTIAL, {"data": data})
    api.patch_status("ControlPlane", namespace, plane.name, {"adminApplicationCredential": None})
    expect(plane, kind, "WaitingForCredentialID", "id", playbook=alone)
    plane.converge()


def test_a_transport_error_is_unlatched_at_most_every_30_seconds(plane, api, sandbox, proxy):
    namespace, kind = plane.namespace, korc("ApplicationCredential")
    with sandbox.stand_ins.stop(namespace, kind):
        latch(api, "ApplicationCredential", namespace, CREDENTIAL)
        status_path = "/applicationcredentials/.*/status"
        expect_error(plane, proxy, "PATCH", status_path, "KORCReady", "TransportErrorRetryFailed", code=403)
        with proxy.fail("PATCH", status_path, 409):
            expect(plane, "KORCReady", "ApplicationCredentialFailed", REFUSED, kubeconfig=proxy.kubeconfig)
        expect(plane, "KORCReady", "WaitingForApplicationCredential", REFUSED)
        cleared = api.get(kind, namespace, CREDENTIAL)
        assert [condition["type"] for condition in cleared["status"]["conditions"]] == ["Available"]
        assert UNLATCHED_AT in cleared["metadata"]["annotations"]

        latch(api, "ApplicationCredential", namespace, CREDENTIAL)
        assert reported(plane.run(), "KORCReady")["reason"] == "ApplicationCredentialFailed"
        assert plane.record.cause[:2] == ("Reconciling", "RetryingKORC")
        plane.clock_offset = 61
        assert reported(plane.run(), "KORCReady")["reason"] == "WaitingForApplicationCredential"

        latch(api, "Domain", namespace, "cloud-domain-default", "401 Unauthorized")
        expect(plane, "KORCReady", "WaitingForApplicationCredential", 'Domain "cloud-domain-default" failed: 401')
        revive(api, "Domain", namespace, "cloud-domain-default")
    assert plane.converge().ready
    assert api.get(kind, namespace, CREDENTIAL)["metadata"]["uid"] == cleared["metadata"]["uid"]


def test_the_catalog_waits_for_the_current_generation_and_reports_terminal_errors(plane, api, sandbox, proxy):
    namespace = plane.namespace
    with sandbox.stand_ins.stop(namespace, korc("Region")):
        plane.edit(regionDescription=None)
        expect(plane, "CatalogReady", "WaitingForCatalog", 'Region "cloud-region"')
    api.wait_for(lambda: plane.keystone.one("Region")["description"] == "", "the cleared description")

    latch(api, "Endpoint", namespace, "cloud-identity-endpoint", "bad URL")
    latch(api, "Service", namespace, "cloud-identity-service", "gone", "UnrecoverableError")
    expect(plane, "CatalogReady", "CatalogFailed", 'Service "cloud-identity-service" failed: gone')
    revive(api, "Service", namespace, "cloud-identity-service")
    latch(api, "Endpoint", namespace, "cloud-identity-endpoint")
    expect_error(plane, proxy, "PATCH", "/endpoints/.*/status", "CatalogReady", "TransportErrorRetryFailed", code=403)
    plane.converge()

    api.delete(korc("Region"), namespace, "cloud-region")
    api.wait_until_gone(korc("Region"), namespace, "cloud-region")
    plane.converge()
    [(severity, _, message)] = plane.events("RegionDescriptionCleared")
    assert (severity, "RegionOne" in message, "spec.regionDescription" in message) == ("Warning", True, True)


def test_an_endpoint_outside_the_region_makes_way_for_the_bootstraps(plane, api):
    """As the first release and CobaltCore left it."""
    kind, name, keystone = korc("Endpoint"), "cloud-identity-endpoint", plane.keystone
    stored = api.get(kind, plane.namespace, name)
    api.delete(kind, plane.namespace, name)
    api.wait_until_gone(kind, plane.namespace, name)
    bootstrapped = keystone.update("Endpoint", stored["status"]["id"], url=keystone.url)["id"]
    del stored["spec"]["managedOptions"]
    owned = {"ownerReferences": stored["metadata"]["ownerReferences"]}
    api.create(manifest(kind, plane.namespace, name, metadata=owned, spec=stored["spec"]))
    api.wait_for_condition(kind, plane.namespace, name, "Available")
    assert len(keystone.find("Endpoint", interface="public")) == 2

    plane.converge()
    assert keystone.one("Endpoint", interface="public")["id"] == bootstrapped

    keystone.remove("Endpoint", bootstrapped)
    expect(plane, "CatalogReady", "WaitingForCatalog", "was deleted in Keystone")
    plane.converge()
    assert keystone.one("Endpoint", interface="public")["region"] == "RegionOne"


def test_a_user_who_may_not_use_the_service_proxy_still_gets_a_preview(plane, proxy):
    with proxy.fail("POST", "/proxy/", 403, message="cannot create services/proxy"):
        record = plane.run(check=True, kubeconfig=proxy.kubeconfig)
    [warning] = record.warnings
    assert (record.ready, record.changes, "cannot create services/proxy" in warning) == (True, [], True)

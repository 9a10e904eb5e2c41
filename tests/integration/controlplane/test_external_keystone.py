"""External mode, and minting that survives a crash."""

from smalt_sandbox import manifest
from tests.support.identity import (
    CREDENTIAL,
    Transcript,
    add_admin,
    changes_of,
    cloud_of,
    expect,
    expect_error,
    external_plane,
    korc,
    latch,
    reported,
    revive,
    run_cut,
    sha256,
)

COPY = "k-orc-clouds-yaml"


def set_external(plane, **fields):
    plane.edit(services={"keystone": {"external": fields}})


def test_each_mistake_is_named_and_its_repair_takes_effect_at_once(sandbox, api, drive, namespace, proxy):
    password = 'p"a\\ss: {{ 7*7 }} #\n\té\U0001f511'
    plane = external_plane(sandbox, drive, namespace, password, {"caBundleSecretRef": {"name": "ca"}})
    keystone, transcript = plane.keystone, Transcript(plane)
    right_ca = sandbox.stand_ins.authority.certificate

    api.delete("Secret", namespace, "keystone-admin")
    expect(plane, "KORCReady", "WaitingForAdminPassword", f"Secret {namespace}/keystone-admin is not found")
    api.put_secret(namespace, "keystone-admin", {"password": "a wrong password"})
    api.put_secret(namespace, "ca", {"ca.crt": ""})
    expect(plane, "KORCReady", "WaitingForCABundle", "external.caBundleSecretRef", "empty")
    expect_error(plane, proxy, "GET", "/secrets/ca$", "KORCReady", "CABundleError")
    assert plane.child("Secret", "-admin-password-cloud") is None

    api.put_secret(namespace, "ca", {"ca.crt": sandbox.authority.certificate})
    expect(plane, "KORCReady", "TLSVerificationFailed", "x509", "external.caBundleSecretRef")
    assert plane.condition("AdminCredentialReady")[1] == "WaitingForKORC"

    api.put_secret(namespace, "ca", {"ca.crt": right_ca})
    keystone.set_outage()
    expect(
        plane, "KORCReady", "EndpointUnreachable", keystone.url, "connection refused", 'Domain "cloud-domain-default"'
    )
    keystone.set_outage("")
    expect(plane, "KORCReady", "AuthenticationFailed", "401")
    expect(plane, "AdminCredentialReady", "CredentialDrift", f"Secret {namespace}/keystone-admin", "never repairs")
    assert [severity for severity, _, _ in plane.events("CredentialDrift")] == ["Warning"]

    public = keystone.one("Endpoint", interface="public")
    keystone.remove("Endpoint", public["id"])
    api.put_secret(namespace, "keystone-admin", {"password": password})
    expect(plane, "KORCReady", "CatalogEndpointMismatch", "No suitable endpoint")

    set_external(plane, endpointType="internal")
    plane.converge()
    assert len(changes_of(keystone, "create", "ApplicationCredential")) == 1
    copy = api.secret(namespace, COPY)
    assert (copy["cacert"], cloud_of(api, namespace, COPY)["endpoint_type"]) == (right_ca, "internal")
    annotations = plane.child("PushSecret", "-admin-app-credential-backup")["metadata"]["annotations"]
    assert annotations == {
        "c5c3.io/push-cacert-hash": sha256(right_ca),
        "c5c3.io/push-content-hash": sha256(copy["clouds.yaml"] + right_ca),
    }
    transcript.assert_hides(password, "a wrong password", api.secret(namespace, CREDENTIAL)["value"])

    plain_url = sandbox.stand_ins.keystones.listen(namespace)
    sandbox.stand_ins.keystones.publish(keystone, plain_url)
    set_external(plane, authURL=plain_url, caBundleSecretRef=None)
    plane.converge()
    api.wait_for(lambda: "cacert" not in api.secret(namespace, COPY), "the copy without the CA")
    assert "cacert" not in api.secret(namespace, "cloud-admin-password-cloud") | api.secret(namespace, CREDENTIAL)

    # The admin is deleted and created again, so the import keeps an id that is gone.
    keystone.remove("User", keystone.one("User", name="admin")["id"])
    add_admin(keystone, "admin", "the new password")
    api.put_secret(namespace, "keystone-admin", {"password": "the new password"})
    expect(plane, "KORCReady", "CredentialDrift", "identity:create_application_credential")
    assert plane.condition("AdminCredentialReady")[1] == "CredentialDrift"
    api.delete(korc("User"), namespace, "cloud-user-admin")
    api.delete(korc("ApplicationCredential"), namespace, CREDENTIAL)
    plane.converge()


def test_the_catalog_is_imported_and_never_written(sandbox, api, drive, namespace, proxy):
    plane = external_plane(sandbox, drive, namespace, korc={"adminCredential": {"userName": "operator"}})
    keystone = plane.keystone
    user = add_admin(keystone, "operator", plane.password)
    service = keystone.one("Service")
    keystone.add("Service", name="legacy", type="identity")
    keystone.remove("Endpoint", keystone.one("Endpoint", interface="admin")["id"])
    keystone.add("Endpoint", serviceID=service["id"], interface="internal", url=keystone.url, region="RegionTwo")
    keystone.log.clear()

    set_external(plane, endpointType="admin")
    expect(plane, "KORCReady", "CatalogEndpointMismatch", 'interface "admin"', 'region "RegionOne"')

    no_match = "Waiting for OpenStack resource to be created externally"
    with sandbox.stand_ins.fail(namespace, korc("User"), message=no_match):
        set_external(plane, endpointType="public")
        expect(plane, "KORCReady", "WaitingForApplicationCredential", 'User "cloud-user-admin"', no_match)
        plane.clock_offset = 121
        expect(plane, "KORCReady", "ImportStalled", 'User "cloud-user-admin"', "external.endpointType", "spec.region")
        plane.clock_offset = 0

    expect(plane, "CatalogReady", "CatalogFailed", "more than one", "external.catalog.identityServiceName")
    assert [row["resolved"] for row in plane.status["catalog"]["imports"]] == [False] * 4
    set_external(plane, catalog={"identityServiceName": "absent"})
    expect(plane, "CatalogReady", "WaitingForCatalog", no_match)
    set_external(plane, catalog={"identityServiceName": "keystone"})
    plane.clock_offset = 600
    plane.converge()
    assert plane.condition("CatalogReady")[1] == "CatalogImported"
    assert "1 of 3 endpoint interfaces" in plane.condition("CatalogReady")[2]
    public, endpoint = "cloud-identity-endpoint-public", {"kind": "Endpoint", "resolved": False}
    assert plane.status["catalog"]["imports"] == [
        {"name": "cloud-identity-service", "kind": "Service", "resolved": True, "id": service["id"]},
        {
            **endpoint,
            "name": public,
            "interface": "public",
            "resolved": True,
            "id": keystone.one("Endpoint", interface="public")["id"],
        },
        {**endpoint, "name": "cloud-identity-endpoint-internal", "interface": "internal"},
        {**endpoint, "name": "cloud-identity-endpoint-admin", "interface": "admin"},
    ]
    assert [(verb, kind) for verb, kind, _ in keystone.log] == [("create", "ApplicationCredential")]
    assert keystone.one("ApplicationCredential")["userID"] == user["id"]
    assert api.list("Region", namespace) == []

    expect_error(plane, proxy, "GET", "/endpoints/", "CatalogReady", "ImportError")
    with sandbox.stand_ins.fail(namespace, korc("Endpoint"), name=public, message=no_match):
        expect(plane, "CatalogReady", "ImportStalled", public, keystone.url, "may publish no such interface")
    with sandbox.stand_ins.fail(namespace, korc("Endpoint"), name=public, message="i/o timeout"):
        expect(plane, "CatalogReady", "EndpointUnreachable", public, "i/o timeout")
    with sandbox.stand_ins.stop(namespace, korc("Endpoint"), name=public):
        latch(api, "Endpoint", namespace, public)
        expect_error(
            plane, proxy, "PATCH", "/endpoints/.*/status", "CatalogReady", "TransportErrorRetryFailed", code=403
        )
        assert plane.status["catalog"]["imports"][1]["resolved"] is False
        assert reported(plane.run(), "CatalogReady")["reason"] == "WaitingForCatalog"
    revive(api, "Endpoint", namespace, public)
    latch(api, "Endpoint", namespace, "cloud-identity-endpoint-admin", "gone", "UnrecoverableError")
    expect(plane, "CatalogReady", "CatalogFailed", "cloud-identity-endpoint-admin")
    set_external(plane, endpointType="internal")
    expect(plane, "CatalogReady", "CatalogFailed", "cloud-identity-endpoint-internal", "several regions")


def test_passes_that_are_cut_after_each_write_mint_once_for_each_password(sandbox, api, drive, namespace, proxy):
    plane, values = external_plane(sandbox, drive, namespace), []

    def note_value():
        if (secret := api.secret(namespace, CREDENTIAL)) and secret["value"] not in values:
            values.append(secret["value"])

    for mints in (1, 2):
        run_cut(plane, proxy, lambda record: record.ready, each=note_value)
        row, auth = plane.keystone.one("ApplicationCredential"), cloud_of(api, namespace, COPY)["auth"]
        assert len(changes_of(plane.keystone, "create", "ApplicationCredential")) == len(values) == mints
        assert (auth["application_credential_id"], auth["application_credential_secret"]) == (row["id"], values[-1])
        assert row["secret"] == values[-1]
        plane.keystone.set_password("admin", "the second password")
        api.put_secret(namespace, "keystone-admin", {"password": "the second password"})


def test_a_conflict_on_deleting_the_credential_is_not_taken_for_its_end(sandbox, api, drive, namespace, proxy):
    plane = external_plane(sandbox, drive, namespace)
    plane.converge()
    api.delete("Secret", namespace, CREDENTIAL)
    with proxy.fail("DELETE", "/applicationcredentials/", 409) as fault:
        plane.run(kubeconfig=proxy.kubeconfig)
    assert fault.hits == 1
    plane.converge()
    value = cloud_of(api, namespace, COPY)["auth"]["application_credential_secret"]
    assert plane.keystone.one("ApplicationCredential")["secret"] == value


def test_a_deletion_spares_a_successor_and_is_no_error(sandbox, api, drive, namespace, proxy):
    plane = external_plane(sandbox, drive, namespace)
    plane.converge()
    old = api.get("ApplicationCredential", namespace, CREDENTIAL)

    def replace():
        api.delete("ApplicationCredential", namespace, CREDENTIAL)
        api.wait_until_gone("ApplicationCredential", namespace, CREDENTIAL)
        api.create(manifest("ApplicationCredential", namespace, CREDENTIAL, spec=old["spec"]))

    plane.edit(korc={"adminCredential": {"applicationCredential": {"restricted": False}}})
    with proxy.before("DELETE", "/applicationcredentials/", replace) as race:
        assert plane.run(kubeconfig=proxy.kubeconfig).errors == []
    assert race.hits == 1
    assert "deletionTimestamp" not in api.get("ApplicationCredential", namespace, CREDENTIAL)["metadata"]


def test_objects_that_the_plane_does_not_own_are_left_alone(sandbox, api, drive, namespace):
    plane = external_plane(sandbox, drive, namespace)
    api.put_secret(namespace, CREDENTIAL, {"value": "someone's own"})
    assert plane.run().outcome == "failed"
    assert plane.condition("KORCReady")[0] == "False"
    assert "is not owned by ControlPlane" in plane.condition("KORCReady")[2]
    assert api.secret(namespace, CREDENTIAL) == {"value": "someone's own"}

    api.delete("Secret", namespace, CREDENTIAL)
    spec = {
        "cloudCredentialsRef": {"secretName": "other", "cloudName": "other"},
        "resource": {"userRef": "u", "secretRef": "s"},
    }
    foreign = api.create(manifest("ApplicationCredential", namespace, CREDENTIAL, spec=spec))["metadata"]
    assert plane.run().outcome == "failed"
    assert plane.condition("KORCReady")[1] == "ApplicationCredentialError"
    after = api.get("ApplicationCredential", namespace, CREDENTIAL)["metadata"]
    assert (after["uid"], after["generation"], "ownerReferences" in after) == (foreign["uid"], 1, False)

"""Identity handling when Keystone runs on a target cluster. K-ORC and all that it reads stay at home."""

from smalt_sandbox.seeds import seed_cluster_store
from smalt_sandbox.targets import deregister
from tests.support.identity import (
    CLUSTER_STORE,
    CREDENTIAL,
    changes_of,
    cloud_of,
    expect,
    korc,
    registration,
    reported,
    rotation,
)


def test_the_password_is_read_on_the_target_and_keystone_is_reached_by_its_public_url(
    sandbox, api, drive, namespace, target, new_plane
):
    placed, authority = f"{namespace}-identity", sandbox.stand_ins.authority.certificate
    public_url = sandbox.stand_ins.keystones.listen(namespace, tls=True)
    keystone_block = {
        "namespace": {"name": placed, "lifecycle": "External"},
        "targetClusterRef": {"name": "edge"},
        "publicEndpoint": public_url,
        "caBundleSecretRef": {"name": "edge-ca"},
    }
    seed_cluster_store(target.api)
    with sandbox.namespace(placed), target.namespace(placed):
        plane = new_plane(services={"keystone": keystone_block}, secretStoreRef=CLUSTER_STORE)
        plane.reach("KORCReady", "WaitingForCABundle")
        assert "spec.services.keystone.caBundleSecretRef" in plane.condition("KORCReady")[2]
        keystone = sandbox.stand_ins.keystones[placed]
        api.put_secret(namespace, "edge-ca", {"ca.crt": authority})
        plane.converge()

        password_secret = (placed, "cloud-keystone-admin-credentials")
        assert (api.secret(*password_secret), target.api.secret(*password_secret)) == (
            None,
            {"password": plane.password},
        )
        for secret in ("cloud-admin-password-cloud", "k-orc-clouds-yaml"):
            assert cloud_of(api, namespace, secret)["auth"]["auth_url"] == public_url
            assert api.secret(namespace, secret)["cacert"] == authority
        assert plane.child(korc("Endpoint"), "-identity-endpoint")["spec"]["resource"]["url"] == public_url
        assert target.api.list("ApplicationCredential") == []
        assert target.api.secret(namespace, CREDENTIAL) is target.api.secret(placed, CREDENTIAL) is None

        service = registration(drive, plane, account={"project": {"name": "admin", "create": False}, "roles": []})
        service.converge()
        assert cloud_of(api, namespace, f"{service.name}-credentials")["auth"]["auth_url"] == public_url

        request = rotation(drive, namespace)
        assert reported(request.run(), "Ready")["reason"] == "NoRotationNeeded"
        sandbox.stand_ins.vault.write(f"bootstrap/{placed}/cloud-keystone/admin", {"password": "the next password"})
        target.stand_ins.refresh("ExternalSecret", *password_secret)
        api.wait_for(lambda: keystone.accepts("admin", "the next password"), "Keystone's new password")
        assert reported(request.run(), "Ready")["reason"] == "RotationTriggered"
        plane.converge()
        assert len(changes_of(keystone, "create", "ApplicationCredential")) == 2

        deregister(sandbox, "edge")
        expect(request, "Ready", "TargetClusterUnavailable", 'target cluster "edge"')

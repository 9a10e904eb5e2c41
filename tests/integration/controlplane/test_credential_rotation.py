"""The CredentialRotation controller."""

import pytest
import yaml

from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.identity import (
    CREDENTIAL,
    GENERATION,
    PASSWORD_HASH,
    changes_of,
    expect,
    expect_error,
    external_plane,
    korc,
    registration,
    reported,
    rotation,
    settled_external_plane,
)


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


def expect_true(request, reason, *words):
    """In one pass, since the next may already say something else."""
    record = request.run()
    assert (*request.condition("Ready")[:2], record.requeue) == ("True", reason, None), request.output
    assert all(word in request.condition("Ready")[2] for word in words)
    return record


def mints(plane):
    return len(changes_of(plane.keystone, "create", "ApplicationCredential"))


def test_a_re_mint_happens_once_for_each_generation(plane, drive, api, sandbox, proxy):
    before, request = mints(plane), rotation(drive, plane.namespace, reMint=True)
    mark = sandbox.audit.mark()
    assert reported(request.run(check=True), "Ready")["reason"] == "RotationTriggered"
    assert request.writes_since(mark) == []

    expect_true(request, "RotationTriggered", "admin application credential")
    assert request.status["lastTriggeredGeneration"] == 1
    assert api.get("ApplicationCredential", plane.namespace, CREDENTIAL)["metadata"]["annotations"][PASSWORD_HASH] == ""
    assert request.writes_since(mark, verb="delete") == []
    expect_true(request, "NoRotationNeeded")
    expect(plane, "KORCReady", "ReMinting", "a CredentialRotation asked")
    plane.converge()
    mark = sandbox.audit.mark()
    expect_true(request, "NoRotationNeeded")
    assert (request.writes_since(mark), mints(plane)) == ([], before + 1)
    assert [event[:2] for event in request.events()] == [("Normal", "RotationNudged")]

    # The plane mints between a pass that lost its status and the next one.
    request.edit(gracePeriodDays=0)
    with proxy.fail("PATCH", "/status"):
        assert request.run(kubeconfig=proxy.kubeconfig).outcome == "failed"
    plane.converge()
    assert expect_true(request, "RotationTriggered").changes == []
    assert plane.run().ready
    assert (request.status["lastTriggeredGeneration"], mints(plane)) == (2, before + 2)

    # A restore has no status. The second is of a backup from before the record, and the third of the first restore.
    saved = request.get()
    notes = saved["metadata"]["annotations"]
    for restored in (notes, {"smalt/replaces": notes["smalt/replaces"]}, None):
        restored = restored or request.get()["metadata"]["annotations"]
        api.delete(request.kind, request.namespace, request.name)
        metadata = {"annotations": restored}
        api.create(manifest(request.kind, request.namespace, request.name, metadata=metadata, spec=saved["spec"]))
        expect_true(request, "NoRotationNeeded")
        assert request.status["lastTriggeredGeneration"] == 1
    request.edit(gracePeriodDays=None)
    assert reported(request.run(check=True), "Ready")["reason"] == "RotationTriggered"
    assert (plane.run().changes, mints(plane)) == ([], before + 2)


def test_a_new_admin_password_is_noticed_and_mints_once(plane, drive, api):
    before, request = mints(plane), rotation(drive, plane.namespace)
    expect_true(request, "NoRotationNeeded")
    expect_true(rotation(drive, plane.namespace, bootstrap=True, reMint=True), "BootstrapComplete", "exists")
    api.delete("Secret", plane.namespace, "keystone-admin")
    expect(request, "Ready", "WaitingForAdminPassword", "keystone-admin")

    plane.keystone.set_password("admin", "another password")
    api.put_secret(plane.namespace, "keystone-admin", {"password": "another password"})
    expect_true(request, "RotationTriggered")
    expect_true(request, "RotationTriggered")
    plane.converge()
    expect_true(request, "NoRotationNeeded")
    assert (mints(plane), len(request.events("RotationNudged"))) == (before + 1, 1)
    assert "lastTriggeredGeneration" not in request.status


def test_the_admin_target_needs_exactly_one_plane_and_its_credential(sandbox, drive, api, namespace, proxy, tmp_path):
    request = rotation(drive, namespace, reMint=True)
    expect(request, "Ready", "NoControlPlane", namespace)
    expect_error(request, proxy, "GET", "/controlplanes", "Ready", "ControlPlaneListError")
    external_plane(sandbox, drive, namespace)
    expect(request, "Ready", "WaitingForApplicationCredential", '"cloud"')
    request.edit(bootstrap=True)
    expect(request, "Ready", "WaitingForBootstrap", '"cloud"')
    api.create(example("controlplane-minimal.yaml", namespace, {"metadata": {"name": "second"}}))
    expect(request, "Ready", "AmbiguousControlPlane", "cloud, second", requeue=None)
    assert "lastTriggeredGeneration" not in request.status

    # Today's schema refuses these, so only a preview can show an object that an older one stored.
    file = tmp_path / "old.yaml"
    restless = {"target": "adminApplicationCredential", "intervalDays": 7, "preRotationDays": 7}
    for spec, reason, word in (
        ({"target": "fernetKeys"}, "UnsupportedTarget", "fernetKeys"),
        ({"target": "serviceAccountPassword"}, "MissingKeystoneService", "spec.serviceAccount"),
        (restless, "InvalidSchedule", "spec.preRotationDays"),
    ):
        file.write_text(yaml.safe_dump(manifest("CredentialRotation", namespace, request.name, spec=spec)))
        expect(request, "Ready", reason, word, requeue=None, check=True, seed_file=str(file))


def test_a_password_rotates_once_when_every_gate_is_open(plane, drive, api, namespace, proxy):
    def allow(*roles):
        assignments = [{"namespace": namespace, "allowedRoles": list(roles)}]
        plane.edit(korc={"serviceRegistrations": {"allowedNamespaces": [namespace]}}, namespaceAssignments=assignments)

    request = rotation(drive, namespace, of="dns", reMint=True)
    expect(request, "Ready", "KeystoneServiceNotFound", f"{namespace}/dns")
    dangling = registration(drive, plane, namespace, "dns", catalog=True, controlPlaneRef={"name": "absent"})
    expect(request, "Ready", "NoAccountDeclared", "spec.account")
    dangling.edit(account={"project": {"name": "admin"}})
    expect(request, "Ready", "ControlPlaneNotFound", f"{namespace}/absent")
    api.delete("KeystoneService", namespace, "dns")
    service = registration(drive, plane, namespace, "dns", account=True)
    expect(request, "Ready", "NamespaceNotAllowed", namespace)
    allow()
    expect(request, "Ready", "RoleNotAllowed", "[service]")
    assert request.condition("Ready")[2].endswith("cannot rotate")
    allow("service")
    expect(request, "Ready", "WaitingForServiceAccount", f"{service.prefix}user")
    bootstrap = rotation(drive, namespace, of="dns", bootstrap=True)
    expect(bootstrap, "Ready", "WaitingForBootstrap", f"{service.prefix}user")

    service.converge()
    first, user = service.password(), (korc("User"), plane.namespace, f"{service.prefix}user")
    expect_true(bootstrap, "BootstrapComplete", "exists")
    labels = api.get(*user)["metadata"]["labels"]
    api.patch(*user, {"metadata": {"labels": None}})
    expect(request, "Ready", "ForeignServiceAccount", "does not belong")
    api.patch(*user, {"metadata": {"labels": labels}})
    api.patch_status("ControlPlane", plane.namespace, plane.name, {"conditions": []})
    expect(request, "Ready", "WaitingForAdminCredential", "AdminCredentialReady")
    assert (api.get(*user)["metadata"]["annotations"][GENERATION], "lastTriggeredGeneration" in request.status) == (
        "1",
        False,
    )
    plane.converge()

    # The registration rotates between a pass that lost its status and the next one.
    with proxy.fail("PATCH", "/status"):
        assert request.run(kubeconfig=proxy.kubeconfig).outcome == "failed"
    service.converge()
    expect_true(request, "RotationTriggered", '"dns"')
    expect_true(request, "NoRotationNeeded")
    assert service.run().changes == []
    assert service.status["account"]["passwordGeneration"] == 2
    assert plane.keystone.accepts("dns", service.password())
    assert not plane.keystone.accepts("dns", first)

"""`smalt rotate`, and what `plan` and `apply` say of a rotation."""

import pytest

from smalt_sandbox import manifest
from tests.support.identity import registration, settled_external_plane, superseded
from tests.support.workstation import consequences


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


def test_rotate_ends_when_the_new_credentials_work(smalt, plane, drive, api):
    keystone, where = plane.keystone, ("-n", plane.namespace)
    first = keystone.one("ApplicationCredential")["id"]
    said = smalt.run("rotate", "controlplane/cloud", "--grace-days", "2", *where).stdout
    assert f"{first} is revoked by the first pass after {superseded(plane)[first]}" in said
    earlier = keystone.find("ApplicationCredential")
    assert len(earlier) == 2

    service = registration(drive, plane, account=True)
    service.converge()
    password = service.password()
    result = smalt.json("rotate", "controlplane/cloud", f"keystoneservice/{service.name}", *where)
    assert [(one["name"], one["superseded"]) for one in result["rotated"]] == [("cloud", []), (service.name, [])]
    assert keystone.one("ApplicationCredential") not in earlier
    assert [keystone.accepts(service.name, each) for each in (password, service.password())] == [False, True]
    assert api.list("CredentialRotation", plane.namespace) == []


def test_a_rotation_that_cannot_end_fails_with_the_cause_and_keeps_the_credential(smalt, plane, api):
    before = plane.keystone.one("ApplicationCredential")
    with plane.keystone.breaking("POST", "/application_credentials", 503):
        failed = smalt.run("rotate", "controlplane/cloud", "-n", plane.namespace, "--timeout", "2s", exit_code=1)
        assert "ControlPlane" in failed.stderr
        assert plane.keystone.one("ApplicationCredential") == before
    assert api.list("CredentialRotation", plane.namespace) == []
    plane.converge()
    assert plane.keystone.one("ApplicationCredential") != before


def test_wrong_targets_are_refused_before_anything_is_rotated(smalt, plane, drive, sandbox):
    service, mark = registration(drive, plane, catalog=True), sandbox.audit.mark()
    for arguments, exit_code, words in (
        (["neutron/a"], 2, "has no credential"),
        (["keystoneservice/a", "--grace-days", "1"], 2, "one password"),
        (["controlplane/absent"], 1, "does not exist"),
        ([f"keystoneservice/{service.name}"], 1, "no spec.account"),
    ):
        result = smalt.run("rotate", "controlplane/cloud", *arguments, "-n", plane.namespace, exit_code=exit_code)
        assert words in result.stderr
    assert smalt.writes(mark) == []


def test_a_plan_tells_when_the_old_credential_goes(smalt, plane):
    spec = {"target": "adminApplicationCredential", "reMint": True, "gracePeriodDays": 1, "preRotationDays": 1}
    plan = smalt.plan_then_apply(manifest("CredentialRotation", plane.namespace, "now", spec=spec))
    [loss] = consequences(plan, "destroy").values()
    assert "grace period" in loss
    assert "spec.preRotationDays has no effect without intervalDays" in smalt.last.stderr

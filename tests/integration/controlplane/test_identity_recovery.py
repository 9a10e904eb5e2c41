"""Keystone and OpenBao outlive a plane's objects, or the status of those. The tests run in order."""

import pytest

from tests.support.driving import example
from tests.support.identity import (
    CREDENTIAL,
    expect,
    korc,
    mark_of,
    registration,
    settled_external_plane,
)
from tests.support.losses import (
    KORC_KINDS,
    forget_status,
    from_git,
    plane_with_placement,
    survivors,
)
from tests.support.restores import rebuild

COPY = "k-orc-clouds-yaml"


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from plane_with_placement(sandbox, drive)


@pytest.fixture(scope="module")
def external(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


def test_k_orc_objects_without_status_change_nothing(sandbox, plane):
    before, mark = survivors(plane), sandbox.audit.mark()
    plane.keystone.log.clear()
    with sandbox.stand_ins.stop(plane.namespace, korc("Region"), name="cloud-region"):
        with sandbox.stand_ins.stop(plane.namespace, "K-ORC"):
            forget_status(plane, *KORC_KINDS)
            assert not plane.placement.run().ready
            forget_status(plane, "ControlPlane", "KeystoneService")
            assert not plane.run().ready
        plane.reach("CatalogReady", "WaitingForCatalog")
    plane.converge_all()
    assert (survivors(plane), plane.keystone.log) == (before, [])
    assert plane.writes_since(mark, kind="PushSecret") == []


def test_only_the_manifests_come_back(sandbox, api, plane):
    before, delivered = survivors(plane), api.secret(plane.namespace, COPY)
    rebuild(sandbox, plane.namespace, from_git(plane.get()))
    plane.memo = ""
    plane.keystone.log.clear()
    with plane.vault.denying(f"openstack/keystone/{plane.namespace}/cloud/"):
        expect(plane, "KORCReady", "WaitingForApplicationCredential", "secret store", "could not get secret data")
    assert api.get("PushSecret", plane.namespace, f"{CREDENTIAL}-backup") is None
    plane.converge_all()
    assert (survivors(plane), plane.keystone.log, api.secret(plane.namespace, COPY)) == (before, [], delivered)
    assert [one for one in api.list("ExternalSecret", plane.namespace) if "stored" in one["metadata"]["name"]] == []


def test_deleting_the_plane_revokes_its_credential_and_keeps_the_rest(plane):
    rows, stored = survivors(plane)
    plane.delete_all()
    del stored[f"openstack/keystone/{plane.namespace}/cloud/admin/app-credential"]
    assert survivors(plane) == (rows | {"ApplicationCredential": []}, stored)


def test_keystones_keys_come_back_from_the_store(api, plane):
    names = [f"cloud-keystone-{keys}-keys" for keys in ("credential", "fernet")]
    copies = [name.replace("keystone-", "keystone-kept-") for name in names]
    kept = [api.secret(plane.namespace, name) for name in copies]
    for name in copies:
        api.delete("Secret", plane.namespace, name)
    api.create(example("controlplane-minimal.yaml", plane.namespace))
    with plane.vault.denying(f"openstack/keystone/{plane.namespace}/cloud-keystone/"):
        expect(plane, "KeystoneReady", "LookingForKeys", "could not get secret data")
    assert plane.child("Keystone", "-keystone") is None
    plane.reach("KeystoneReady", "KeystoneReady")
    assert all(kept)
    assert [api.secret(plane.namespace, name) for name in names] == kept
    for name in names:
        api.wait_until_gone("Secret", plane.namespace, f"{name}-stored")


def test_rows_from_before_the_marks_get_one_unless_they_may_have_been_adopted(api, drive, external):
    keystone = external.keystone
    service = registration(drive, external, catalog=True, account=True)
    service.converge()

    def unmark():
        for kind in ("Service", "Project", "User"):
            name = service.prefix + kind.lower()
            api.patch(korc(kind), external.namespace, name, {"spec": {"resource": {"description": None}}})
        api.wait_for(lambda: not marked(), "rows as the last release made them")

    def marked():
        return [
            kind
            for kind in ("Service", "Project", "User")
            if keystone.find(kind, description=mark_of(service, external))
        ]

    unmark()
    password = service.password()
    service.converge()
    assert (marked(), service.password()) == (["Service", "Project", "User"], password)

    unmark()
    service.edit(catalog={"adopt": True}, account={"adopt": True})
    service.delete()
    assert keystone.one("Endpoint", serviceID=keystone.one("Service", name=service.name)["id"])
    assert keystone.accepts(service.name, password)
    assert keystone.find("Project", name=f"service-{service.name}") == []

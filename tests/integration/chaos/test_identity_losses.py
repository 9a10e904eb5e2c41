"""Losses that come at a bad moment, or in a Keystone that others share."""

import pytest

from tests.support.identity import (
    CREDENTIAL,
    GENERATION,
    PASSWORD_HASH,
    cloud_of,
    expect,
    korc,
    registration,
    settled_external_plane,
    superseded,
)
from tests.support.losses import (
    forget_status,
    from_git,
    lose_identity,
    plane_with_placement,
    rows_of,
    survivors,
    vanish,
)

pytestmark = pytest.mark.exhaustive

COPY = "k-orc-clouds-yaml"


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from plane_with_placement(sandbox, drive)


@pytest.fixture(scope="module")
def external(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


def test_a_successor_frees_what_a_removed_finalizer_stranded(api, plane):
    (rows, stored), saved = survivors(plane), plane.get()
    plane.keystone.set_outage()
    vanish(api, plane.kind, plane.namespace, plane.name)
    api.delete("Secret", plane.namespace, "cloud-controlplane-anchor")
    for kind, name in (
        (korc("Domain"), "cloud-domain-default"),
        ("Secret", COPY),
        ("KeystoneService", "cloud-placement"),
    ):
        api.wait_for_object(kind, plane.namespace, name, lambda found: "deletionTimestamp" in found["metadata"])
    plane.placement.run_until(lambda record: record.outcome == "gone", "its end")
    plane.keystone.set_outage("")

    api.create(from_git(saved))
    plane.converge_all(timeout=60)
    (old,), (new,) = rows.pop("ApplicationCredential"), plane.keystone.find("ApplicationCredential")
    assert old["id"] != new["id"] == cloud_of(api, plane.namespace, COPY)["auth"]["application_credential_id"]
    assert rows.items() <= rows_of(plane.keystone).items()
    path = f"openstack/keystone/{plane.namespace}/cloud-placement/service-accounts/credentials"
    assert plane.vault.read(path) == stored[path]


def test_a_restore_in_mid_rotation_loses_no_working_credential(sandbox, api, drive, external):
    keystone, namespace = external.keystone, external.namespace
    service = registration(drive, external, account=True)
    service.converge()
    password, credential = service.password(), keystone.one("ApplicationCredential")["id"]

    def nudge(kind, name, annotation):
        api.patch(korc(kind), namespace, name, {"metadata": {"annotations": {annotation: ""}}})

    with sandbox.stand_ins.stop(namespace, korc("User"), service.prefix):
        nudge("User", f"{service.prefix}user", GENERATION)
        service.run()
        api.patch_status(korc("User"), namespace, f"{service.prefix}user", None)
    api.wait_for_condition(korc("User"), namespace, f"{service.prefix}user", "Available")
    expect(service, "AccountReady", "WaitingForServiceAccounts", "still has the delivered password")
    assert service.part("Secret", "source") and service.password() == password
    service.converge()
    assert service.password() != password
    assert keystone.accepts(service.name, service.password())

    with sandbox.stand_ins.stop(namespace, korc("ApplicationCredential")):
        nudge("ApplicationCredential", CREDENTIAL, PASSWORD_HASH)
        forget_status(external, korc("ApplicationCredential"))
        assert external.run().changes == []
    external.run_until(lambda _: len(keystone.find("ApplicationCredential")) == 2, "a successor beside the old one")
    external.converge()
    assert keystone.one("ApplicationCredential")["id"] != credential


def test_a_shared_keystone_needs_more_than_the_mark(sandbox, api, drive, external):
    keystone, vault, namespace = external.keystone, sandbox.stand_ins.vault, external.namespace
    service = registration(drive, external, catalog=True, account=True)
    service.converge()
    saved, password, old = service.get(), service.password(), keystone.one("ApplicationCredential")["id"]
    lose_identity(api, namespace)
    path = f"openstack/keystone/{namespace}/{service.name}/service-accounts/credentials"
    stored = vault.read(path)
    vault.delete(path)

    # The credential that survived has other rights than the manifest asks for.
    external.edit(korc={"adminCredential": {"applicationCredential": {"restricted": False}}})
    external.converge()
    new = keystone.one("ApplicationCredential")
    assert (new["id"] != old, new["unrestricted"], superseded(external)) == (True, True, {})

    keystone.log.clear()
    api.create(from_git(saved))
    service.reach("CatalogReady", "ServiceCollision")
    for kind, reason in (("AccountReady", "ServiceAccountCollision"), ("CatalogReady", "ServiceCollision")):
        expect(service, kind, reason, "another cluster may have made it", requeue=60)
    vault.write(path, stored)
    vault.pushed.add(path)
    sandbox.stand_ins.refresh("ExternalSecret", namespace, f"{service.prefix}stored")
    service.converge()
    assert (keystone.log, service.password()) == ([], password)
    service.delete()
    assert keystone.find("Service", name=service.name) == keystone.find("User", name=service.name) == []

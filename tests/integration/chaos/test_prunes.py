"""Resources that are deleted by mistake: in the foreground, without their children, or with their namespace."""

from pathlib import Path

import pytest

from smalt_sandbox import manifest
from smalt_sandbox.targets import deregister, register
from tests.support.driving import SMALT, example
from tests.support.identity import registration, settled_external_plane
from tests.support.losses import rows_of, stored_in
from tests.support.planes import belongings, create_plane, plane_labels
from tests.support.restores import identities, orphan, restore
from tests.support.services import tenants

pytestmark = pytest.mark.exhaustive

BARBICAN = {"barbican": {"secretStore": {"dedicated": {}}}}
KEYS = ("cloud-keystone-credential-keys", "cloud-keystone-fernet-keys")
BAO = "cloud-barbican-bao"


def test_a_prune_keeps_the_data_and_only_the_opt_in_destroys_it(sandbox, api, drive, namespace):
    stand_ins, plane = sandbox.stand_ins, create_plane(sandbox, drive, namespace, services=BARBICAN)
    plane.converge_all()
    keystone, paths = stand_ins.keystones[namespace], f"openstack/keystone/{namespace}/cloud-keystone"

    def data():
        return {
            "servers": [
                one["metadata"]["uid"] for kind in ("MariaDB", "OpenBaoCluster") for one in api.list(kind, namespace)
            ],
            "schemas": sorted(name for place, name in stand_ins.schemas.present if place == namespace),
            "backups": [stand_ins.vault.read(f"{paths}/{keys}-keys") for keys in ("credential", "fernet")],
            "seal key": api.secret(namespace, f"{BAO}-unseal-key"),
        }

    before, keys = data(), [api.secret(namespace, name) for name in KEYS]
    assert (before["schemas"], before["backups"], len(before["servers"])) == (["barbican", "keystone"], keys, 2)

    # A child that was labelled by hand has no owner reference, which must not read as an orphaning.
    api.create(manifest("Memcached", namespace, "by-hand", metadata={"labels": plane_labels(plane)}, spec={}))
    # As Argo CD prunes. Keystone's operator purges the backups, whatever Smalt asks of it.
    api.delete("ControlPlane", namespace, "cloud", propagation="Foreground")
    api.wait_for_object("ControlPlane", namespace, "cloud", lambda live: len(live["metadata"]["finalizers"]) == 1)
    assert "deletionTimestamp" not in plane.child("Keystone", "-keystone")["metadata"]
    with stand_ins.hold(namespace, "Keystone"), stand_ins.hold(namespace, "PushSecret", "cloud-keystone"):
        plane.run_all_until(lambda record: "deletion of Keystone " in record.msg, "Keystone's turn")
        for name in KEYS:
            api.patch("PushSecret", namespace, f"{name}-backup", {"spec": {"deletionPolicy": "Delete"}})
    plane.run_all_until(lambda record: record.outcome == "gone", "its end")
    for kind in ("Barbican", "Database", "Memcached", "SecretStore", "PushSecret"):
        api.wait_for(lambda kind=kind: not api.list(kind, namespace), f"each {kind} to go")
    assert [event for event in plane.events() if event[0] == "Warning"] == []
    assert (data(), keystone.find("ApplicationCredential")) == (before, [])

    api.create(example("controlplane-minimal.yaml", namespace, {"spec": {"services": BARBICAN}}))
    plane.converge_all()
    assert (data(), [api.secret(namespace, name) for name in KEYS]) == (before, keys)
    assert stand_ins.keystones[namespace] is keystone

    uid = plane.drop_data()["metadata"]["uid"]
    plane.delete_all()
    api.wait_for(lambda: not belongings(api, plane, uid), "all to go", seen=lambda: belongings(api, plane, uid))
    assert data() == {"servers": [], "schemas": [], "backups": [None, None], "seal key": None}
    assert [api.secret(namespace, name) for name in KEYS] == [None, None]


def test_deleting_the_namespace_ends_and_is_reported_outside_it(sandbox, api, drive, namespace):
    plane = create_plane(sandbox, drive, namespace, services=BARBICAN)
    plane.converge_all()
    # Without it External Secrets purges nothing. The namespace controller may well take it first.
    api.delete("ServiceAccount", namespace, "eso-tenant-auth")
    api.delete("Namespace", "", namespace)
    api.wait_for_object("Namespace", "", namespace, lambda live: live["status"]["conditions"], "be swept", 60)

    plane.clock_offset = 31
    plane.run_all_until(lambda record: record.outcome == "gone", "its end", timeout=60)
    for dependent in plane.dependents():
        dependent.run_until(lambda record: record.outcome == "gone", "its end")
    api.wait_until_gone("Namespace", "", namespace, timeout=60)

    assert (
        tenants(api, namespace)
        == api.list("ClusterRoleBinding", labels=f"c5c3.io/controlplane-namespace={namespace}")
        == []
    )
    said = "\n".join(one["message"] for one in api.list("Event", "default", fields=f"involvedObject.name={namespace}"))
    left = [path for path in sandbox.stand_ins.vault.paths(namespace) if path.endswith("/app-credential")]
    assert len(left) == 1
    assert f"ControlPlane {namespace}/cloud: " in said
    assert left[0] in said


def test_deleting_a_neutrons_namespace_ends_and_keeps_the_schema(sandbox, api, namespace, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    api.delete("Namespace", "", namespace)
    api.wait_for_object("Neutron", namespace, neutron.name, lambda live: "deletionTimestamp" in live["metadata"])
    neutron.run_until(lambda record: record.outcome == "gone", "its end")
    api.wait_until_gone("Namespace", "", namespace, timeout=60)
    assert (namespace, "neutron_basic") in sandbox.stand_ins.schemas.present


def test_an_orphaned_registration_of_another_namespace_keeps_its_rows(sandbox, api, drive, namespace):
    for plane in settled_external_plane(sandbox, drive):
        plane.edit(korc={"serviceRegistrations": {"allowedNamespaces": [namespace]}})
        service = registration(drive, plane, namespace, catalog=True)
        service.converge()
        row, saved = plane.keystone.one("Service", name=service.name), service.get()["spec"]
        assert orphan(service).outcome == "gone"
        api.create(manifest("KeystoneService", namespace, service.name, spec=saved))
        service.converge()
        assert plane.keystone.one("Service", name=service.name) == row
        service.delete()
        assert plane.keystone.find("Service", name=service.name) == []


def test_a_keystone_in_its_own_namespace_is_pruned_and_comes_back(sandbox, api, drive, namespace):
    with sandbox.expected_namespace(f"{namespace}-identity") as far:
        services = {"keystone": {"namespace": {"name": far, "lifecycle": "Managed"}}}
        plane = create_plane(sandbox, drive, namespace, services=services)
        plane.converge_all()
        keys, paths = [api.secret(far, name) for name in KEYS], f"openstack/keystone/{far}/cloud-keystone"
        plane.begin_deletion()
        plane.run_all_until(lambda record: record.outcome == "gone", "its end", timeout=90)
        assert [event for event in plane.events() if event[0] == "Warning"] == []
        assert [sandbox.stand_ins.vault.read(f"{paths}/{each}-keys") for each in ("credential", "fernet")] == keys

        api.create(example("controlplane-minimal.yaml", namespace, {"spec": {"services": services}}))
        plane.converge_all()
        assert [api.secret(far, name) for name in KEYS] == keys


def test_a_placed_plane_and_its_target_are_restored_and_orphaned(sandbox, api, drive, namespace, second_sandbox):
    far, edge = f"{namespace}-far", second_sandbox
    sandbox.stand_ins.add_target_cluster("edge", edge.stand_ins)
    register(sandbox, "edge", Path(edge.users.kubeconfig(SMALT)))
    place = {"namespace": {"name": far, "lifecycle": "External"}, "targetClusterRef": {"name": "edge"}}
    services = {
        "keystone": {"publicEndpoint": "https://identity.example.com/v3"},
        "placement": {**place, "publicEndpoint": "https://placement.example.com"},
    }
    with sandbox.namespace(far), edge.namespace(far):
        plane = create_plane(sandbox, drive, namespace, services=services)
        plane.converge_all()
        keystone = sandbox.stand_ins.keystones[namespace]
        rows, login = rows_of(keystone), edge.api.secret(far, "cloud-placement-credentials")
        in_openbao = stored_in(sandbox.stand_ins.vault, namespace), stored_in(sandbox.stand_ins.vault, far)

        def uids():
            return {name: uid for name, (uid, *_) in identities(edge.api, far).items()}

        restore((edge, far), (sandbox, far), (sandbox, namespace))
        plane.memo, restored = "", uids()
        plane.converge_all()
        assert restored.items() <= uids().items()
        assert api.get("Placement", far, "cloud-placement")["metadata"]["generation"] == 1
        assert (stored_in(sandbox.stand_ins.vault, namespace), stored_in(sandbox.stand_ins.vault, far)) == in_openbao
        assert (rows_of(keystone), edge.api.secret(far, "cloud-placement-credentials")) == (rows, login)

        before = identities(edge.api, far)
        assert orphan(plane).outcome == "gone"
        api.create(example("controlplane-minimal.yaml", namespace, {"spec": {"services": services}}))
        plane.converge_all()
        assert (rows_of(keystone), identities(edge.api, far)) == (rows, before)
    deregister(sandbox, "edge")

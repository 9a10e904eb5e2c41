"""A ControlPlane that is deleted by mistake, in the foreground, or with its namespace."""

import pytest

from tests.support.driving import example
from tests.support.planes import belongings, create_plane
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
    for registration in plane.dependents():
        registration.run_until(lambda record: record.outcome == "gone", "its end")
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

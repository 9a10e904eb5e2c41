"""A ControlPlane that comes back from a backup or a manifest, to children that have lost their owner references."""

from tests.support.driving import example
from tests.support.planes import plane_labels
from tests.support.restores import identities, orphan, restore, stored, strip_labels
from tests.support.upgrades import NEW, OLD, child_of, release_of

OWN = "controlplanes.c5c3.io/cloud"
RECORD = "smalt/release-state"
LOGIN = "cloud-keystone-db-credentials"


def controlled(plane):
    uid = plane.get()["metadata"]["uid"]
    return {
        (known.qualified_name, name): live
        for (known, name), live in stored(plane.api, plane.namespace).items()
        if uid in [owner["uid"] for owner in live["metadata"].get("ownerReferences", ())]
    }


def as_released(plane):
    """As a release left it that had neither labels nor an anchor, and deleted the MariaDB with the plane."""
    api, namespace = plane.api, plane.namespace
    owner = plane.child("Keystone", "-keystone")["metadata"]["ownerReferences"][:1]
    api.patch("MariaDB", namespace, "openstack-db", {"metadata": {"ownerReferences": owner}})
    for added in (
        "controlplane-anchor",
        "controlplane-witness",
        "keystone-kept-credential-keys",
        "keystone-kept-fernet-keys",
    ):
        api.delete("Secret", namespace, f"cloud-{added}")
    strip_labels(api, namespace)
    plane.sandbox.stand_ins.refresh("ExternalSecret", namespace, LOGIN)


def outside(plane):
    """All that Keystone and OpenBao hold."""
    stand_ins = plane.sandbox.stand_ins
    values = {path: stand_ins.vault.read(path) for path in stand_ins.vault.paths(plane.namespace)}
    return values, list(stand_ins.keystones[plane.namespace].log)


def test_labels_come_with_no_new_login_and_orphans_are_taken_back(sandbox, api, namespace, new_plane):
    plane = new_plane()
    plane.converge_all()
    names, kept = controlled(plane).keys(), outside(plane)
    as_released(plane)
    before = identities(api, namespace)
    plane.converge_all()
    assert before.items() <= identities(api, namespace).items()
    assert "ownerReferences" not in api.get("MariaDB", namespace, "openstack-db")["metadata"]
    before = identities(api, namespace)
    bare = [
        key
        for key, live in controlled(plane).items()
        if not plane_labels(plane).items() <= live["metadata"].get("labels", {}).items()
    ]
    assert bare == [("externalsecrets.external-secrets.io", LOGIN)]

    assert orphan(plane).outcome == "gone"
    api.create(example("controlplane-minimal.yaml", namespace))
    plane.converge_all()
    assert identities(api, namespace) | {OWN: None} == before | {OWN: None}
    assert (controlled(plane).keys(), outside(plane)) == (names, kept)


def test_a_restore_changes_nothing_and_allows_no_downgrade(sandbox, api, namespace, new_plane):
    plane = new_plane(openStackRelease=NEW)
    plane.converge_all()
    names, kept = controlled(plane).keys(), outside(plane)

    def set_back(saved):
        if saved["kind"] == "ControlPlane":
            saved["spec"]["openStackRelease"] = OLD

    # Keystone's operator has not come back yet, so only the plane knows what is installed.
    with sandbox.stand_ins.stop(namespace, "Keystone"):
        restore((sandbox, namespace), edit=set_back)
        plane.memo = ""
        plane.reach("Stalled", "DowngradeNotSupported")
        plane.reach("KeystoneReady", "WaitingForKeystone")
        assert release_of(child_of(plane, "keystone")) == NEW

        # A backup from the middle of Keystone's upgrade, whose phase nobody knows.
        plane.annotate({RECORD: plane.get()["metadata"]["annotations"][RECORD].replace(NEW, OLD)})
        api.patch_status("ControlPlane", namespace, "cloud", None)
        plane.reach("Stalled", "DowngradeNotSupported")
        assert release_of(child_of(plane, "keystone")) == NEW
    plane.edit(openStackRelease=NEW)
    plane.converge_all()
    assert child_of(plane, "keystone")["metadata"]["generation"] == 1
    assert (controlled(plane).keys(), outside(plane)) == (names, kept)


def test_a_restore_restarts_pods_only_for_a_dynamic_database_login_and_then_once(sandbox, api, namespace, new_plane):
    kinds = ("KeystoneService", "Neutron")
    plane = new_plane(
        infrastructure={"messaging": {"clusterRef": {"name": "openstack-rabbitmq"}}},
        services={"neutron": {"ovn": {"centralRef": {"name": "ovn"}}}},
    )

    def pods_and_values():
        return {
            (known.kind, name): live.get("data") or live.get("spec", {}).get("template")
            for (known, name), live in stored(api, namespace).items()
            if known.kind in ("Deployment", "Secret")
        }

    def changed_by_a_restore():
        plane.converge_all(kinds)
        before, kept = pods_and_values(), outside(plane)
        restore((sandbox, namespace))
        for driven in (plane, *plane.dependents(kinds)):
            driven.memo = ""
        api.wait_for_condition("ExternalSecret", namespace, "cloud-neutron-db-credentials")
        plane.converge_all(kinds)
        assert outside(plane) == kept
        return {key for key, found in pods_and_values().items() if found != before.get(key)}

    logins = {("Secret", LOGIN), ("Secret", "cloud-neutron-db-credentials"), ("Secret", "cloud-neutron-db-connection")}
    changed = changed_by_a_restore()
    neutrons = api.list("Deployment", namespace, labels="app.kubernetes.io/instance=cloud-neutron")
    assert changed == logins | {("Deployment", one["metadata"]["name"]) for one in neutrons}
    assert [one["metadata"]["annotations"]["deployment.kubernetes.io/revision"] for one in neutrons] == ["2"] * 3

    for service in ("keystone", "neutron"):
        login = {"username": service, "password": f"static-{service}"}
        sandbox.stand_ins.vault.write(f"openstack/{service}/{namespace}/cloud/db", login)
    plane.edit(infrastructure={"database": {"credentialsMode": "Static"}})
    plane.run_until(lambda _: api.secret(namespace, "cloud-neutron-db-credentials") == login, "the static login")
    assert changed_by_a_restore() == set()

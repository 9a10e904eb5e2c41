"""A Neutron and a ControlPlane whose children CobaltCore's operators made."""

import json

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from ansible_collections.smalt.openstack.plugins.module_utils.kube.managed_fields import applied_fields
from tests.support.neutrons import sha256
from tests.support.planes import create_plane

KINDS = ("ConfigMap", "Database", "Deployment", "Grant", "PodDisruptionBudget", "Secret", "Service", "User")


def reapply_as_cobaltcore(sandbox, live, edit):
    metadata = {
        key: live["metadata"][key]
        for key in ("name", "namespace", "labels", "ownerReferences")
        if key in live["metadata"]
    }
    spec = {key: value for key, value in live["spec"].items() if f"f:{key}" in applied_fields(live)["f:spec"]}
    edit(spec)
    body = json.dumps({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata, "spec": spec})
    sandbox.kubectl("apply", "--server-side", "--field-manager=cobaltcore-operator", "-f", "-", stdin=body)


def without_the_drain_hook(spec):
    command = spec["template"]["spec"]["containers"][0]["command"]
    del command[command.index("--hook-master-start") :]


def test_existing_children_are_kept_with_one_rollout_of_the_api(sandbox, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    reapply_as_cobaltcore(sandbox, neutron.child("Deployment"), without_the_drain_hook)
    reapply_as_cobaltcore(sandbox, neutron.child("Database"), lambda spec: spec.pop("cleanupPolicy"))
    go_digest = {"metadata": {"annotations": {"cobaltcore.c5c3.io/pod-spec-hash": "0" * 64}}}
    sandbox.api.patch("Job", neutron.namespace, f"{neutron.name}-db-sync", go_digest)

    def children():
        return {(kind, each["metadata"]["uid"]) for kind in KINDS for each in sandbox.api.list(kind, neutron.namespace)}

    before, mark = children(), sandbox.audit.mark()
    neutron.converge()
    assert children() == before
    assert [write.name for write in neutron.writes_since(mark, kind="Deployment")] == [neutron.name]
    assert [write.verb for write in neutron.writes_since(mark, kind="Job")] == ["delete", "create"]
    assert neutron.child("Database")["spec"]["cleanupPolicy"] == "Skip"


# CobaltCore reads, modifies and writes these, so its binary owns their fields. It applies all the others.
UPDATED = ("Horizon", "MariaDB", "Memcached", "RabbitmqCluster", "Certificate", "OpenBaoCluster", "OpenBaoTenant")
UPDATED += ("ApplicationCredential", "Secret")
NOT_CHILDREN = ("Event", "Lease", "Pod", "EndpointSlice")


def stored_objects(api, namespace):
    listings = ((kind, api.send("GET", kind.path(namespace))) for kind in RESOURCES if kind.namespaced)
    return {
        (kind, item["metadata"]["name"]): item
        for kind, listing in listings
        if listing.status == 200 and kind.kind not in NOT_CHILDREN
        for item in listing.json()["items"]
    }


def leave_as_cobaltcore_would(plane):
    """With its field managers, with nothing that only Smalt notes, and with a status that Smalt has not written."""
    applied = 0
    for (kind, name), live in stored_objects(plane.api, plane.namespace).items():
        metadata, path = live["metadata"], kind.path(plane.namespace, name)
        entries = metadata.get("managedFields", [])
        ours = [one for one in entries if one["manager"] == "cobaltcore-operator" and not one.get("subresource")]
        applied += any(one["operation"] == "Apply" for one in ours)
        for number, entry in enumerate(ours):
            if kind.kind in UPDATED or entry["operation"] == "Update":
                entry |= {"manager": f"manager{number or ''}", "operation": "Update"}
        marks = {
            part: {key: None for key in metadata.get(part, ()) if "smalt" in key} for part in ("annotations", "labels")
        }
        if ours:
            patch = {"metadata": {"managedFields": entries, **marks}}
            answer = plane.api.send("PATCH", path, patch, content_type="application/merge-patch+json")
            assert answer.status == 200, answer.data
    assert applied
    for driven in (plane, *plane.dependents()):
        plane.api.patch_status(driven.kind, plane.namespace, driven.name, {"conditions": None})
    plane.memo = ""


def what_must_stay(plane):
    """A new generation of a service would roll its pods."""
    vault, keystone = plane.sandbox.stand_ins.vault, plane.sandbox.stand_ins.keystones[plane.namespace]
    objects = {
        f"{kind.kind}/{name}": (
            live["metadata"]["uid"],
            live["metadata"].get("generation"),
            sha256(str(live.get("data"))),
        )
        for (kind, name), live in stored_objects(plane.api, plane.namespace).items()
    }
    pushed = {path: sha256(str(vault.read(path))) for path in vault.paths(plane.namespace)}
    return {**objects, **pushed, "Keystone's changes": list(keystone.log)}


def lost_in_takeover(plane, meanwhile=lambda: None):
    leave_as_cobaltcore_would(plane)
    before = what_must_stay(plane)
    meanwhile()
    for registration in plane.dependents():
        plane.reach_true("AdminCredentialReady")
        registration.converge()
    plane.converge_all()
    after = what_must_stay(plane)
    return {key for key in before | after if before.get(key) != after.get(key)}


@pytest.mark.parametrize("size", ["minimal", pytest.param("full", marks=pytest.mark.exhaustive)])
def test_a_planes_children_are_kept_with_no_new_credential(chaos, sandbox, api, drive, namespace, size):
    sandbox.stand_ins.play_neutron(namespace)
    plane = create_plane(sandbox, drive, namespace, f"controlplane-{size}.yaml", korc=None, namespaceAssignments=None)
    plane.converge_all()
    credential = plane.child("ApplicationCredential", "-admin-app-credential")
    plain = {"metadata": {"annotations": {"cobaltcore.c5c3.io/admin-password-hash": sha256(plane.password)}}}
    api.patch("ApplicationCredential", namespace, credential["metadata"]["name"], plain)

    assert lost_in_takeover(plane) == set()

    if size == "minimal" and chaos.exhaustive:
        # The planted fault: a predecessor that hashes the password in another way.
        other = {"metadata": {"annotations": {"cobaltcore.c5c3.io/admin-password-hash": "0" * 64}}}
        name = credential["metadata"]["name"]
        lost = lost_in_takeover(plane, lambda: api.patch("ApplicationCredential", namespace, name, other))
        assert lost >= {f"ApplicationCredential/{name}", f"Secret/{name}", "Keystone's changes"}

"""A Neutron whose children CobaltCore's operator made."""

import json

from ansible_collections.smalt.openstack.plugins.module_utils.kube.managed_fields import applied_fields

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

"""Why pods do not run, or do not end: in the resource's own condition, and in `smalt status`."""

from contextlib import contextmanager, suppress

import pytest

from smalt_sandbox import ApiError, manifest
from smalt_sandbox.stand_ins.base import now

NAME = "neutron-basic"
JOB = f"{NAME}-db-sync"
OUT_OF_RANGE = "runAsUser must be in the namespace's range"
CONTAINER = {"name": "main", "image": "any", "securityContext": {"runAsUser": 42424}}


def cause(smalt, namespace):
    (one,) = smalt.json("status", "-n", namespace)["resources"]
    return "{kind} {name}: {reason}: {message} -> {next}".format_map(one["cause"]) if one["cause"] else "done"


def shows(smalt, api, namespace, *words):
    seen = [""]

    def has_all():
        seen[0] = cause(smalt, namespace)
        return all(word in seen[0] for word in words)

    api.wait_for(has_all, str(words), 20, seen=lambda: seen[0])


@contextmanager
def uid_range(api, namespace):
    """As OpenShift has it."""
    pods = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}
    rule = {"expression": "object.spec.containers.all(c, c.securityContext.runAsUser > 1000000)"}
    policy = {"matchConstraints": {"resourceRules": [pods]}, "validations": [rule | {"message": OUT_OF_RANGE}]}
    here = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}}}
    binding = {"policyName": namespace, "validationActions": ["Deny"], "matchResources": here}

    def refuses():
        with suppress(ApiError):
            return not api.create(manifest("Pod", namespace, "probe", spec={"containers": [CONTAINER]}), dry_run=True)
        return True

    api.wait_for(lambda: not refuses(), "the namespace's account")
    try:
        api.create(manifest("ValidatingAdmissionPolicy", "", namespace, spec=policy))
        api.create(manifest("ValidatingAdmissionPolicyBinding", "", namespace, spec=binding))
        api.wait_for(refuses, "the policy")
        yield
    finally:
        api.delete("ValidatingAdmissionPolicyBinding", "", namespace)
        api.delete("ValidatingAdmissionPolicy", "", namespace)


def owned(kind, owner, name, spec):
    reference = {key: owner[key] for key in ("apiVersion", "kind")} | {"controller": True}
    reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
    return manifest(kind, owner["metadata"]["namespace"], name, metadata={"ownerReferences": [reference]}, spec=spec)


def pods_of(name, **pod):
    template = {"metadata": {"labels": {"of": name}}, "spec": {"containers": [CONTAINER], **pod}}
    return {"selector": {"matchLabels": {"of": name}}, "template": template}


def container(name, **state):
    return {"name": name, "image": "any", "imageID": "", "ready": False, "restartCount": 0, "state": state}


@pytest.fixture
def stored_as_ready(api, namespace, neutron):
    api.create(neutron)
    ready = {"type": "Ready", "status": "True", "reason": "AllReady", "message": "", "lastTransitionTime": now()}
    return api.patch_status("Neutron", namespace, NAME, {"observedGeneration": 1, "conditions": [ready]})


def test_refused_pods_are_named_for_any_workload(smalt, api, namespace, stored_as_ready, driven_as):
    template = pods_of("run", restartPolicy="Never")["template"]
    with uid_range(api, namespace):
        for kind in ("Deployment", "DaemonSet"):
            api.create(owned(kind, stored_as_ready, "pods", pods_of(kind)))
            shows(smalt, api, namespace, f"{kind} pods: FailedCreate: ", OUT_OF_RANGE, "admission policies")
            api.delete(kind, namespace, "pods")
        schedule = {"schedule": "0 0 29 2 *", "jobTemplate": {"spec": {"template": template}}}
        cron_job = api.create(owned("CronJob", stored_as_ready, "sync", schedule))
        api.create(owned("Job", cron_job, "run", {"template": template}))
        shows(smalt, api, namespace, "Job run: FailedCreate: ", OUT_OF_RANGE)
        api.delete("CronJob", namespace, "sync")

        neutron = driven_as("Neutron", namespace, NAME)
        said = neutron.reach("Reconciling", "FailedCreate").cause.message
        assert said.startswith(f"Job {namespace}/{JOB}: ValidatingAdmissionPolicy") and said.endswith(OUT_OF_RANGE)
        shows(smalt, api, namespace, f"Job {JOB}: FailedCreate: ", OUT_OF_RANGE)
        neutron.clock_offset = 121
        assert neutron.run().cause == ("Stalled", "FailedCreate", said)


def test_a_sidecar_that_holds_a_job_open_is_named(smalt, sandbox, api, namespace, new_neutron):
    neutron = new_neutron()
    with sandbox.stand_ins.stop(namespace, "Job"):
        neutron.reach("DatabaseReady", "DBSyncInProgress")
        (pod,) = api.wait_for(lambda: api.list("Pod", namespace), "the Job's pod")
        containers = [
            container("istio-proxy", running={}),
            container("db-sync", terminated={"exitCode": 0, "finishedAt": now()}),
        ]
        api.patch_status(
            "Pod", namespace, pod["metadata"]["name"], {"phase": "Running", "containerStatuses": containers}
        )
        said = "container db-sync exited with 0, but the container istio-proxy runs on and holds the Job open"
        shows(smalt, api, namespace, said, "examples/site/patches/mesh.yml")
        neutron.clock_offset = 121
        assert said in neutron.reach("Stalled", "HeldBySidecar").msg
        neutron.edit(jobs={"resources": {"limits": {"memory": "1Gi"}}})
        assert ("delete", JOB) in [(one["action"], one["name"]) for one in neutron.run().changes]


def test_pods_without_a_node_or_memory_are_named(smalt, sandbox, api, namespace, stored_as_ready):
    def report(**status):
        def unended():
            return [pod for pod in api.list("Pod", namespace) if pod["status"]["phase"] != "Failed"]

        (pod,) = api.wait_for(unended, "a pod")
        api.patch_status("Pod", namespace, pod["metadata"]["name"], status)

    with sandbox.stand_ins.stop(namespace, "Deployment"):
        api.create(owned("Deployment", stored_as_ready, "api", pods_of("api")))
        report(phase="Failed", reason="Evicted", message="The node was low on resource: memory.")
        shows(smalt, api, namespace, "Evicted: The node was low on resource: memory.", "raise the pod's requests")
        report(
            conditions=[{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/3 nodes"}]
        )
        shows(smalt, api, namespace, "Unschedulable: 0/3 nodes", "the nodes' capacity")
    # The evicted pod is still there.
    api.wait_for(lambda: cause(smalt, namespace) == "done", "its successor")

    with sandbox.stand_ins.stop(namespace, "Deployment"):
        killed = container("main", terminated={"exitCode": 137, "reason": "OOMKilled"})
        report(conditions=[{"type": "Ready", "status": "False"}], containerStatuses=[killed])
        shows(smalt, api, namespace, "OOMKilled: container main exited with 137", "Raise the memory limit")


def test_status_follows_a_neighbour_to_its_pods(smalt, sandbox, api, namespace, new_neutron):
    with sandbox.stand_ins.fail(namespace, "MariaDB", reason="StatefulSetNotReady", message="Not ready"):
        server = api.wait_for_condition("MariaDB", namespace, "openstack-db", "Ready", "False")
        new_neutron().reach("DatabaseReady", "ClusterNotReady")
        servers = owned("Deployment", server, "openstack-db", pods_of("db")) | {"kind": "StatefulSet"}
        created = api.request("POST", f"/apis/apps/v1/namespaces/{namespace}/statefulsets", servers)
        # The sandbox runs no controller for this kind, so its event is written here.
        about = {"kind": "StatefulSet", **{key: created["metadata"][key] for key in ("namespace", "name", "uid")}}
        event = {"involvedObject": about, "type": "Warning", "reason": "FailedCreate", "message": "exceeded quota"}
        api.create(manifest("Event", namespace, "refusal", **event))
        shows(smalt, api, namespace, "StatefulSet openstack-db: FailedCreate: exceeded quota")

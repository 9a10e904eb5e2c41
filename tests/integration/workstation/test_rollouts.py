"""A change is done when it has rolled out, and one whose pods crash fails with their error."""

import json
from contextlib import contextmanager

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt_sandbox import condition
from smalt_sandbox.api import resource
from tests.support.driving import example
from tests.support.stock import ansible_playbook
from tests.support.workstation import operator_lease

NAME = "neutron-basic"
ERROR = "oslo_config.cfg.ConfigFileValueError: bad option"
EDIT = {"extraConfig": {"DEFAULT": {"dhcp_lease_duration": "600"}}}


@contextmanager
def crashing(sandbox, namespace):
    """The pods of every template that no Deployment has yet crash."""
    old = {found["metadata"]["labels"]["pod-template-hash"] for found in sandbox.api.list("ReplicaSet", namespace)}

    def is_new(pod):
        return pod["metadata"]["labels"]["pod-template-hash"] not in old

    with sandbox.stand_ins.fail(namespace, "Deployment", where=is_new, message=ERROR):
        yield


@contextmanager
def history(api, kind, namespace, name):
    """Yields a list that afterwards holds every version stored meanwhile."""
    versions, since = [], api.get(kind, namespace, name)["metadata"]["resourceVersion"]
    yield versions
    last = api.get(kind, namespace, name)["metadata"]["resourceVersion"]
    query = {"watch": "true", "resourceVersion": since, "timeoutSeconds": "30"}
    response = api.send("GET", resource(kind).path(namespace), query=query, timeout=None, stream=True)
    for line in response:
        versions.append(json.loads(line)["object"])
        if versions[-1]["metadata"]["resourceVersion"] == last:
            break
    response.close()


def states(stored):
    return {kind: found["status"] for kind in ("Ready", "Reconciling", "Stalled") if (found := condition(stored, kind))}


def is_rolled_out(api, namespace):
    return all(
        found["status"]["replicas"] == found["status"]["updatedReplicas"] == found["status"]["readyReplicas"]
        and found["status"]["observedGeneration"] == found["metadata"]["generation"]
        for found in api.list("Deployment", namespace)
    )


def converge_fails(smalt, file):
    result = ansible_playbook("smalt.openstack.converge", smalt.kubeconfig, smalt_file=file, smalt_timeout=300)
    return result.returncode == 2 and "is stalled: CrashLoopBackOff" in result.stdout and ERROR in result.stdout


def test_a_neutrons_crashing_edit_fails_and_its_revert_succeeds(smalt, sandbox, api, namespace, neutron):
    smalt.run("apply", "-f", smalt.file(neutron))
    smalt.run("status", "-n", namespace, "--exit-code", "--watch")
    with crashing(sandbox, namespace):
        file = smalt.file(merged(neutron, {"spec": EDIT}))
        said = smalt.run("apply", "-f", file, exit_code=1).stderr
        assert f"Neutron {namespace}/{NAME} is stalled: CrashLoopBackOff: Pod {namespace}/{NAME}-" in said
        assert ERROR in said
        assert converge_fails(smalt, file)
        # The old pods serve.
        assert states(api.get("Neutron", namespace, NAME)) == {"Ready": "True", "Stalled": "True"}
        assert ERROR in smalt.run("status", "-n", namespace, "--exit-code", exit_code=1).stdout
        table = sandbox.kubectl("get", "smalt", "-n", namespace).stdout
        assert ("CrashLoopBackOff" in table, ERROR in table) == (True, True)

        api.patch("Deployment", namespace, NAME, {"spec": {"progressDeadlineSeconds": 1}})
        api.wait_for(
            lambda: condition(api.get("Deployment", namespace, NAME), "Progressing")["status"] == "False", "it"
        )
        said = smalt.run("apply", "-f", file, exit_code=1).stderr
        assert ("is stalled: ProgressDeadlineExceeded" in said, ERROR in said) == (True, True)
        assert states(api.get("Neutron", namespace, NAME)) == {"Ready": "False", "Stalled": "True"}
        api.patch("Deployment", namespace, NAME, {"spec": {"progressDeadlineSeconds": 600}})

        assert smalt.json("plan", "-f", smalt.file(neutron))["complete"]
        smalt.run("apply", "-f", smalt.file(neutron))
        assert states(api.get("Neutron", namespace, NAME)) == {"Ready": "True"}
        assert is_rolled_out(api, namespace)


def test_a_wait_that_cannot_end_fails_the_plan_and_the_apply(smalt, sandbox, api, namespace, neutron):
    file = smalt.file(merged(neutron, {"spec": {"image": {"tag": "2026.2"}}}))
    assert "spec.image.tag: the tag names release 2026.2" in smalt.run("plan", "-f", file, exit_code=1).stderr
    created = api.create(neutron)
    assert "would fail: ImageReleaseMismatch" in smalt.json("plan", "-f", file, exit_code=1)["error"]
    # kstatus takes a resource without a status for done.
    assert created["status"] == {"observedGeneration": -1}
    smalt.run("status", "-n", namespace, "--exit-code", exit_code=3)
    assert "is stalled: ImageReleaseMismatch" in smalt.run("apply", "-f", file, exit_code=1).stderr


@pytest.fixture
def plane(sandbox, namespace):
    """Keystone, which another operator runs, and Neutron."""
    sandbox.seed_control_plane(namespace, "cloud", ovn="ovn")
    sandbox.stand_ins.deploy_services(namespace)
    spec = {
        "infrastructure": {"messaging": {"clusterRef": {"name": "openstack-rabbitmq"}}},
        "services": {"keystone": {"rotationInterval": "168h"}, "neutron": {"ovn": {"centralRef": {"name": "ovn"}}}},
    }
    return example("controlplane-minimal.yaml", namespace, {"spec": spec})


def test_a_plane_passes_on_its_services_rollouts(smalt, sandbox, api, namespace, plane):
    def apply(exit_code=0, **services):
        file = smalt.file(merged(plane, {"spec": {"services": services}}))
        return smalt.run("apply", "-f", file, "--timeout", "8m", exit_code=exit_code).stderr, file

    keystone = {"rotationInterval": "48h"}
    apply()
    with history(api, "ControlPlane", namespace, "cloud") as versions:
        with crashing(sandbox, namespace):
            said, file = apply(1, neutron=EDIT)
            assert f"cloud is stalled: CrashLoopBackOff: Neutron {namespace}/cloud-neutron: Pod {namespace}/" in said
            assert ERROR in said
            assert converge_fails(smalt, file)

            # An operator has yet to give the Neutron its reverted spec, so its stall is not the answer.
            with operator_lease(sandbox, namespace, "operator-0_abc", kinds=("ControlPlane", "Neutron")):
                said = smalt.run("apply", "-f", smalt.file(plane), "--timeout", "1ms", exit_code=1).stderr
            assert "timed out" in said and "is stalled" not in said

            # This also reverts Neutron. Keystone's operator reports Ready, and nothing else.
            said, _ = apply(1, keystone=keystone)
            assert f"cloud is stalled: CrashLoopBackOff: Keystone {namespace}/cloud-keystone: Pod {namespace}/" in said
            assert ERROR in said
            assert states(api.get("Keystone", namespace, "cloud-keystone")) == {"Ready": "True"}

            apply()
            assert is_rolled_out(api, namespace)

        apply(keystone=keystone, neutron=EDIT)
        assert is_rolled_out(api, namespace)
    assert {states(one)["Ready"] for one in versions} == {"True"}
    assert {"Ready": "True", "Reconciling": "True"} in map(states, versions)
    assert states(versions[-1]) == {"Ready": "True"}

    smalt.run("delete", "plane/cloud", "-n", namespace, "--yes", "--timeout", "8m")
    assert api.list("Keystone", namespace) + api.list("Deployment", namespace) == []
    assert api.list("Pod", namespace, labels="pod-template-hash") == []

"""Bad input, timeouts, Ctrl-C, and one writer at a time."""

import os
import pty
import signal

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.pausing import await_confirmation
from ansible_collections.smalt.openstack.plugins.module_utils.engine import leases
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt_sandbox import condition, manifest
from tests.support.operating import RunningOperator
from tests.support.workstation import USER, operator_lease

NAME = "neutron-basic"


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ({"spec": {"deployment": {"replica": 2}}}, "spec.deployment.replica: unknown field"),
        ({"spec": {"deployment": {"priorityClassName": "absent"}}}, "priorityClassName"),
        ({"metadata": {"namespace": "absent"}}, "the namespace absent does not exist"),
        ({"metadata": {"name": None}}, "needs a metadata.name"),
        ({"kind": "Nuetron"}, "the cluster has no kind Nuetron"),
        ({"kind": "ConfigMap", "apiVersion": "v1"}, "applying ConfigMap"),
    ],
)
def test_one_bad_object_is_refused_before_any_write(smalt, sandbox, namespace, neutron, patch, message):
    file = smalt.file(manifest("ConfigMap", namespace, "first"), merged(neutron, patch))
    mark = sandbox.audit.mark()
    for command in ("apply", "plan"):
        refused = smalt.json(command, "-f", file, exit_code=1)
        assert (message in refused["error"], refused["changed"], refused["changes"]) == (True, False, [])
        assert message in smalt.last.stderr
    assert smalt.writes(mark) == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"stringData": {"password": 83}}, "stringData.password of this Secret must be text; put the value in quotes"),
        ({"stringData": {"password": False}}, "stringData.password of this Secret must be text"),
        ({"data": {"password": "hunter2"}}, "data.password of this Secret is not base64"),
        ({"data": ["password"]}, "the data of this Secret must be a mapping"),
    ],
)
def test_a_secret_that_cannot_be_stored_as_written_is_refused(smalt, api, namespace, fields, message):
    file = smalt.file(manifest("Secret", namespace, "login", **fields))
    said = smalt.run("apply", "-f", file, exit_code=1).stderr
    assert f"{file}:1: {message}" in said
    assert "hunter2" not in said
    assert api.get("Secret", namespace, "login") is None


def test_a_secret_is_stored_as_written(smalt, api, namespace):
    values = {"octal": "0123", "truth": "no", "template": "{{ 7*7 }} $HOME", "lines": " a\r\n\tb\u2028\U0001f511\n\n"}
    smalt.run("apply", "-f", smalt.file(manifest("Secret", namespace, "login", stringData=values)))
    assert api.secret(namespace, "login") == values


def test_in_a_shared_fleet_only_the_shard_with_an_operator_is_left_to_it(smalt, sandbox, namespace, neutron):
    sharded = merged(neutron, {"metadata": {"name": "sharded", "labels": {"shard": "a"}}})
    with operator_lease(sandbox, namespace, "operator-0_abc", selector="shard=a"):
        result = smalt.json("apply", "-f", smalt.file(sharded, neutron), "--timeout", "1s", exit_code=1)
    said = {one["name"]: one["message"] for one in result["resources"]}
    assert said["sharded"] == "left to the operator operator-0_abc"
    assert "operator" not in said[NAME]
    assert f"{NAME}-db-connection" in [change["name"] for change in result["changes"]]


def test_a_timeout_says_what_is_awaited(smalt, api, namespace, neutron):
    api.delete("Secret", namespace, "keystone-admin")
    result = smalt.json("apply", "-f", smalt.file(neutron), "--timeout", "1ms", exit_code=1)
    assert f"still waiting for:\n  Neutron {namespace}/{NAME}: WaitingForServiceUserCredentials" in result["error"]


def test_an_absent_crd_is_planned_and_installed_and_no_other_is_written(smalt, sandbox, namespace):
    spec = {"chassisRef": {"name": "absent"}, "openStackRelease": "2026.1"}
    spec["image"] = {"repository": "ghcr.io/c5c3/neutron", "tag": "2026.1"}
    file = smalt.file(manifest("NeutronMetadataAgent", namespace, "agent", spec=spec))
    crd = KINDS["NeutronMetadataAgent"].resource.qualified_name
    with sandbox.without_crd("NeutronMetadataAgent"):
        mark = sandbox.audit.mark()
        assert [change["name"] for change in smalt.json("plan", "-f", file)["changes"]] == [crd, "agent"]
        assert "ChassisNotFound" in smalt.run("apply", "-f", file, "--timeout", "1s", exit_code=1).stderr
        written = [(one.verb, one.name) for one in smalt.writes(mark) if one.resource == "customresourcedefinitions"]
        assert written == [("create", crd)]


def test_ctrl_c_leaves_no_lease_and_running_again_continues_at_once(smalt, sandbox, api, namespace, neutron):
    file = smalt.file(neutron)
    with sandbox.stand_ins.hold(namespace, "Job"), smalt.start("apply", "-f", file) as process:
        next(line for line in process.stdout if "waiting" in line)
        os.killpg(process.pid, signal.SIGINT)
        output = process.stdout.read()
    assert (process.returncode, output.splitlines()[-1]) == (1, "Error: interrupted; run the command again to continue")
    assert "Traceback" not in output
    assert "\x1b" not in output
    assert api.list("Lease", namespace) == []
    # The Job's requeue interval is 30 seconds, so only a wake-up can meet this timeout.
    with sandbox.stand_ins.hold(namespace, "Job", seconds=1):
        smalt.run("apply", "-f", file, "--timeout", "28s")


def test_delete_asks_on_a_terminal(smalt, api, namespace, new_neutron):
    neutron = new_neutron()
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    with smalt.start("delete", f"neutron/{NAME}", "-n", namespace, stdin=terminal) as process:
        output = process.stdout.read()
    os.close(keyboard), os.close(terminal)
    assert "Delete all of this?" in output
    assert process.returncode == 1
    assert neutron.get() is not None


def test_another_workstations_lease_holds_the_passes_back(smalt, sandbox, api, namespace, neutron):
    held = leases.held_by("colleague_1", 3600, {})
    api.create(manifest("Lease", namespace, f"smalt-neutron-{NAME}", spec=held))
    mark = sandbox.audit.mark()
    result = smalt.run("apply", "-f", smalt.file(neutron), "--timeout", "1s", exit_code=1)
    assert "the workstation colleague_1 is reconciling" in result.stderr
    assert [(one.verb, one.resource) for one in smalt.writes(mark)] == [("create", "neutrons")]


@pytest.mark.parametrize("whose", ["Smalt's", "CobaltCore's"])
def test_a_bare_pass_refuses_while_an_operator_is_live(api, sandbox, namespace, new_neutron, whose):
    neutron = new_neutron()
    neutron.settings = None
    with operator_lease(sandbox, namespace, "operator-0_abc"):
        if whose == "CobaltCore's":
            api.patch("Lease", namespace, leases.NEUTRON_LEASE, {"metadata": {"labels": None, "annotations": None}})
        mark = sandbox.audit.mark()
        refused = neutron.run()
        assert (refused.outcome, "operator-0_abc" in refused.msg) == ("refused", True)
        assert neutron.run(check=True).changes
        assert neutron.writes_since(mark) == []
        neutron.annotate({"smalt/paused": "true"})
        assert neutron.run().outcome == "refused"
        confirmation = {"type": "Paused", "status": "True", "reason": "Paused", "message": ""}
        confirmation["lastTransitionTime"] = "2026-01-01T00:00:00Z"
        api.patch_status("Neutron", namespace, NAME, {"conditions": [confirmation]})
        assert neutron.run().changes


def test_beside_an_operator_the_workstation_follows_unless_paused(smalt, sandbox, api, namespace, neutron):
    target = (f"neutron/{NAME}", "-n", namespace)
    with RunningOperator(sandbox, sandbox.users.kubeconfig("operator")) as operator:
        api.wait_for(lambda: api.list("Lease", operator.home, labels="smalt/operator"), "the operator's Lease")
        mark = sandbox.audit.mark()
        assert "reconciled by the operator" in smalt.run("apply", "-f", smalt.file(neutron)).stdout
        assert [(one.verb, one.resource) for one in smalt.writes(mark)] == [("create", "neutrons")]

        # A new password changes no generation, and the command still waits for the operator to act on it.
        login = manifest("Secret", namespace, "neutron-db", stringData={"username": "neutron", "password": "second"})
        smalt.run("apply", "-f", smalt.file(login, neutron))
        assert ":second@" in api.secret(namespace, f"{NAME}-db-connection")["connection"]

        # Nor does an annotation. The operator stands still, so only a command that waits for it times out.
        doomed = merged(neutron, {"metadata": {"annotations": {"smalt/drop-database": "true"}}})
        operator.process.send_signal(signal.SIGSTOP)
        said = smalt.run("apply", "-f", smalt.file(doomed), "--timeout", "1ms", exit_code=1).stderr
        operator.process.send_signal(signal.SIGCONT)
        assert f"it has yet to update Database {namespace}/{NAME}" in said
        api.wait_for(lambda: api.get("Database", namespace, NAME)["spec"]["cleanupPolicy"] == "Delete", "the policy")
        smalt.run("apply", "-f", smalt.file(neutron))
        assert api.get("Database", namespace, NAME)["spec"]["cleanupPolicy"] == "Skip"

        with sandbox.stand_ins.fail(namespace, "Deployment", name=NAME, message="bad option"):
            api.wait_for_condition("Neutron", namespace, NAME, "Stalled", "True")
            said = smalt.run("apply", "-f", smalt.file(neutron), exit_code=1).stderr
        assert "is stalled: CrashLoopBackOff" in said
        assert "bad option" in said
        smalt.run("apply", "-f", smalt.file(neutron))

        smalt.run("pause", *target)
        await_confirmation(Connection(str(smalt.kubeconfig)), [Ref("Neutron", namespace, NAME)], 60)
        assert condition(api.get("Neutron", namespace, NAME), "Paused")["status"] == "True"
        mark = sandbox.audit.mark()
        neutron["spec"]["deployment"]["replicas"] = 1
        smalt.run("apply", "-f", smalt.file(neutron))
        assert {one.user for one in sandbox.audit.writes(mark, kind="Deployment", subresource="")} & {
            USER,
            "operator",
        } == {USER}

        passes = len(operator.passes(namespace))
        api.delete("Neutron", namespace, NAME)
        operator.wait_for_pass(namespace, lambda line: line["outcome"] == "paused", "a pass that stays away", passes)
        assert "deletionTimestamp" not in api.get("Database", namespace, NAME)["metadata"]

        mark = sandbox.audit.mark()
        smalt.run("resume", *target)
        smalt.run("delete", *target, "--yes")
        assert api.get("Neutron", namespace, NAME) is None
        assert {one.resource for one in smalt.writes(mark)} == {"neutrons"}

"""For each fault, the first lines of `smalt status` name the true cause and the next thing to do."""

import json
import re
import signal

import pytest

from smalt_sandbox import manifest

NAME = "neutron-basic"


def first_lines(smalt, namespace):
    return "\n".join(smalt.run("status", "-n", namespace).stdout.splitlines()[:4])


def missing_secret(sandbox, namespace):
    sandbox.api.delete("Secret", namespace, "neutron-db")


def missing_key(sandbox, namespace):
    sandbox.api.patch("Secret", namespace, "keystone-admin", {"data": {"password": None, "other": "eA=="}})


def sealed_store(sandbox, namespace):
    sandbox.stand_ins.fail(namespace, "SecretStore", reason="InvalidProviderConfig", message="Vault is sealed")
    spec = sandbox.api.get("ClusterSecretStore", "", "openbao-cluster-store")["spec"]
    sandbox.api.create(manifest("SecretStore", namespace, "own", spec=spec))
    sandbox.api.wait_for_condition("SecretStore", namespace, "own", "Ready", "False")
    return {"secretStoreRef": {"kind": "SecretStore", "name": "own"}}


def refused_store(sandbox, namespace):
    spec = sandbox.api.get("ClusterSecretStore", "", "openbao-cluster-store")["spec"]
    login = {"mountPath": "kubernetes/management", "role": "eso-tenant", "serviceAccountRef": {"name": "default"}}
    spec["provider"]["vault"]["auth"] = {"kubernetes": login}
    sandbox.api.create(manifest("SecretStore", namespace, "own", spec=spec))
    sandbox.api.wait_for_condition("SecretStore", namespace, "own", "Ready", "False")
    return {"secretStoreRef": {"kind": "SecretStore", "name": "own"}}


def missing_central(sandbox, namespace):
    sandbox.api.delete("OVNCentral", namespace, "neutron-basic-ovn")


def broken_database_server(sandbox, namespace):
    sandbox.stand_ins.fail(namespace, "MariaDB", reason="StatefulSetNotReady", message="the volume is full")


def refused_grant(sandbox, namespace):
    sandbox.stand_ins.fail(namespace, "Grant", reason="Failed", message="Access denied for root")


def failed_migration(sandbox, namespace):
    sandbox.stand_ins.fail(namespace, "Job", message="no route to host")


def crashing_api(sandbox, namespace):
    sandbox.stand_ins.fail(namespace, "Deployment", name=NAME, message="back-off restarting")


def no_node(sandbox, namespace):
    sandbox.stand_ins.stop(namespace, "Deployment", name=f"{NAME}-periodic-workers")


def unhealthy_api(sandbox, namespace):
    sandbox.stand_ins.fail(namespace, "NeutronAPI", code=500, message="boom")


def invalid_spec(sandbox, namespace):
    return {"extraConfig": {"DEFAULT": {"debug": "true\n[database]"}}}


FAULTS = [
    (missing_secret, "SecretsReady", "WaitingForDBCredentials", "neutron-db not found", "Create the Secret neutron-db"),
    (missing_key, "SecretsReady", "WaitingForServiceUserCredentials", "lacks password", "Add password to the Secret"),
    (sealed_store, "SecretsReady", "SecretStoreNotReady", r"SecretStore \S+/own: .*Vault is sealed", "unsealed"),
    (refused_store, "SecretsReady", "SecretStoreNotReady", "unable to create client: .*not authorized", "unsealed"),
    (missing_central, "OVNEndpointsReady", "OVNCentralNotFound", "neutron-basic-ovn does not exist", "Create it"),
    (broken_database_server, "DatabaseReady", "ClusterNotReady", "MariaDB .*the volume is full", "describe .*mariadb"),
    (refused_grant, "DatabaseReady", "WaitingForDatabase", "Grant .*Access denied for root", "describe .*grant"),
    (failed_migration, "DatabaseReady", "DBSyncFailed", "Job .*no route to host", f"logs .* job/{NAME}-db-sync"),
    (crashing_api, "DeploymentReady", "WaitingForDeployment", "Pod .*CrashLoopBackOff", f"logs .* pod/{NAME}-"),
    (no_node, "WorkersReady", "WaitingForWorkers", "Pod .*periodic-workers.*no node runs it", "capacity"),
    (unhealthy_api, "NeutronAPIReady", "APIUnhealthy", "HTTP 500: boom", f"logs .* deployment/{NAME}"),
    (invalid_spec, "Ready", "InvalidSpec", "InvalidSpec: spec.extraConfig", "Correct the manifest"),
]


@pytest.mark.parametrize(("fault", "kind", "reason", "cause", "step"), FAULTS, ids=[one[0].__name__ for one in FAULTS])
def test_the_true_cause_comes_first(smalt, sandbox, api, namespace, new_neutron, fault, kind, reason, cause, step):
    neutron = new_neutron(**(fault(sandbox, namespace) or {}))
    neutron.reach(kind, reason)
    expected = rf"is not ready\n  Cause: .*{cause}.*\n  Since: \d+[sm] ago\n  Next:  .*{step}"

    def shown():
        return re.search(expected, first_lines(smalt, namespace)) or not neutron.run()

    api.wait_for(shown, f"{expected}, after:\n{first_lines(smalt, namespace)}")


def test_a_resource_that_nobody_reconciles_says_so(smalt, namespace, new_neutron):
    new_neutron()
    assert re.search(r"NoOperator.*\n.*\n.*smalt apply", first_lines(smalt, namespace))
    smalt.run("pause", f"neutron/{NAME}", "-n", namespace)
    assert re.search(r"Paused.*\n.*\n.*smalt resume", first_lines(smalt, namespace))


def test_an_error_that_no_condition_carries_is_found(smalt, sandbox, namespace, new_neutron):
    neutron = new_neutron()
    with sandbox.fault_proxy(neutron.kubeconfig) as proxy:
        proxy.fail("POST", "/secrets", 403, message="exceeded quota")
        neutron.run(kubeconfig=proxy.kubeconfig)
    assert re.search("Cause: .*exceeded quota", first_lines(smalt, namespace))


def test_watch_prints_each_change_as_plain_lines_when_piped(smalt, namespace, new_neutron):
    neutron = new_neutron()
    with smalt.start("status", f"neutron/{NAME}", "-n", namespace, "--watch", "-o", "json") as process:
        try:
            reasons = (json.loads(line)["resources"][0]["cause"]["reason"] for line in process.stdout)
            assert next(reasons) == "NoOperator"
            neutron.run()
            assert any(reason != "NoOperator" for reason in reasons)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_names_and_namespaces(smalt, namespace, new_neutron):
    assert "No resource of Smalt's" in smalt.run("status", "-n", namespace).stdout
    assert "does not exist" in smalt.run("status", "neutron/other", "-n", namespace, exit_code=1).stderr
    assert "neutron" in smalt.run("status", "nuetron/x", exit_code=2).stderr
    new_neutron()
    assert namespace in [one["tree"]["namespace"] for one in smalt.json("status", "-A")["resources"]]
    assert "\x1b[" in smalt.run("status", "-A", color=True, env={"NO_COLOR": None, "TERM": "xterm"}).stdout
    assert "\x1b[" not in smalt.run("status", "-A", color=True, env={"NO_COLOR": "1"}).stdout

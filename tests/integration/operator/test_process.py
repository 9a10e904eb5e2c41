"""Starting, scoping, handing over and stopping the operator."""

import os
import signal
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import psutil
import pytest
import urllib3
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.kube.selectors import selects
from smalt_sandbox import manifest, wait_for
from tests.support.driving import example
from tests.support.operating import BIN, RunningOperator, free_port

LEASE = "neutron.openstack.c5c3.io"
LEASE_SECONDS = 15


def named(namespace, name):
    return example("neutron.yaml", namespace, {"metadata": {"name": name}})


def test_after_a_restart_a_fresh_edit_goes_ahead_of_thirty_resyncs(sandbox, namespace, smalt_kubeconfig):
    for index in range(30):
        sandbox.api.create(named(namespace, f"old-{index}"))
        sandbox.api.patch_status("Neutron", namespace, f"old-{index}", {"observedGeneration": 1})
    with RunningOperator(sandbox, smalt_kubeconfig, "--max-concurrent-reconciles=1") as operator:
        operator.wait_for_pass(namespace, bool, "the first resync")
        sandbox.api.patch("Neutron", namespace, "old-9", {"spec": {"region": "edited"}})
        ahead = len(operator.passes(namespace))
        operator.wait_for_pass(namespace, lambda line: line["resource"] == "old-9", "the edit's pass")
        order = [line["resource"] for line in operator.passes(namespace)]
        # By name it would be the last of the thirty. A few passes may end while the edit's event is on its way.
        assert order.index("old-9") <= ahead + 12 < 28
        # The kernel may give a signal to any thread. Linux prefers the one that is named.
        os.kill(psutil.Process(operator.process.pid).threads()[1].id, signal.SIGTERM)
        assert operator.process.wait(40) == 0
        assert sandbox.api.get("Lease", operator.home, LEASE)["spec"]["holderIdentity"] == ""


def test_killing_the_leader_hands_over_within_the_lease_duration_with_never_two_writers(sandbox, namespace):
    first_user, second_user = (sandbox.users.kubeconfig(name) for name in ("replica-1", "replica-2"))
    mark = sandbox.audit.mark()
    with RunningOperator(sandbox, first_user, "--leader-elect") as first:
        sandbox.api.create(named(namespace, "a"))
        first.wait_for_pass(namespace, bool, "the leader's pass")
        with RunningOperator(sandbox, second_user, "--leader-elect") as second:
            wait_for(lambda: "to give up the Lease" in second.log, "the standby to see the leader")
            sandbox.api.create(named(namespace, "b"))
            first.wait_for_pass(namespace, lambda line: line["resource"] == "b", "the leader's second pass")
            assert second.passes() == []

            first.stop(signal.SIGKILL)
            killed = datetime.now(UTC)
            sandbox.api.create(named(namespace, "c"))
            wait_for(lambda: "holds the Lease" in second.log, "the handover")
            acquired = datetime.fromisoformat(sandbox.api.get("Lease", second.home, LEASE)["spec"]["acquireTime"])
            # The standby counts from when it saw the last renewal, and it looks twice a second.
            assert (acquired - killed).total_seconds() <= LEASE_SECONDS + 1
            second.wait_for_pass(namespace, lambda line: line["resource"] == "c", "the new leader's pass")
    writers = [
        write.user for write in sandbox.audit.writes(mark, namespace=namespace) if write.user.startswith("replica")
    ]
    assert writers == sorted(writers)
    assert {*writers} == {"replica-1", "replica-2"}


def test_a_replica_that_loses_its_lease_ends_its_passes_at_once(sandbox, namespace, smalt_kubeconfig):
    with sandbox.fault_proxy(smalt_kubeconfig) as proxy, RunningOperator(sandbox, proxy.kubeconfig) as operator:
        hang = proxy.hang("GET", rf"/namespaces/{namespace}/neutrons/")
        sandbox.api.create(named(namespace, "a"))
        wait_for(lambda: hang.hits, "a pass to hang")
        sandbox.api.patch("Lease", operator.home, LEASE, {"spec": {"holderIdentity": "another"}})
        ended = operator.wait_for_pass(namespace, bool, "the pass to end", timeout=6)
        assert "this process lost its Lease" in ended["message"]
        assert [sample.value for sample in operator.samples() if sample.name == "smalt_leader"] == [0]
        assert hang.hits == 1
        sandbox.api.delete("Lease", operator.home, LEASE)


def test_a_scoped_operator_needs_only_a_role_and_survives_a_rotated_token(sandbox, namespace, drive, tmp_path):
    everything_here = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]
    config = yaml.safe_load(
        Path(sandbox.users.service_account_kubeconfig(namespace, "smalt", everything_here)).read_text()
    )
    token_file, kubeconfig = tmp_path / "token", tmp_path / "kubeconfig"
    token_file.write_text(config["users"][0]["user"]["token"])
    config["users"][0]["user"] = {"tokenFile": str(token_file)}
    kubeconfig.write_text(yaml.safe_dump(config))

    flags = ("--namespace", namespace, "--watch-timeout=3s")
    with sandbox.namespace() as other, RunningOperator(sandbox, kubeconfig, *flags, home=namespace) as operator:
        sandbox.api.create(named(other, "elsewhere"))
        neutron = drive(named(namespace, "here"))
        operator.wait_for_pass(namespace, bool, "a pass")
        assert neutron.condition("SecretsReady")[1] == "ClusterSecretStoreUnsupported"

        # A token dies with its ServiceAccount, once the API server's cache has let go of it.
        old = sandbox.api_for(sandbox.users.service_account_kubeconfig(namespace, "smalt"))
        sandbox.api.delete("ServiceAccount", namespace, "smalt")
        sandbox.api.create(manifest("ServiceAccount", namespace, "smalt"))
        token_file.write_text(sandbox.users.token(namespace, "smalt"))
        wait_for(lambda: old.send("GET", "/apis").status == 401, "the old token to be refused")
        mark = sandbox.audit.mark()
        wait_for(
            lambda: sandbox.audit.requests(mark, verb="watch", resource="neutrons", namespace=namespace), "a new watch"
        )

        sandbox.api.create(named(namespace, "later"))
        operator.wait_for_pass(
            namespace, lambda line: (line["resource"], line["outcome"]) == ("later", "waiting"), "a pass"
        )
        assert operator.passes(other) == []


def test_a_webhook_only_process_takes_no_lease_and_answers_admission(sandbox, smalt_kubeconfig, tmp_path):
    issued, port = sandbox.authority.issue("webhook", hosts=["127.0.0.1"]), free_port()
    (tmp_path / "tls.crt").write_text(issued.certificate)
    (tmp_path / "tls.key").write_text(issued.key)
    flags = ("--enable-controllers=false", "--enable-webhooks", f"--webhook-bind-address=127.0.0.1:{port}")
    with RunningOperator(sandbox, smalt_kubeconfig, *flags, "--webhook-cert-dir", tmp_path) as operator:
        request = {"uid": "1", "operation": "CREATE", "object": named("openstack", "n" * 41)}
        review = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}
        url = f"https://127.0.0.1:{port}/validate-neutron-openstack-c5c3-io-v1alpha1-neutron"
        answer = urllib3.PoolManager(ca_cert_data=sandbox.authority.certificate).request("POST", url, json=review)
        assert "name must be at most 40 characters" in answer.json()["response"]["status"]["message"]
        assert sandbox.api.get("Lease", operator.home, LEASE) is None


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--kubeconfig", "absent"], 1, "Error: the kubeconfig absent does not exist"),
        (["--sync-period", "soon"], 2, "'soon' is not a positive duration"),
        (["--controllers", "nova"], 2, "'nova' is not one of neutron"),
        (
            ["--metrics-bind-address=0", "--health-probe-bind-address=0", "--webhook-cert-dir=absent"],
            1,
            "--enable-webhooks=false",
        ),
    ],
)
def test_a_bad_start_is_one_clear_line(smalt_kubeconfig, tmp_path, flags, status, message):
    command = [BIN / "smalt", "operator", "--kubeconfig", smalt_kubeconfig, *flags]
    ended = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert ended.returncode == status
    assert message in ended.stderr.splitlines()[-1]
    assert "Traceback" not in ended.stderr


def test_selectors_choose_what_the_api_server_chooses(sandbox, namespace):
    labelled = {"none": {}, "a": {"shard": "a"}, "b": {"shard": "b", "x.io/y": "z"}, "empty": {"shard": ""}}
    for name, labels in labelled.items():
        sandbox.api.create(
            {
                **manifest("Secret", namespace, name),
                "metadata": {"name": name, "namespace": namespace, "labels": labels},
            }
        )
    for selector in (
        "",
        "shard",
        "!shard",
        "shard=a",
        "shard=",
        "shard!=a",
        "shard in (a, b),x.io/y",
        "shard notin (a,b)",
    ):
        listed = {found["metadata"]["name"] for found in sandbox.api.list("Secret", namespace, labels=selector)}
        assert {name for name, labels in labelled.items() if selects(selector, labels)} == listed, selector


def test_two_operators_with_selectors_share_a_fleet(sandbox, namespace, smalt_kubeconfig):
    with (
        RunningOperator(sandbox, smalt_kubeconfig, "--selector=shard=a") as first,
        RunningOperator(sandbox, smalt_kubeconfig, "--selector=shard!=a") as rest,
    ):
        sandbox.api.create(
            example("neutron.yaml", namespace, {"metadata": {"name": "moved", "labels": {"shard": "a"}}})
        )
        sandbox.api.create(named(namespace, "unlabelled"))
        for operator, name in ((first, "moved"), (rest, "unlabelled")):
            operator.wait_for_pass(namespace, bool, "a pass")
            assert {line["resource"] for line in operator.passes(namespace)} == {name}

        sandbox.api.patch("Neutron", namespace, "moved", {"metadata": {"labels": {"shard": "b"}}})
        rest.wait_for_pass(namespace, lambda line: line["resource"] == "moved", "the other operator's pass")
        first.wait_for_pass(namespace, lambda line: line["outcome"] == "gone", "the first to let go")
        assert len(sandbox.api.list("Lease", first.home, labels="smalt/operator")) == 2

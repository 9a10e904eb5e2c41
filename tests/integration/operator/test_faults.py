"""The operator behind a proxy that fails, hangs and goes silent."""

import signal
from pathlib import Path

import psutil
import pytest

from smalt_sandbox import wait_for
from tests.support.driving import example
from tests.support.operating import RunningOperator

PASS_TIMEOUT = 8
a_fault = pytest.mark.usefixtures("counted_fault")


@pytest.fixture(scope="module")
def shared_proxy(sandbox, smalt_kubeconfig):
    with sandbox.fault_proxy(smalt_kubeconfig) as proxy:
        yield proxy


@pytest.fixture
def proxy(shared_proxy):
    yield shared_proxy
    shared_proxy.clear()


@pytest.fixture(scope="module")
def operator(sandbox, shared_proxy):
    flags = (f"--pass-timeout={PASS_TIMEOUT}s", "--watch-timeout=5s", "--log-level=debug")
    with RunningOperator(sandbox, shared_proxy.kubeconfig, *flags, environment={"A_SECRET": "marker-5bd1"}) as running:
        yield running


def waiting_neutron(drive, namespace, name="neutron-basic"):
    """One that waits for its first Secret, which is the cheapest pass there is."""
    return drive(example("neutron.yaml", namespace, {"metadata": {"name": name}}))


@a_fault
def test_one_500_heals_with_no_new_event(sandbox, namespace, drive, operator, proxy):
    sandbox.seed_neutron(namespace)
    fault = proxy.fail("POST", rf"/namespaces/{namespace}/configmaps", 500, times=1, message="etcd is busy")
    neutron = waiting_neutron(drive, namespace)
    sandbox.api.wait_for_condition("Neutron", namespace, neutron.name, timeout=60)

    failed = [line for line in operator.passes(namespace) if line["outcome"] == "failed"]
    assert fault.hits == 1
    assert [(line["step"], line["level"], line["again_in"]) for line in failed] == [("Config", "ERROR", 0.005)]
    errors = {
        tuple(s.labels.items()): s.value
        for s in operator.samples()
        if s.name == "neutron_operator_reconcile_errors_total"
    }
    assert errors == {(("condition_type", "SecretsReady"), ("sub_reconciler", "Config")): 1}

    passwords = [
        *sandbox.api.secret(namespace, "keystone-admin").values(),
        sandbox.api.secret(namespace, "neutron-db")["password"],
    ]
    assert not [password for password in passwords if password in operator.log]


@a_fault
def test_a_pass_that_hangs_is_ended_and_retried_while_others_go_on(sandbox, namespace, drive, operator, proxy):
    operator.wait_until_idle()
    hang = proxy.hang("GET", rf"/namespaces/{namespace}/neutrons/stuck", times=1)
    waiting_neutron(drive, namespace, "stuck")
    wait_for(lambda: hang.hits, "the pass to hang")

    runner_files = [path for path in Path(operator.fork_server().cwd()).rglob("*") if path.is_file()]
    assert any(path.name == "command" for path in runner_files)
    assert not [path for path in runner_files if b"marker-5bd1" in path.read_bytes()]

    waiting_neutron(drive, namespace, "other")
    wait_for(lambda: len(operator.passes(namespace, "stuck")) >= 2, "the retry")
    assert operator.passes(namespace)[0]["resource"] == "other"
    ended, retried = operator.passes(namespace, "stuck")[:2]
    assert f"it took longer than {PASS_TIMEOUT}s" in ended["message"]
    assert PASS_TIMEOUT <= ended["seconds"] < PASS_TIMEOUT + 3
    assert retried["outcome"] == "waiting"


@a_fault
def test_a_stalled_watch_recovers(namespace, drive, operator, proxy):
    proxy.stall_watches()
    waiting_neutron(drive, namespace)
    operator.wait_for_pass(namespace, lambda line: line["outcome"] == "waiting", "a pass", timeout=20)
    assert operator.get("/healthz").status == 200


@a_fault
def test_a_killed_fork_server_is_replaced(namespace, drive, operator):
    server = operator.fork_server()
    server.kill()
    waiting_neutron(drive, namespace)
    operator.wait_for_pass(namespace, lambda line: line["outcome"] == "waiting", "a pass")
    assert operator.fork_server().pid != server.pid


def test_fifty_neutrons_come_and_go_and_leave_nothing(sandbox, namespace, drive, operator):
    def footprint():
        folder = Path(operator.fork_server().cwd())
        series = {
            (sample.name, *sample.labels.values()) for sample in operator.samples() if "namespace" in sample.labels
        }
        return sorted(folder.rglob("*")), len(operator.descendants()), operator.fork_server().num_fds(), series

    def come_and_go(names):
        for name in names:
            waiting_neutron(drive, namespace, name)
        wait_for(lambda: {line["resource"] for line in operator.passes(namespace)} >= {*names}, "their passes", 120)
        for name in names:
            sandbox.api.delete("Neutron", namespace, name)
        wait_for(lambda: not sandbox.api.list("Neutron", namespace), "their deletion", 120)
        operator.wait_until_idle(120)
        return footprint()

    before = come_and_go(["first"])
    assert before[1] == 1
    assert come_and_go([f"n{index}" for index in range(50)]) == before


@a_fault
def test_a_killed_operator_leaves_no_process_and_no_file(namespace, drive, operator, proxy):
    hang = proxy.hang("GET", rf"/namespaces/{namespace}/neutrons/")
    waiting_neutron(drive, namespace)
    wait_for(lambda: hang.hits, "a pass to hang")
    processes, folder = operator.descendants(), Path(operator.fork_server().cwd())
    assert len(processes) >= 3
    operator.stop(signal.SIGKILL)

    def running():
        return [process for process in processes if process.is_running() and process.status() != psutil.STATUS_ZOMBIE]

    wait_for(lambda: not running(), "the processes to end", 10, seen=running)
    assert not folder.exists()

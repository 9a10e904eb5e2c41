"""One operator, with both controllers and the webhooks, and many Neutrons."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from smalt.webhooks import webhook_configurations
from smalt_sandbox import Sandbox, condition, wait_for
from tests.bench import metering
from tests.support.driving import SMALT, example
from tests.support.operating import RunningOperator, free_port

_SECRET_POLLING_SECONDS = 15
_WATCHED_SECONDS = 60
_PATIENCE = 1800
_EDITS = 15
_ADMISSIONS = 1000
_UNRELATED_SECRETS = 10_000


def measure(report, options):
    size = options.fleet
    with _fleet(size) as waiting, _operator(waiting.sandbox) as operator:
        _waiting_on_a_secret(waiting, operator, report)
    small_costs = [_converge_small(size // 10, report)]
    with _fleet(size) as fleet:
        sandbox = fleet.sandbox
        with _operator(sandbox) as operator:
            cost = _converge(fleet, operator, report)
            _converged(fleet, operator, report)
            idle = _latencies(fleet, report, "idle", operator.wait_until_idle)
        # With so short a period, the whole fleet is always due.
        with _operator(sandbox, "--sync-period=1s") as operator:
            wait_for(lambda: operator.finished_passes() > 10, "the resync")
            busy = _latencies(fleet, report, "during a resync", partial(time.sleep, 1))
        report.at_most("Edit during a resync over idle", busy[0] / idle[0], 3, "times")
        report.at_most("Admission during a resync over idle", busy[1] / idle[1], 5, "times")
        _memory(fleet, report)
    # On both sides of the large fleet, since the machine's speed drifts.
    small_costs += [_converge_small(size // 10, report) for _ in range(options.rounds - 1)]
    small_cost = report.figure(f"Converging {size // 10} Neutrons, all rounds", small_costs, "CPU s")
    report.at_most(f"Converging {size} over converging {size // 10}", cost / small_cost, 11, "times")


class _Fleet:
    def __init__(self, sandbox, namespace, size):
        self.sandbox, self.api, self.namespace = sandbox, sandbox.api, namespace
        self.names = [f"n{index}" for index in range(size)]
        self.memory_samples = []

    def manifest(self, name):
        spec = {"deployment": {"replicas": 1}, "database": {"database": name}}
        return example("neutron.yaml", self.namespace, {"metadata": {"name": name}, "spec": spec})

    def create(self):
        for name in self.names:
            self.api.create(self.manifest(name))

    def wait_for(self, operator, outcome):
        """By the log, which costs the API server nothing."""

        def reached():
            time.sleep(1)
            self.memory_samples.append(operator.memory_mib())
            latest = {line["resource"]: line["outcome"] for line in operator.passes(self.namespace)}
            return all(latest.get(name) == outcome for name in self.names)

        wait_for(reached, f"every pass to be {outcome}", _PATIENCE)


@contextmanager
def _fleet(size):
    with Sandbox() as sandbox:
        namespace = sandbox.create_namespace()
        sandbox.seed_neutron(namespace)
        yield _Fleet(sandbox, namespace, size)


@contextmanager
def _operator(sandbox, *flags):
    address, folder = f"127.0.0.1:{free_port()}", sandbox.folder
    sandbox.authority.issue("webhook", hosts=["127.0.0.1"]).write(folder, "tls")
    flags = (*flags, "--enable-webhooks", f"--webhook-bind-address={address}", f"--webhook-cert-dir={folder}")
    hooks = webhook_configurations([KINDS["Neutron"]], "bench", f"https://{address}", sandbox.authority.certificate, {})
    kubeconfig = sandbox.users.kubeconfig(SMALT)
    with RunningOperator(sandbox, kubeconfig, *flags, controllers="neutron,controlplane", echo=False) as operator:
        for configuration in hooks:
            sandbox.api.apply(configuration)
        yield operator


def _converge_small(size, report):
    with _fleet(size) as fleet, _operator(fleet.sandbox) as operator:
        return _converge(fleet, operator, report)


def _converge(fleet, operator, report):
    operator.wait_until_idle(_PATIENCE)
    before = operator.cpu_seconds()
    fleet.create()
    fleet.wait_for(operator, "done")
    operator.wait_until_idle(_PATIENCE)
    assert all(condition(each, "Ready")["status"] == "True" for each in fleet.api.list("Neutron", fleet.namespace))
    what = f"Converging {len(fleet.names)} Neutrons"
    report.figure(f"{what}, for each", [operator.finished_passes() / len(fleet.names)], "passes")
    return report.figure(what, [operator.cpu_seconds() - before], "CPU s")


def _share_of_a_core(operator):
    before = operator.cpu_seconds()
    time.sleep(_WATCHED_SECONDS)
    return (operator.cpu_seconds() - before) / _WATCHED_SECONDS * 100


def _waiting_on_a_secret(fleet, operator, report):
    login = fleet.api.secret(fleet.namespace, "neutron-db")
    fleet.api.delete("Secret", fleet.namespace, "neutron-db")
    fleet.create()
    fleet.wait_for(operator, "waiting")
    # A pass that writes the status is followed by one timed pass.
    time.sleep(_SECRET_POLLING_SECONDS)
    operator.wait_until_idle(_PATIENCE)
    report.at_most(f"{len(fleet.names)} waiting on a missing Secret", _share_of_a_core(operator), 10, "% of a core")
    reasons = {condition(each, "SecretsReady")["reason"] for each in fleet.api.list("Neutron", fleet.namespace)}
    assert reasons == {"WaitingForDBCredentials"}, reasons
    # An operator that is stuck would be as cheap.
    seen = len(operator.passes(fleet.namespace))
    fleet.api.put_secret(fleet.namespace, "neutron-db", login)
    operator.wait_for_pass(fleet.namespace, lambda line: line["changes"], "a pass that goes on", since=seen)


def _converged(fleet, operator, report):
    mark, before = fleet.sandbox.audit.mark(), operator.finished_passes()
    report.at_most("Converged fleet", _share_of_a_core(operator), 2, "% of a core")
    report.at_most("Converged fleet's passes", operator.finished_passes() - before, 0, "in a minute")
    report.at_most("Converged fleet's writes", len(fleet.sandbox.audit.writes(mark, user=SMALT)), 0, "in a minute")


def _latencies(fleet, report, when, settle):
    """The median time of an edit, and the 99th percentile of a dry-run create, which calls both webhooks."""
    edits, admissions, probe = [], [], fleet.manifest("probe")
    for name in fleet.names[:_EDITS]:
        edits.append(metering.edit_latency(fleet.sandbox, fleet.namespace, name))
        settle()
    for _ in range(_ADMISSIONS):
        began = time.monotonic()
        admitted = fleet.api.create(probe, dry_run=True)
        admissions.append((time.monotonic() - began) * 1000)
    assert "logging" in admitted["spec"], "the defaulting webhook was not called"
    report.figure(f"Admission, {when}", admissions, "ms")
    return (
        report.figure(f"From a spec edit to the child's write, {when}", edits, "s"),
        report.figure(f"Admission, 99th percentile, {when}", [statistics.quantiles(admissions, n=100)[98]], "ms"),
    )


def _memory(fleet, report):
    report.figure("Memory while converging", fleet.memory_samples, "MiB")
    alone = _peak_memory(fleet, report, "")
    report.at_most(f"Memory at its peak, {len(fleet.names)} Neutrons", max(alone, *fleet.memory_samples), 256, "MiB")
    put = partial(fleet.api.put_secret, fleet.sandbox.create_namespace(), data={"value": "x" * 1024})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(put, (f"s{index}" for index in range(_UNRELATED_SECRETS))))
    crowded = _peak_memory(fleet, report, f", with {_UNRELATED_SECRETS} unrelated Secrets")
    report.at_most("Memory that the Secrets add", (crowded / alone - 1) * 100, 10, "%")


def _peak_memory(fleet, report, circumstance):
    """From a start of the operator to the end of its resync."""
    samples, began = [], time.monotonic()
    with _operator(fleet.sandbox) as operator:

        def resynced():
            samples.append(operator.memory_mib())
            enough = operator.finished_passes() >= len(fleet.names)
            return enough and {line["resource"] for line in operator.passes()} == {*fleet.names}

        wait_for(resynced, "the resync", 600)
        report.figure(f"A start and a resync{circumstance}", [time.monotonic() - began], "s")
        report.figure(f"A start and a resync{circumstance}", [operator.cpu_seconds()], "CPU s")
    report.figure(f"Memory meanwhile{circumstance}", samples, "MiB")
    return max(samples)

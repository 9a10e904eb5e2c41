"""One converged pass, in each way that it can be run, side by side."""

import os
import secrets
import statistics
import subprocess
from collections import defaultdict
from contextlib import contextmanager

from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import Sandbox
from smalt_sandbox.examples import EXAMPLES, NAMESPACE
from tests.bench import metering
from tests.bench.conventional import Baseline
from tests.support.operating import BIN, RunningOperator

NAMES = {"Neutron": "neutron-basic", "ControlPlane": "cloud"}
# An object that no other pass reads.
_READ_BY = {"Neutron": ("Service", NAMESPACE, "neutron-basic"), "ControlPlane": ("Horizon", NAMESPACE, "cloud-horizon")}
# A process's time is counted in clock ticks, so the operator's passes are measured several at a time.
_OPERATOR_PASSES = 10
_EDITS = 3
_RATIOS = (("baseline", "operator", 60), ("baseline", "stock playbook", 6), ("stock playbook", "operator", 6))


def measure(report, options):
    with Sandbox() as sandbox:
        _measure_on(sandbox, report, options)


def seed_examples(sandbox):
    sandbox.create_namespace(NAMESPACE)
    sandbox.seed_neutron(NAMESPACE)
    sandbox.seed_control_plane(NAMESPACE, "cloud", ovn="ovn")


def install_examples(sandbox, environment=None):
    seed_examples(sandbox)
    for file in ("neutron.yaml", "controlplane-full.yaml"):
        apply = [BIN / "smalt", "apply", "--kubeconfig", sandbox.kubeconfig, "-f", EXAMPLES / file]
        subprocess.run(apply, check=True, capture_output=True, env={**os.environ, **(environment or {})})


@contextmanager
def resynced_operator(sandbox, environment=None):
    flags = {"controllers": "neutron,controlplane", "environment": environment, "echo": False}
    with RunningOperator(sandbox, sandbox.kubeconfig, **flags) as operator:
        for kind in NAMES:
            operator.wait_for_pass(NAMESPACE, lambda line, kind=kind: line["kind"] == kind, "the resync")
        yield operator


def _measure_on(sandbox, report, options):
    install_examples(sandbox)
    costs, edits, stock_waits = defaultdict(list), [], defaultdict(list)
    for _ in range(options.rounds):
        with resynced_operator(sandbox) as operator:
            for kind in NAMES:
                costs[kind, "operator"].append(operator_cost(sandbox, operator, kind))
            for _ in range(_EDITS):
                edits.append(metering.edit_latency(sandbox, NAMESPACE, NAMES["Neutron"]))
                operator.wait_until_idle()
        for kind in NAMES:
            baseline = Baseline(kind, sandbox.kubeconfig)
            # On both sides of the baseline, since the machine's speed drifts.
            before = stock_cost(sandbox, kind)
            costs[kind, "baseline"].append(baseline.cost())
            cpu, wall = map(statistics.mean, zip(before, stock_cost(sandbox, kind), strict=True))
            costs[kind, "stock playbook"].append(cpu)
            stock_waits[kind].append(wall)

    for kind in NAMES:
        for way in ("baseline", "stock playbook", "operator"):
            report.figure(f"Converged {kind}, {way}", costs[kind, way], "CPU s")
        for slow, fast, target in _RATIOS:
            what = f"{kind}: {slow} over {fast}"
            ratios = [one / other for one, other in zip(costs[kind, slow], costs[kind, fast], strict=True)]
            report.at_least(what, report.figure(f"{what}, by round", ratios, "times"), target, "times")
    stock = report.figure("One stock pass of the Neutron", stock_waits["Neutron"], "s")
    edit = report.figure("From a spec edit to the child's write", edits, "s")
    report.at_least("Stock pass over edit", stock / edit, 6, "times")


def stock_cost(sandbox, kind, environment=None):
    command = [
        BIN / "ansible-playbook",
        PLAYBOOKS[kind],
        f"-esmalt_namespace={NAMESPACE}",
        f"-esmalt_name={NAMES[kind]}",
    ]
    environment = {**os.environ, "KUBECONFIG": str(sandbox.kubeconfig), **(environment or {})}
    cpu, wall, output = metering.command_cost(command, env=environment)
    assert "changed=0" in output, output[-3000:]
    return cpu, wall


def operator_cost(sandbox, operator, kind):
    return cost_of_annotating(sandbox, operator, _READ_BY[kind], (kind, "done", 0))


def cost_of_annotating(sandbox, operator, place, expected):
    """Everything counts: the watch event, the queue, ansible-runner, the fork server and the pass."""
    operator.wait_until_idle()
    before, first = operator.cpu_seconds(), len(operator.passes())
    for done in range(_OPERATOR_PASSES):
        sandbox.api.patch(*place, {"metadata": {"annotations": {"bench": secrets.token_hex(4)}}})
        operator.wait_for_pass(NAMESPACE, bool, "the pass", since=first + done)
    operator.wait_until_idle()
    seen = [(line["kind"], line["outcome"], line["changes"]) for line in operator.passes()[first:]]
    assert seen == [expected] * _OPERATOR_PASSES, seen
    return (operator.cpu_seconds() - before) / _OPERATOR_PASSES

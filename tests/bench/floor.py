"""A converged pass under the operator, against its requests from a plain loop."""

import statistics
from collections import defaultdict

from smalt_sandbox import Sandbox
from smalt_sandbox.examples import NAMESPACE
from tests.bench.conventional import Baseline
from tests.bench.passes import NAMES, cost_of_annotating, install_examples, operator_cost, resynced_operator

_LOOPS = 5
_PAUSED = "Paused Neutron"


def measure(report, options):
    costs, floors = defaultdict(list), defaultdict(list)
    with Sandbox() as sandbox:
        install_examples(sandbox)
        with resynced_operator(sandbox) as operator:
            for _ in range(options.rounds):
                for kind in NAMES:
                    costs[kind].append(operator_cost(sandbox, operator, kind))
                    baseline = Baseline(kind, sandbox.kubeconfig)
                    floors[kind].append(statistics.median(baseline.floor() for _ in range(_LOOPS)))
                costs[_PAUSED].append(_paused_cost(sandbox, operator))
    for kind in NAMES:
        report.figure(f"{kind}, floor", floors[kind], "CPU s")
    for what, cost in costs.items():
        report.figure(f"{what}, operator", cost, "CPU s")
        ratios = [one / other for one, other in zip(cost, floors[what.split()[-1]], strict=True)]
        ratio = report.figure(f"{what}: operator over floor, by round", ratios, "times")
        if what in NAMES:
            report.at_most(f"{what}: operator over floor", ratio, 4, "times")


def _paused_cost(sandbox, operator):
    """What a pass costs though it runs no step."""
    neutron = "Neutron", NAMESPACE, NAMES["Neutron"]
    sandbox.api.patch(*neutron, {"metadata": {"annotations": {"smalt/paused": "true"}}})
    cost = cost_of_annotating(sandbox, operator, neutron, ("Neutron", "paused", 0))
    sandbox.api.patch(*neutron, {"metadata": {"annotations": {"smalt/paused": None}}})
    operator.wait_until_idle()
    return cost

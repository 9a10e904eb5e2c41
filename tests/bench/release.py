"""A converged pass of this checkout beside the same pass of a release."""

import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from smalt_sandbox import Sandbox
from tests.bench.passes import NAMES, install_examples, operator_cost, resynced_operator, stock_cost
from tests.support.revisions import environment_of

# Two runs of the same code differ by about this much.
_NOISE = 1.1


def measure(report, options):
    costs = defaultdict(list)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sides = {"now": {}, options.release: environment_of(options.release, folder)}
        sandboxes = {side: stack.enter_context(Sandbox()) for side in sides}
        for side, environment in sides.items():
            install_examples(sandboxes[side], environment)
        pool = stack.enter_context(ThreadPoolExecutor(len(sides)))

        def note(kind, way, cost_of):
            """Both sides run at once, since the machine's speed drifts."""
            for side, cost in zip(sides, pool.map(cost_of, sides), strict=True):
                costs[kind, way, side].append(cost)

        with ExitStack() as running:
            operators = {side: running.enter_context(resynced_operator(sandboxes[side], sides[side])) for side in sides}
            for kind in [*NAMES] * options.rounds:
                note(kind, "operator", lambda side, kind=kind: operator_cost(sandboxes[side], operators[side], kind))
        for kind in [*NAMES] * options.rounds:
            note(kind, "stock playbook", lambda side, kind=kind: stock_cost(sandboxes[side], kind, sides[side])[0])
    for kind in NAMES:
        for way in ("stock playbook", "operator"):
            for side in sides:
                report.figure(f"Converged {kind}, {way}, {side}", costs[kind, way, side], "CPU s")
            what = f"{kind}, {way}: now over {options.release}"
            ratios = [new / old for new, old in zip(*(costs[kind, way, side] for side in sides), strict=True)]
            report.at_most(what, report.figure(f"{what}, by round", ratios, "times"), _NOISE, "times")

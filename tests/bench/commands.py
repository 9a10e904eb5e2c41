"""What the workstation's commands cost over a slow link, under a credential plugin and on a large file."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

from smalt.cli.main import main
from smalt_sandbox import Sandbox
from smalt_sandbox.examples import EXAMPLES, NAMESPACE
from tests.bench.passes import seed_examples
from tests.support.driving import example
from tests.support.logins import PEM, plugin, running_world, starts, written
from tests.support.operating import BIN

_PLANE = EXAMPLES / "controlplane-full.yaml"
_ROUND_TRIP_SECONDS = 0.075
_OPTIONS = 4000


def measure(report, options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _measure_findings(report, folder, options.rounds)
        with Sandbox() as sandbox, running_world(sandbox, folder) as world:
            seed_examples(sandbox)
            _smalt("apply", world.kubeconfig(folder, plugin(PEM)))
            report.at_most("A credential plugin during one apply of a plane", len(starts(folder)), 1, "starts")
            _measure_plan(report, sandbox, options.rounds)


def _smalt(command, kubeconfig, *flags):
    """Returns the seconds that it took."""
    began, environment = time.monotonic(), {**os.environ, "KUBECONFIG": str(kubeconfig)}
    subprocess.run([BIN / "smalt", command, "-f", _PLANE, *flags], check=True, capture_output=True, env=environment)
    return time.monotonic() - began


def _measure_plan(report, sandbox, rounds):
    added, counts = [], []
    with sandbox.fault_proxy(sandbox.kubeconfig) as proxy:
        for _ in range(rounds):
            near = _smalt("plan", proxy.kubeconfig, "--exit-code")
            with proxy.before("*", "", lambda: time.sleep(_ROUND_TRIP_SECONDS)) as delay:
                added.append(_smalt("plan", proxy.kubeconfig, "--exit-code") - near)
            counts.append(delay.hits)
    report.figure("Plan of a converged plane", counts, "requests")
    what = "What 75 ms a request add to it"
    report.at_most(what, report.figure(f"{what}, by round", added, "s"), 5, "s")


def _measure_findings(report, folder, rounds):
    few, many = (
        report.figure(f"Findings for {count} unknown options", _validation_costs(folder, count, rounds), "CPU s")
        for count in (_OPTIONS, 10 * _OPTIONS)
    )
    # Linear work gives 10 and quadratic work 100.
    report.at_most("Ten times the options", many / few, 13, "times")


def _validation_costs(folder, count, rounds):
    config = {"DEFAULT": {f"no_such_option_{number}": "1" for number in range(count)}}
    file = written(folder, example("neutron.yaml", NAMESPACE, {"spec": {"extraConfig": config}}))
    costs = []
    for _ in range(rounds):
        began = time.process_time()
        result = CliRunner().invoke(main, ["validate", str(file), "-o", "json"], catch_exceptions=False)
        costs.append(time.process_time() - began)
        assert f"no_such_option_{count - 1}" in result.output, result.output[-2000:]
    return costs

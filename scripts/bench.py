"""Prints the CPU cost of a converged pass, warm and stock, measured side by side on the sandbox."""

import os
import platform
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from ansible_collections.smalt.openstack.plugins.module_utils.kube.record import Caller, Settings
from smalt.runner.passes import PassRequest, PassRunner
from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import Sandbox, wait_for
from smalt_sandbox.examples import EXAMPLES, NAMESPACE, read_example

ROUNDS = 5
# A reaped child's time is counted in clock ticks, so warm passes are measured several at a time.
WARM_PASSES_A_ROUND = 5
REQUIRED_RATIO = 6
BIN = Path(sys.executable).parent


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def warm_cost(runner: PassRunner, request: PassRequest) -> float:
    """ansible-runner in this thread, its client, the fork server and the pass."""
    server = psutil.Process(runner.server_pid)

    def spent() -> float:
        wait_for(lambda: not server.children(), "the last pass to be reaped")
        return sum(server.cpu_times()[:4]) + children_cpu()

    before, in_runner = spent(), 0.0
    for _ in range(WARM_PASSES_A_ROUND):
        began = time.thread_time()
        record = runner.run(request).record
        in_runner += time.thread_time() - began
        if not record.ready or record.changes:
            sys.exit(f"The pass was not a converged one: {record.summary}")
    return (spent() - before + in_runner) / WARM_PASSES_A_ROUND


def stock_cost(request: PassRequest) -> float:
    command = [str(BIN / "ansible-playbook"), request.playbook]
    command += ["-e", f"smalt_namespace={request.namespace}", "-e", f"smalt_name={request.name}"]
    environment = {**os.environ, "KUBECONFIG": request.kubeconfig}
    before = children_cpu()
    ran = subprocess.run(command, cwd="/", env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if ran.returncode or "changed=0" not in ran.stdout:
        sys.exit(f"The pass was not a converged one:\n{ran.stdout[-2000:]}{ran.stderr}")
    return children_cpu() - before


def compare(sandbox: Sandbox, runner: PassRunner, file: str) -> float:
    apply = [str(BIN / "smalt"), "apply", "--kubeconfig", str(sandbox.kubeconfig), "-f", str(EXAMPLES / file)]
    subprocess.run(apply, check=True, stdout=subprocess.DEVNULL)
    kind, name = (example := read_example(file))["kind"], example["metadata"]["name"]
    request = PassRequest(PLAYBOOKS[kind], kind, NAMESPACE, name, str(sandbox.kubeconfig), caller=Caller(Settings()))
    ways: dict[str, Callable[[], float]] = {
        "warm": partial(warm_cost, runner, request),
        "stock": partial(stock_cost, request),
    }
    rounds = [{way: measure() for way, measure in ways.items()} for _ in range(ROUNDS)]
    medians = {}
    for way in ways:
        costs = [each[way] for each in rounds]
        medians[way] = statistics.median(costs)
        print(f"{kind:13} {way:6} {medians[way]:7.3f} CPU s  ({min(costs):.3f} to {max(costs):.3f})")
    ratio = medians["stock"] / medians["warm"]
    print(f"{kind:13} warm is {ratio:.1f} times cheaper", flush=True)
    return ratio


def main() -> None:
    print(
        f"Median of {ROUNDS} rounds; {os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    )
    with Sandbox() as sandbox, PassRunner(list(PLAYBOOKS.values())) as runner:
        sandbox.create_namespace(NAMESPACE)
        sandbox.seed_neutron(NAMESPACE)
        sandbox.seed_control_plane(NAMESPACE, "cloud", ovn="ovn")
        ratios = [compare(sandbox, runner, file) for file in ("neutron.yaml", "controlplane-full.yaml")]
    if min(ratios) < REQUIRED_RATIO:
        sys.exit(f"A warm pass must be at least {REQUIRED_RATIO} times cheaper.")


if __name__ == "__main__":
    main()

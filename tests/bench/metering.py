"""What processes cost."""

import resource
import subprocess
import time
from contextlib import suppress

import psutil

from smalt_sandbox import wait_for

_QUIET_SECONDS = 2


def command_cost(command, **options):
    """The CPU and wall seconds of a playbook run that must change nothing, with all that it starts."""
    before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    ran = subprocess.run(command, cwd="/", stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stdout[-3000:] + ran.stderr
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.monotonic() - began, ran.stdout


def _over_processes(operator, measure):
    total = 0
    for process in (psutil.Process(operator.process.pid), *operator.descendants()):
        with suppress(psutil.NoSuchProcess):
            total += measure(process)
    return total


def cpu_seconds(operator):
    """Of the operator and every process that it has ever started."""
    return _over_processes(operator, lambda process: sum(process.cpu_times()[:4]))


def memory_mib(operator):
    return _over_processes(operator, lambda process: process.memory_full_info().pss) / 2**20


def finished_passes(operator):
    return operator.log.count('"outcome"')


def wait_until_idle(operator, timeout=1800):
    latest = [None, 0]

    def idle():
        if latest[0] != (count := finished_passes(operator)) or len(operator.descendants()) > 1:
            latest[:] = count, time.monotonic()
        return time.monotonic() - latest[1] > _QUIET_SECONDS

    wait_for(idle, "an idle operator", timeout)


def edit_latency(sandbox, namespace, name):
    """Seconds from a stored edit of a Neutron's replicas to the stored change of its Deployment, by a watch."""
    deployment = sandbox.api.get("Deployment", namespace, name)
    replicas = 3 if deployment["spec"]["replicas"] == 2 else 2
    # From the cache as it is: the Deployment's own version may be too old to watch from.
    query = {"watch": "true", "resourceVersion": "0", "fieldSelector": f"metadata.name={name}"}
    events = sandbox.api.send("GET", f"/apis/apps/v1/namespaces/{namespace}/deployments", query=query, stream=True)
    try:
        sandbox.api.patch("Neutron", namespace, name, {"spec": {"deployment": {"replicas": replicas}}})
        began = time.monotonic()
        next(line for line in events if f'"spec":{{"replicas":{replicas},'.encode() in line)
        return time.monotonic() - began
    finally:
        events.close()

"""What a command costs, and how long an edit takes."""

import os
import subprocess
import time


def command_cost(command, **options):
    """The CPU and wall seconds of a playbook run that must change nothing, with all that it starts."""
    began = time.monotonic()
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd="/", text=True, **pipes, **options) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output[-3000:]
    return usage.ru_utime + usage.ru_stime, time.monotonic() - began, output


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

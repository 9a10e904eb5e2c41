"""Resources that come and go under a running operator, and what it holds on to in between."""

import time
from pathlib import Path
from statistics import median

import psutil

from smalt_sandbox import wait_for
from tests.support.driving import example

# What an idle operator may gain. Its connection pools and its allocator grow with the busiest moment so far.
ALLOWED_GROWTH = {"memory in MiB": 16, "descriptors": 4, "processes": 0, "temporary files": 0, "metric series": 0}
# These have few values, each of which first shows whenever it first happens. Any other label counts.
_CLOSED_LABELS = {"outcome", "sub_reconciler"}


def footprint(operator, temporary):
    """`temporary` is the operator's TMPDIR."""
    processes = [psutil.Process(operator.process.pid), *operator.descendants()]
    folders = (temporary, Path(operator.fork_server().cwd()))
    return {
        "memory in MiB": round(sum(process.memory_info().rss for process in processes) / 2**20),
        "descriptors": sum(process.num_fds() for process in processes),
        "processes": len(processes),
        "temporary files": sum(len([*folder.rglob("*")]) for folder in folders),
        "metric series": sum(
            not sample.labels.keys() & _CLOSED_LABELS or "namespace" in sample.labels for sample in operator.samples()
        ),
    }


def idle_footprint(operator, temporary):
    """Once it has stayed the same for a second, with no pass ending meanwhile."""
    last = [None, 0.0]

    def steady():
        try:
            seen = (footprint(operator, temporary), len(operator.passes()))
        except (psutil.NoSuchProcess, FileNotFoundError):
            return None
        if seen != last[0]:
            last[:] = seen, time.monotonic()
        return time.monotonic() - last[1] > 1 and seen[0]

    return wait_for(steady, "an idle operator", 90, seen=lambda: last)


def come_and_go(sandbox, with_plane):
    """In a namespace of their own, so that whatever is kept by name adds up."""
    api = sandbox.api
    with sandbox.namespace() as neutron_namespace, sandbox.namespace() as plane_namespace:
        sandbox.seed_neutron(neutron_namespace)
        edits = [(example("neutron.yaml", neutron_namespace), {"logging": {"debug": True}})]
        if with_plane:
            sandbox.seed_control_plane(plane_namespace, "cloud")
            edits.append((example("controlplane-minimal.yaml", plane_namespace), {"services": {"placement": {}}}))
        for manifest, edit in edits:
            address = (manifest["kind"], manifest["metadata"]["namespace"], manifest["metadata"]["name"])
            api.create(manifest)
            api.wait_for_condition(*address, timeout=180)
            api.patch(*address, {"spec": edit})
            api.wait_for_condition(*address, timeout=180)
            api.delete(*address)
            api.wait_until_gone(*address, timeout=180)


def levels(footprints):
    """By measure: early and late. The first third is the warm-up, and medians discount a single odd reading."""
    third = max(len(footprints) // 3, 1)
    early, late = footprints[third:-third] or footprints[:1], footprints[-third:]
    return {
        what: tuple(median(each[what] for each in part) for part in (early[:3], late[-3:])) for what in ALLOWED_GROWTH
    }


def grown(footprints):
    return {what for what, (early, late) in levels(footprints).items() if late - early > ALLOWED_GROWTH[what]}

"""Namespaces and cgroups of the test's own. The network has no uplink, and all ends with the first process."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import urllib3.util.connection

from smalt_sandbox import wait_for

from .host import Failure, run

NODE_ADDRESS = "10.244.0.1"
POD_NETWORK = "10.244.0.0/24"
# Pods have an address of each family. Services have only IPv4.
POD_NETWORK_V6 = "fd00:10:244::/64"
SERVICE_NETWORK = "10.96.0.0/16"
BRIDGE = "cni0"

_CGROUPS = Path("/sys/fs/cgroup")
_SYSCTLS = Path("/proc/sys")
# These are machine-wide. The kubelet writes any that has another value, and exits if it cannot.
_KUBELET_SYSCTLS = {
    "kernel/keys/root_maxbytes": 25_000_000,
    "kernel/keys/root_maxkeys": 1_000_000,
    "kernel/panic": 10,
    "kernel/panic_on_oops": 1,
    "vm/overcommit_memory": 1,
    "vm/panic_on_oom": 0,
}


def run_isolated(*arguments: object) -> int:
    """Runs Python with these arguments, and returns its exit code once nothing of it is left."""
    unshare = ("unshare", "--net", "--mount", "--pid", "--uts", "--ipc", "--cgroup", "--mount-proc", "--kill-child")
    # The shell is there to reap orphans, which containerd's shims are.
    command = ["setpriv", "--pdeathsig=KILL", *unshare, "bash", "-c", '"$@"; exit', "init", sys.executable, *arguments]
    with _cgroups() as cgroups:

        def join() -> None:
            for cgroup in cgroups:
                (cgroup / "cgroup.procs").write_text("0")

        process = subprocess.Popen([str(word) for word in command], preexec_fn=join)
        try:
            return process.wait()
        finally:
            process.kill()
            process.wait()


def _hierarchies() -> list[tuple[Path, str, str]]:
    """The mount point, type and options of each cgroup hierarchy."""
    mounts = (line.split() for line in Path("/proc/mounts").read_text().splitlines())
    return [(Path(point), sort, options) for _, point, sort, options, *_ in mounts if sort in ("cgroup", "cgroup2")]


@contextmanager
def _cgroups() -> Iterator[list[Path]]:
    """One in each hierarchy, under the caller's, so that its limits hold for the pods too."""
    own = [line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines()]
    created: list[Path] = []
    try:
        for point, sort, options in _hierarchies():
            # Version 2 gives no controllers to the children of a cgroup that holds processes.
            paths = (path for names, path in own if sort == "cgroup" and names.split(",")[0] in options.split(","))
            parent = point / next(paths, "/").lstrip("/")
            cgroup = parent / f"smalt-e2e-{os.getpid()}"
            cgroup.mkdir()
            created.append(cgroup)
            if "cpuset" in options.split(","):
                for setting in ("cpuset.cpus", "cpuset.mems"):
                    (cgroup / setting).write_text((parent / setting).read_text())
        yield created
    finally:
        wait_for(lambda: all(map(_remove, created)), "the node's cgroups to empty", 120)


def _remove(cgroup: Path) -> bool:
    for folder, _, _ in os.walk(cgroup, topdown=False):
        with suppress(OSError):
            Path(folder).rmdir()
    return not cgroup.exists()


def furnish(state: Path) -> None:
    """Inside the namespaces: a private view of all that a node writes, and its network."""
    if os.getppid() != 1 or [line for line in run("ip", "-oneline", "link").splitlines() if "LOWER_UP" in line]:
        raise Failure("This is not the test's own namespace. Use `make e2e`.")
    run("hostname", "node")
    _mount_cgroups()
    run("mount", "-t", "tmpfs", "tmpfs", "/run")
    for folder in ("/var/lib", "/var/log"):
        private = state / Path(folder).name
        private.mkdir()
        run("mount", "--bind", private, folder)
    _shadow(Path("/etc/resolv.conf"), f"nameserver {NODE_ADDRESS}\n", state)

    run("mount", "--bind", _SYSCTLS / "net", _SYSCTLS / "net")
    run("mount", "--rbind", _SYSCTLS, _SYSCTLS)
    run("mount", "-o", "remount,bind,ro", _SYSCTLS)
    for name, value in _KUBELET_SYSCTLS.items():
        _shadow(_SYSCTLS / name, f"{value}\n", state)
    run("mount", "--make-rshared", "/")

    run("ip", "link", "set", "lo", "up")
    # urllib3 tried ::1 when it was imported, while the loopback was down.
    urllib3.util.connection.HAS_IPV6 = True
    run("ip", "link", "add", BRIDGE, "address", "02:00:0a:f4:00:01", "type", "bridge")
    run("ip", "address", "add", f"{NODE_ADDRESS}/24", "dev", BRIDGE)
    run("ip", "link", "set", BRIDGE, "up")
    # With no default route, the node could not otherwise reach a Service.
    run("ip", "route", "add", SERVICE_NETWORK, "dev", BRIDGE)
    for name in ("ipv4/ip_forward", "bridge/bridge-nf-call-iptables"):
        if not (_SYSCTLS / "net" / name).exists():
            raise Failure(f"The kernel lacks the setting net/{name}. Load the module br_netfilter.")
        (_SYSCTLS / "net" / name).write_text("1")


def _shadow(file: Path, text: str, state: Path) -> None:
    (state / file.name).write_text(text)
    run("mount", "--bind", state / file.name, file)


def _mount_cgroups() -> None:
    """Mounted anew, each hierarchy has the test's cgroup as its root."""
    hierarchies = _hierarchies()
    unified = hierarchies[0][0] == _CGROUPS
    run("mount", "-t", "sysfs", "sysfs", "/sys")
    if not unified:
        run("mount", "-t", "tmpfs", "tmpfs", _CGROUPS)
    for point, sort, options in hierarchies:
        point.mkdir(exist_ok=True)
        run("mount", "-t", sort, "-o", options, sort, point)
    if unified:
        (_CGROUPS / "node").mkdir()
        for pid in (_CGROUPS / "cgroup.procs").read_text().split():
            (_CGROUPS / "node/cgroup.procs").write_text(pid)

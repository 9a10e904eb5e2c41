"""Running `smalt operator` as a user would, and looking at what it says."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import urllib3
from prometheus_client.parser import text_string_to_metric_families

from smalt_sandbox import wait_for

BIN = Path(sys.executable).parent
_QUIET_SECONDS = 2


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def heed_ctrl_c():
    """For `preexec_fn`. A shell's background job, as pytest may be, hands down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class RunningOperator:
    """It serves every namespace, so tests that drive passes by hand must not run beside it. Its Lease goes with it."""

    def __init__(
        self, sandbox, kubeconfig, *flags, home="smalt-system", controllers="neutron", environment=None, echo=True
    ):
        self.sandbox, self.home, self._echo = sandbox, home, echo
        self._ports = {"metrics": free_port(), "health-probe": free_port()}
        self.metrics_address = f"127.0.0.1:{self._ports['metrics']}"
        self._command = [
            *(BIN / "smalt", "operator", "--kubeconfig", kubeconfig, "--controllers", controllers),
            *(f"--{name}-bind-address=127.0.0.1:{port}" for name, port in self._ports.items()),
            "--enable-webhooks=false",
            *flags,
        ]
        self._environment = {**os.environ, "POD_NAMESPACE": home, **(environment or {})}

    def __enter__(self):
        self.sandbox.api.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.home}})
        self._log = tempfile.NamedTemporaryFile("r")
        with Path(self._log.name).open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self._environment
            )
        try:
            wait_for(self._is_ready, "the operator to be ready", 90, seen=lambda: self.log)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        if self._echo:
            print(self.log[-8000:])
        left_held = self.process.returncode or "The Lease was not released" in self.log
        self._log.close()
        for lease in self.sandbox.api.list("Lease", self.home, labels="smalt/operator"):
            if not lease["spec"].get("holderIdentity") or left_held:
                self.sandbox.api.delete("Lease", self.home, lease["metadata"]["name"])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(40)

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def passes(self, namespace=None, name=None):
        """The log line of each finished pass, parsed."""
        lines = (
            json.loads(line)
            for line in self.log.splitlines(keepends=True)
            if line.startswith("{") and line.endswith("\n")
        )
        return [
            line
            for line in lines
            if "outcome" in line and namespace in (None, line["namespace"]) and name in (None, line["resource"])
        ]

    def wait_for_pass(self, namespace, predicate, what, since=0, timeout=60):
        def matching():
            return next(filter(predicate, self.passes(namespace)[since:]), None)

        return wait_for(matching, what, timeout, seen=lambda: self.passes(namespace)[-3:])

    def finished_passes(self):
        return self.log.count('"outcome"')

    def wait_until_idle(self, timeout=60):
        """Until no pass has run for a while."""
        latest = [None, 0]

        def idle():
            if latest[0] != (count := self.finished_passes()) or len(self.descendants()) > 1:
                latest[:] = count, time.monotonic()
            return time.monotonic() - latest[1] > _QUIET_SECONDS

        wait_for(idle, "an idle operator", timeout)

    def cpu_seconds(self):
        """Of the operator and every process that it has ever started."""
        return self._over_processes(lambda process: sum(process.cpu_times()[:4]))

    def memory_mib(self):
        return self._over_processes(lambda process: process.memory_full_info().pss) / 2**20

    def get(self, path):
        port = self._ports["metrics" if path == "/metrics" else "health-probe"]
        return urllib3.request("GET", f"http://127.0.0.1:{port}{path}", retries=False, timeout=10)

    def samples(self):
        families = text_string_to_metric_families(self.get("/metrics").data.decode())
        return [sample for family in families for sample in family.samples]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def fork_server(self):
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if "smalt.runner.server" in child.cmdline())

    def _over_processes(self, measure):
        total = 0
        for process in (psutil.Process(self.process.pid), *self.descendants()):
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        try:
            return self.get("/readyz").status == 200
        except urllib3.exceptions.HTTPError:
            return False

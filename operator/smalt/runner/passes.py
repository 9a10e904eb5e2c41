"""Running one pass and getting its record, with a timeout and a way to cancel."""

import json
import logging
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from ansible_runner.config.runner import RunnerConfig
from ansible_runner.runner import Runner

from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Caller, Record
from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.folder import ENVIRONMENT_VARIABLE
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import memory_backed_directory
from ansible_collections.smalt.openstack.plugins.module_utils.kube.kubeconfig import named_files
from ansible_collections.smalt.openstack.plugins.module_utils.kube.shared_logins import inheritance

_LOG = logging.getLogger(__name__)
_CLIENT = Path(__file__).with_name("client.py")
_OUTPUT_TAIL = 600
# A user's ansible.cfg or environment must not change what a pass does, or keep its facts.
_ANSIBLE_ENVIRONMENT = {
    "ANSIBLE_CACHE_PLUGIN": "memory",
    "ANSIBLE_INJECT_FACT_VARS": "false",
    "ANSIBLE_INVENTORY": os.devnull,
    "ANSIBLE_INVENTORY_UNPARSED_WARNING": "false",
    "ANSIBLE_LOCALHOST_WARNING": "false",
    "ANSIBLE_NOCOLOR": "true",
    "ANSIBLE_PIPELINING": "true",
    "ANSIBLE_STDOUT_CALLBACK": "smalt.openstack.steps",
    "ANSIBLE_VARS_ENABLED": "",
    "PYTHONWARNINGS": "ignore",
}


@dataclass(frozen=True)
class PassRequest:
    playbook: str
    kind: str
    namespace: str
    name: str
    kubeconfig: str = ""
    context: str = ""
    caller: Caller = field(default_factory=Caller)
    memo: str = ""
    check: bool = False
    diff: bool = False
    seed_file: str = ""
    # More variables, as text that is never templated.
    variables: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class PassResult:
    record: Record
    output: str


class _Lifeline:
    """A pipe whose closing ends the process at its other end."""

    def __init__(self) -> None:
        self.read_end, write_end = os.pipe()
        self._write_end = os.fdopen(write_end, "wb")
        self.cause = ""

    def cut(self, cause: str) -> None:
        self.cause = self.cause or cause
        self._write_end.close()

    def close(self) -> None:
        self._write_end.close()
        os.close(self.read_end)


class PassRunner:
    """Safe to call from several threads. A fork server that has died is started again by the next pass."""

    def __init__(self, playbooks: Sequence[str], warm: bool = True, site: str = "") -> None:
        self.site = site
        self._arguments = ["warm" if warm else "stock", *playbooks]
        # Only this user may enter it, and it goes with the process.
        self.folder = Path(tempfile.mkdtemp(prefix="smalt-", dir=memory_backed_directory()))
        self._socket = self.folder / "socket"
        self._server: subprocess.Popen[str] | None = None
        self._server_lock = threading.Lock()
        self._lifelines: set[_Lifeline] = set()
        self.warm = False

    def __enter__(self) -> Self:
        self.ensure_server()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.cancel_all("the runner is stopping")
        with self._server_lock:
            self._stop_server()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def server_pid(self) -> int | None:
        return self._server.pid if self._server and self._server.poll() is None else None

    def ensure_server(self) -> None:
        with self._server_lock:
            if self.server_pid:
                return
            self._stop_server()
            self._socket.unlink(missing_ok=True)
            self._server = server = subprocess.Popen(
                [sys.executable, "-m", "smalt.runner.server", str(self._socket), *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=self.folder,
                # A signal for the caller's process group, such as Ctrl-C, is the caller's to act on.
                start_new_session=True,
                **inheritance(self._server_environment()),
            )
            verdict = server.stdout.readline().strip() if server.stdout else ""
            if not verdict:
                raise RuntimeError(f"the fork server ended at start with status {server.wait()}")
            self.warm = verdict == "warm"
            if not self.warm and self._arguments[0] == "warm":
                _LOG.warning("Passes will be slower, because this Ansible cannot be kept warm (%s)", verdict)

    def run(self, request: PassRequest, timeout: float = 300, allowed: Callable[[], bool] = lambda: True) -> PassResult:
        """Returns once the pass has ended, also after a timeout or a cancellation.

        `allowed` is asked once the pass can be cancelled, so that no cancellation falls between the two.
        """
        self.ensure_server()
        lifeline = _Lifeline()
        self._lifelines.add(lifeline)
        timer = threading.Timer(timeout, lifeline.cut, [f"it took longer than {timeout:g}s"])
        timer.daemon = True
        timer.start()
        try:
            # A reused private data folder would feed the last pass's variables to the next.
            with tempfile.TemporaryDirectory(dir=self.folder) as private:
                record_file = Path(private, "record.json")
                if not allowed():
                    lifeline.cut("it may no longer start")
                output = "" if lifeline.cause else self._through_runner(request, private, record_file, lifeline)
                if record_file.exists():
                    return PassResult(Record.read(record_file), output)
        finally:
            timer.cancel()
            self._lifelines.discard(lifeline)
            lifeline.close()
        cause = (
            f"the pass was ended: {lifeline.cause}" if lifeline.cause else f"the pass crashed: {output[-_OUTPUT_TAIL:]}"
        )
        return PassResult(
            Record(request.kind, request.namespace, request.name, "failed", cause, errors=[cause]), output
        )

    def cancel_all(self, cause: str) -> None:
        for lifeline in list(self._lifelines):
            lifeline.cut(cause)

    def _through_runner(self, request: PassRequest, private: str, record_file: Path, lifeline: _Lifeline) -> str:
        variables = {
            "smalt_namespace": request.namespace,
            "smalt_name": request.name,
            "smalt_kubeconfig": _absolute(request.kubeconfig),
            "smalt_context": request.context,
            "smalt_file": _absolute(request.seed_file),
            "smalt_memo": request.memo,
            "smalt_record_file": str(record_file),
            "smalt_private_caller": request.caller.pack(),
            **request.variables,
        }
        as_text = {name: {"__ansible_unsafe": value} for name, value in variables.items()}
        flags = [flag for flag, wanted in (("--check", request.check), ("--diff", request.diff)) if wanted]
        command = ["-I", "-S", str(_CLIENT), str(self._socket), request.playbook, "-e", json.dumps(as_text), *flags]
        config: Any = RunnerConfig(
            private,
            binary=sys.executable,
            cmdline=shlex.join(command),
            settings={"suppress_output_file": True, "suppress_ansible_output": True},
            fact_cache_type="memory",
            quiet=True,
        )
        config.prepare()
        # Runner would write this process's environment to a file, and the client needs none of it.
        config.env = {name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"}
        config.runner_mode = "subprocess"
        config.input_fd = lifeline.read_end
        config.suppress_output_file = config.suppress_ansible_output = True
        lines: list[str] = []
        Runner(config, event_handler=lambda event: lines.append(event.get("stdout", ""))).run()
        return "\n".join(lines)

    def _server_environment(self) -> dict[str, str]:
        kept = ("ANSIBLE_COLLECTIONS_PATH", "ANSIBLE_VERBOSITY")
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("ANSIBLE_") or name in kept
        }
        if "KUBECONFIG" in environment:
            environment["KUBECONFIG"] = _absolute(environment["KUBECONFIG"])
        config = self.folder / "ansible.cfg"
        config.touch()
        own = {"ANSIBLE_CONFIG": str(config), "ANSIBLE_HOME": str(self.folder / "home")}
        # For a site's hooks: a pod's home is read-only, and a module's arguments may hold a secret.
        own |= {"ANSIBLE_REMOTE_TMP": str(self.folder / "modules"), ENVIRONMENT_VARIABLE: self.site}
        return {**environment, **_ANSIBLE_ENVIRONMENT, **own}

    def _stop_server(self) -> None:
        if self._server:
            self._server.communicate()
            self._server = None


def _absolute(paths: str) -> str:
    """The fork server has a working directory of its own."""
    return os.pathsep.join(map(str, named_files(paths)))

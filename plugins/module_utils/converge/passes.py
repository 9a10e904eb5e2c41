"""Running one pass with nothing but Ansible, where the `smalt` package's warm runner is not installed."""

import json
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from ..engine.record import Caller, Record
from ..engine.steps import PLAYBOOKS
from ..engine.stock import ansible_playbook
from ..kube.credentials import memory_backed_directory
from ..kube.shared_logins import inheritance
from .connection import Connection, Ref

PASS_TIMEOUT = 300
_OUTPUT_TAIL = 600


class Passes(Protocol):
    def run(self, ref: Ref, memo: str = "", journal: str = "") -> Record:
        """With a plan's journal, in check mode. Safe to call from several threads."""


class StockPasses:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def run(self, ref: Ref, memo: str = "", journal: str = "") -> Record:
        with tempfile.TemporaryDirectory(prefix="smalt-", dir=memory_backed_directory()) as folder:
            record_file = Path(folder, "record.json")
            given = {
                "smalt_namespace": ref.namespace,
                "smalt_name": ref.name,
                "smalt_kubeconfig": self._connection.kubeconfig,
                "smalt_context": self._connection.context,
                "smalt_site": self._connection.site.folder,
                "smalt_force_site": str(self._connection.force_site),
                "smalt_memo": memo,
                "smalt_record_file": str(record_file),
                "smalt_private_caller": Caller(journal=journal).pack(),
            }
            as_text = json.dumps({name: {"__ansible_unsafe": value} for name, value in given.items()})
            flags = ("--check",) if journal else ()
            output = _output_of(*ansible_playbook(Path(folder), PLAYBOOKS[ref.kind], "-e", as_text, *flags))
            if record_file.exists():
                return Record.read(record_file)
        cause = f"the pass crashed: {output[-_OUTPUT_TAIL:]}"
        return Record(*ref, outcome="failed", msg=cause, errors=[cause])


def _output_of(command: list[str], environment: Mapping[str, str]) -> str:
    # In a session of its own, a pass outlives Ctrl-C, so that it writes its status and gives back its Lease.
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        **inheritance(environment),
    ) as process:
        try:
            return str(process.communicate(timeout=PASS_TIMEOUT)[0])
        except subprocess.TimeoutExpired:
            process.terminate()
            return f"it took longer than {PASS_TIMEOUT}s"

"""Running one pass with nothing but Ansible, where the `smalt` package's warm runner is not installed."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from ..engine.record import Caller, Record
from ..engine.steps import PLAYBOOKS
from ..kube.credentials import memory_backed_directory
from .connection import Connection, Ref

PASS_TIMEOUT = 300
# The folder that holds `ansible_collections`, so that a pass runs the very collection that drives it.
COLLECTIONS_PATH = str(Path(__file__).parents[6])
_OUTPUT_TAIL = 600


class Passes(Protocol):
    def run(self, ref: Ref, memo: str = "", journal: str = "") -> Record:
        """With a plan's journal, in check mode. Safe to call from several threads."""


class StockPasses:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def run(self, ref: Ref, memo: str = "", journal: str = "") -> Record:
        with tempfile.TemporaryDirectory(prefix="smalt-", dir=memory_backed_directory()) as folder:
            record_file, config = Path(folder, "record.json"), Path(folder, "ansible.cfg")
            config.touch()
            given = {
                "smalt_namespace": ref.namespace,
                "smalt_name": ref.name,
                "smalt_kubeconfig": self._connection.kubeconfig,
                "smalt_context": self._connection.context,
                "smalt_memo": memo,
                "smalt_record_file": str(record_file),
                "smalt_private_caller": Caller(journal=journal).pack(),
            }
            as_text = json.dumps({name: {"__ansible_unsafe": value} for name, value in given.items()})
            # The user's settings, such as tags or a fact cache, must not change what a pass does.
            environment = {name: value for name, value in os.environ.items() if not name.startswith("ANSIBLE_")}
            environment |= {"ANSIBLE_CONFIG": str(config), "ANSIBLE_COLLECTIONS_PATH": COLLECTIONS_PATH}
            environment["ANSIBLE_INVENTORY"] = os.devnull
            command = [sys.executable, "-m", "ansible.cli.playbook", PLAYBOOKS[ref.kind], "-e", as_text]
            output = _output_of([*command, *(("--check",) if journal else ())], environment)
            if record_file.exists():
                return Record.read(record_file)
        cause = f"the pass crashed: {output[-_OUTPUT_TAIL:]}"
        return Record(*ref, outcome="failed", msg=cause, errors=[cause])


def _output_of(command: list[str], environment: Mapping[str, str]) -> str:
    # In a session of its own, a pass outlives Ctrl-C, so that it writes its status and gives back its Lease.
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            return process.communicate(timeout=PASS_TIMEOUT)[0]
        except subprocess.TimeoutExpired:
            process.terminate()
            return f"it took longer than {PASS_TIMEOUT}s"

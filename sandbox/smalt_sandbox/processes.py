"""A private folder and the programs that run in it, with nothing left behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .api import wait_for
from .errors import SandboxError

_MEMORY = Path("/dev/shm")
_ROOM_NEEDED = 2**30


def _scratch_root() -> Path:
    """Prefer memory, where etcd's fsync is free. The path must be short enough for a Unix socket."""
    if os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > _ROOM_NEEDED:
        return _MEMORY
    default = tempfile.gettempdir()
    return Path(default if len(default) < 60 else "/tmp")


class Processes:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="smalt-sandbox-", dir=_scratch_root()))
        # Its own session keeps Ctrl-C away from the programs, so that clean-up can still use the cluster.
        self._keeper = subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("keeper.py"), self.folder, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def start(
        self,
        program: Path,
        flags: dict[str, object],
        *words: str,
        name: str = "",
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """`name` tells apart two runs of one program, in `kill` and in the name of the log."""
        command = [str(program), *words, *(f"--{flag}={value}" for flag, value in flags.items())]
        # Nothing is inherited, so that ETCD_* and proxy settings cannot redirect the programs.
        # Rarer garbage collection trades memory for CPU.
        self._order(name or program.name, command, {"GOGC": "400", "LC_ALL": "C.UTF-8", **(environment or {})})

    def kill(self, name: str) -> None:
        """Returns once the program has ended."""
        self._order(name, [], {})
        marker = self.folder / f"{name}.exited"
        wait_for(marker.exists, f"{name} to end")
        marker.unlink()

    def _order(self, name: str, command: list[str], environment: dict[str, str]) -> None:
        assert self._keeper.stdin
        self._keeper.stdin.write(json.dumps([name, command, environment]).encode() + b"\n")

    def check(self) -> None:
        """Raise if a program has ended."""
        for marker in self.folder.glob("*.exited"):
            marker.unlink()
            tail = marker.with_suffix(".log").read_text(errors="replace").splitlines()[-8:]
            raise SandboxError("\n".join([f"The sandbox's {marker.stem} ended. Its last words:", *tail]))
        if self._keeper.poll() is not None:
            raise SandboxError("The sandbox's programs were ended from outside")

    def stop(self) -> None:
        if self._keeper.returncode is None:
            with suppress(BrokenPipeError):
                self._keeper.communicate(b"\n")
        if self._keeper.wait() < 0:
            # The keeper was killed, and left its process group behind.
            with suppress(ProcessLookupError):
                os.killpg(self._keeper.pid, signal.SIGKILL)
        shutil.rmtree(self.folder, ignore_errors=True)

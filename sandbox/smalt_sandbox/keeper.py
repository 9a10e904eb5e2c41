"""Runs a sandbox's programs and outlives its parent just long enough to clean up, even after a SIGKILL.

Run as a script, with the sandbox's folder and the parent's pid. Each line of input names a program to start,
or with no command one to kill. An empty line, the end of input or the parent's death ends them all
and removes the folder.
"""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def _orders(parent: int) -> Iterator[bytes | None]:
    """Yield each line of input, and None while there is none."""
    with open(0, "rb", buffering=0) as source:
        # A fork of the parent can hold the pipe open, so the end of input alone is not enough.
        while os.getppid() == parent:
            if not select.select([source], [], [], 0.25)[0]:
                yield None
            elif line := source.readline().strip():
                yield line
            else:
                return


def _keep(folder: Path, parent: int) -> None:
    children: dict[str, subprocess.Popen[bytes]] = {}
    try:
        for line in _orders(parent):
            if line:
                name, command, environment = json.loads(line)
                if not command:
                    children[name].kill()
                    continue
                with (folder / f"{name}.log").open("ab") as log:
                    children[name] = subprocess.Popen(
                        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
                    )
            for name in [name for name, child in children.items() if child.poll() is not None]:
                del children[name]
                (folder / f"{name}.exited").touch()
    finally:
        for child in children.values():
            child.kill()
        for child in children.values():
            child.wait()
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _keep(Path(sys.argv[1]), int(sys.argv[2]))

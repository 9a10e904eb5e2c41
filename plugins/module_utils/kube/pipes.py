"""A file that only this process can read, and only once, such as the shell's `<(sops -d kubeconfig)`."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_OWN_DESCRIPTORS = ("/dev/fd/", "/dev/stdin", "/proc/self/fd/")


def is_pipe(file: str) -> bool:
    return os.access(file, os.R_OK) and (Path(file).is_fifo() or file.startswith(_OWN_DESCRIPTORS))


def rereadable(file: str) -> str:
    """The file, or a copy in memory that other processes of this user can read until this one ends."""
    if sys.platform == "linux" and is_pipe(file):
        # Whoever reads the file next says what is wrong with it.
        with suppress(OSError):
            content = Path(file).read_bytes()
            copy = Path(f"/proc/{os.getpid()}/fd/{os.memfd_create('smalt')}")
            copy.chmod(0o600)
            copy.write_bytes(content)
            return str(copy)
    return file

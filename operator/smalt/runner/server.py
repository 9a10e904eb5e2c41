"""The fork server: a single-threaded process that has Ansible warm, and forks once for each pass.

It ends when its standard input closes. So does each pass, which has a standard input of its own. Nothing outlives
the process that asked for it, however that one dies.
"""

import gc
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

Execute = Callable[[Sequence[str]], int]
_GRACE_SECONDS = 1.0
_CRASHED = 251


def serve(socket_path: str, mode: str, *playbooks: str) -> None:
    # Nearly all that the warm-up allocates is kept, so collections would find little.
    gc.disable()
    execute, verdict = _prepare(playbooks) if mode == "warm" else (_run_stock, "stock: as asked")
    signal.signal(signal.SIGCHLD, _reap)
    # Children then share these pages, and never pay for a collection.
    gc.collect()
    gc.freeze()
    gc.enable()
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as listener:
        listener.bind(socket_path)
        listener.listen(64)
        print(verdict, flush=True)
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            connection, _ = listener.accept()
            if os.fork() == 0:
                listener.close()
                _run_pass(connection, execute)
            connection.close()
    # The caller may have been killed, and then nobody else would.
    shutil.rmtree(Path(socket_path).parent, ignore_errors=True)


def _prepare(playbooks: Sequence[str]) -> tuple[Execute, str]:
    try:
        from smalt.runner.warm import WarmAnsible

        return WarmAnsible(playbooks).run, "warm"
    except Exception as error:
        return _run_stock, " ".join(f"stock: {type(error).__name__}: {error}".split())


def _reap(*_: object) -> None:
    """Waiting for the passes also makes their CPU time count as this process's children's."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        pass


def _run_stock(arguments: Sequence[str]) -> int:
    # Warming Ansible up fails if the collection has been imported before.
    from ansible_collections.smalt.openstack.plugins.module_utils.kube.shared_logins import inheritance

    return subprocess.call([sys.executable, "-m", "ansible.cli.playbook", *arguments], **inheritance(os.environ))


def _run_pass(connection: socket.socket, execute: Execute) -> NoReturn:
    status = _CRASHED
    try:
        gc.disable()
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        lifeline, stdout, stderr = socket.recv_fds(connection, 1, 3)[1]
        arguments = connection.makefile(encoding="utf-8").readline().removesuffix("\n").split("\0")
        for source, target in ((os.open(os.devnull, os.O_RDONLY), 0), (stdout, 1), (stderr, 2)):
            os.dup2(source, target)
        threading.Thread(target=_end_when_closed, args=(lifeline, connection.fileno()), daemon=True).start()
        status = execute(arguments)
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
            connection.send(bytes([status % 256]))
        finally:
            os._exit(0)


def _end_when_closed(*descriptors: int) -> None:
    select.select(descriptors, [], [])
    if _has_children():
        # Stock Ansible's workers are in sessions of their own, and only it can pass a signal on to them.
        os.killpg(0, signal.SIGTERM)
        threading.Event().wait(_GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


def _has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


if __name__ == "__main__":
    serve(*sys.argv[1:])

"""One start of a credential plugin for a whole command.

The process that a person started has the terminal, so it runs the plugin and keeps the login in memory. Its passes and
Ansible's workers ask it through a socket that they inherit. That socket has no name, so no other process can.
"""

import json
import os
import socket
import stat
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from .errors import BadKubeconfig
from .exec_plugin import Login, Plugin, run_plugin

_VARIABLE = "SMALT_PRIVATE_LOGINS"
# Those who waited in line behind a failed start get its error, and no prompt of their own.
_FAILURE_SECONDS = 5

_keeping, _opening = threading.Lock(), threading.Lock()
_logins: dict[str, Login] = {}
_failures: dict[str, tuple[float, str]] = {}


@dataclass(frozen=True)
class _Channel:
    asking_end: socket.socket
    # The process that answers; None if it is not known.
    keeper: int | None


def login_from(plugin: Plugin, rejected: str = "") -> Login:
    """The login that is kept, unless it has expired or its serial is `rejected`."""
    channel = _channel()
    return _kept(plugin, rejected) if channel.keeper == os.getpid() else _ask(channel, plugin, rejected)


def share_with_forks() -> None:
    """Call this before forking."""
    _channel()


def inheritance(environment: Mapping[str, str]) -> dict[str, Any]:
    """The arguments of Popen for a program that is to use this one's logins."""
    descriptor = _channel().asking_end.fileno()
    return {"env": {**environment, _VARIABLE: f"{descriptor}:{os.fstat(descriptor).st_ino}"}, "pass_fds": [descriptor]}


def _channel() -> _Channel:
    with _opening:
        return _open_channel()


@cache
def _open_channel() -> _Channel:
    # The variable also reaches programs that were not given the descriptor.
    with suppress(OSError, ValueError):
        descriptor, inode = map(int, os.environ.get(_VARIABLE, "").split(":"))
        if stat.S_ISSOCK((found := os.fstat(descriptor)).st_mode) and found.st_ino == inode:
            return _Channel(socket.socket(fileno=descriptor), None)
    answering_end, asking_end = socket.socketpair()
    # So that a question fails, and does not wait, once the keeper is gone.
    os.register_at_fork(after_in_child=answering_end.close)
    threading.Thread(target=_serve, args=(answering_end,), name="logins", daemon=True).start()
    return _Channel(asking_end, os.getpid())


def _kept(plugin: Plugin, rejected: str) -> Login:
    key = json.dumps(asdict(plugin), sort_keys=True)
    with _keeping:
        login = _logins.pop(key, None)
        if not login or login.serial == rejected or (login.expires and login.expires <= time.time()):
            until, failure = _failures.get(key, (0, ""))
            if time.monotonic() < until:
                raise BadKubeconfig(failure)
            try:
                login = run_plugin(plugin)
            except BadKubeconfig as error:
                _failures[key] = time.monotonic() + _FAILURE_SECONDS, str(error)
                raise
        _logins[key] = login
        return login


def _ask(channel: _Channel, plugin: Plugin, rejected: str) -> Login:
    """All askers share the channel, so each sends only a socket of its own through it."""
    ours, theirs = socket.socketpair()
    try:
        with ours, theirs, ours.makefile("rb") as answers:
            socket.send_fds(channel.asking_end, [b"\0"], [theirs.fileno()])
            theirs.close()
            _say(ours, {"plugin": asdict(plugin), "rejected": rejected})
            answer = json.loads(answers.readline())
    except (OSError, ValueError):
        raise plugin.fault("cannot be asked, since the command that runs it has ended") from None
    if "error" in answer:
        raise BadKubeconfig(answer["error"])
    return Login(**answer)


def _serve(answering_end: socket.socket) -> None:
    while (received := socket.recv_fds(answering_end, 1, 1))[0]:
        for descriptor in received[1]:
            # An asker may be killed at any moment.
            with (
                socket.socket(fileno=descriptor) as asker,
                asker.makefile("rb") as lines,
                suppress(OSError, ValueError),
            ):
                question = json.loads(lines.readline())
                try:
                    _say(asker, asdict(_kept(Plugin(**question["plugin"]), question["rejected"])))
                except BadKubeconfig as error:
                    _say(asker, {"error": str(error)})


def _say(peer: socket.socket, message: object) -> None:
    peer.sendall(json.dumps(message).encode() + b"\n")

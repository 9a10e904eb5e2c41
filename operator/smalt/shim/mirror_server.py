"""The socket on which passes ask the mirror, and tell it what the API server has answered."""

import marshal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, Listener
from pathlib import Path

from ansible_collections.smalt.openstack.plugins.module_utils.engine.mirroring import Question
from smalt.shim.mirror import Mirror


def serve_mirror(mirror: Mirror, private_folder: Path) -> str:
    """Returns the address. It is served until the process ends."""
    listener = Listener(str(private_folder / "mirror"), backlog=64)

    def accept() -> None:
        while True:
            threading.Thread(target=_serve_pass, args=(mirror, listener.accept()), daemon=True).start()

    threading.Thread(target=accept, name="mirror", daemon=True).start()
    return str(listener.address)


def _serve_pass(mirror: Mirror, link: Connection) -> None:
    with link, suppress(EOFError, OSError):
        while True:
            path, question, found = marshal.loads(link.recv_bytes())
            if found is None:
                link.send_bytes(marshal.dumps(mirror.answer(path, Question(*question))))
            else:
                mirror.learn(path, Question(*question), found)

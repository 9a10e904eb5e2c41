"""Run a socket server on threads of this process."""

import socket
import socketserver
import sys
import threading
from contextlib import suppress
from typing import Any


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Background(socketserver.ThreadingMixIn, socketserver.TCPServer):
    """Serves from construction until `stop`, which also ends the open connections."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, address: Any, handler: type[socketserver.BaseRequestHandler]) -> None:
        super().__init__(address, handler)
        self.stopping = threading.Event()
        self._connections: set[socket.socket] = set()
        self._thread = threading.Thread(target=self._serve, name=type(self).__name__, daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        while not self.stopping.is_set():
            self.handle_request()

    def finish_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        try:
            super().finish_request(request, client_address)
        finally:
            self._connections.discard(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client that hangs up is no news.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    def drop_connections(self) -> None:
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def stop(self) -> None:
        self.stopping.set()
        # Wake the accepting thread, which sleeps without polling.
        with socket.socket(self.address_family) as knock, suppress(OSError):
            knock.connect(self.socket.getsockname())
        self._thread.join()
        self.drop_connections()
        self.server_close()

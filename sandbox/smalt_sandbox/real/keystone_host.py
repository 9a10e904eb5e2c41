"""Imports Keystone once, and forks for each `keystone-manage` and each server. A script for Keystone's own Python.

Each connection to the socket sends one line of JSON, and gets "done" or an error. A fork ends with its connection.
"""

import gc
import json
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

_HEAVY = ("keystone.cmd.cli", "keystone.server.wsgi", "pymysql", "sqlalchemy.dialects.mysql", "werkzeug.serving")


def _manage(order: dict[str, Any]) -> None:
    import_module("keystone.cmd.cli").main(["keystone-manage", "--config-file", order["config"], *order["manage"]])


def _serve(order: dict[str, Any], started: Callable[[], None]) -> None:
    sys.argv = ["keystone"]
    application = import_module("keystone.server.flask.core").initialize_application(
        "public", config_files=[order["config"]]
    )

    def with_remote_user(environ: dict[str, Any], start_response: object) -> object:
        # What a web server's own authentication would set. The front lets no client send these headers.
        if "HTTP_X_SANDBOX_USER" in environ:
            environ["REMOTE_USER"] = environ["HTTP_X_SANDBOX_USER"]
            environ["REMOTE_DOMAIN"] = environ["HTTP_X_SANDBOX_DOMAIN"]
        return application(environ, start_response)

    server = import_module("werkzeug.serving").make_server(f"unix://{order['serve']}", 0, with_remote_user)
    started()
    server.serve_forever()


def _end_with(connection: socket.socket) -> None:
    try:
        connection.recv(1)
    finally:
        os._exit(0)


def _obey(connection: socket.socket) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        order = json.loads(connection.makefile().readline())
        threading.Thread(target=_end_with, args=[connection], daemon=True).start()
        if "serve" in order:
            _serve(order, lambda: connection.sendall(b"done\n"))
        else:
            _manage(order)
            connection.sendall(b"done\n")
    except BaseException as error:
        traceback.print_exc()
        connection.sendall(f"{error!r}\n".encode())
    finally:
        os._exit(0)


def _host(path: str) -> None:
    for module in _HEAVY:
        import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(path)
        listener.listen()
        while True:
            with listener.accept()[0] as connection:
                if os.fork() == 0:
                    _obey(connection)


if __name__ == "__main__":
    _host(sys.argv[1])

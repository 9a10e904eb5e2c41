"""Real Keystones, each with its own keys and database, on Unix sockets in the sandbox's private folder."""

import base64
import http.client
import json
import secrets
import socket
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..api import wait_for
from ..errors import SandboxError
from ..processes import Processes
from .programs import Programs

_TIMEOUT = 300


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


def database_url(address: str, user: str, password: str, schema: str) -> str:
    return f"mysql+pymysql://{quote(user, safe='')}:{quote(password, safe='')}@{address}/{schema}?charset=utf8"


class KeystoneHost:
    """The process of `keystone_host.py`."""

    def __init__(self, programs: Programs, processes: Processes) -> None:
        self._processes = processes
        self.folder = processes.folder
        self._socket = self.folder / "keystone-host.sock"
        script = Path(__file__).with_name("keystone_host.py")
        arguments = ("-I", "-Wignore", str(script), str(self._socket))
        processes.start(
            programs.keystone_python, {}, *arguments, name="keystone", environment={"HOME": str(self.folder)}
        )

    def order(self, what: str, order: Mapping[str, object]) -> socket.socket:
        """Returns once it is carried out. Closing the connection ends the fork."""
        wait_for(self._listens, "Keystone to be imported", _TIMEOUT)
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(_TIMEOUT)
        connection.connect(str(self._socket))
        connection.sendall(json.dumps(order).encode() + b"\n")
        with connection.makefile() as answers:
            answer = answers.readline().strip()
        if answer != "done":
            connection.close()
            raise SandboxError(f"Keystone could not {what}: {answer or 'it ended'}")
        return connection

    def _listens(self) -> bool:
        self._processes.check()
        return self._socket.exists()


class KeystoneServer:
    def __init__(self, host: KeystoneHost, database: str) -> None:
        self._host = host
        self._folder = Path(tempfile.mkdtemp(prefix="keystone-", dir=host.folder))
        self._lifeline: socket.socket | None = None
        # For the tests' own look at the rows, whatever has happened to the admin user.
        self.admin_token = secrets.token_hex(16)
        keys = self._folder / "keys"
        keys.mkdir(0o700)
        for name in "01":
            (keys / name).write_bytes(base64.urlsafe_b64encode(secrets.token_bytes(32)))
        settings = {
            "DEFAULT": f"admin_token = {self.admin_token}",
            "auth": "external = Domain",
            "database": f"connection = {database}",
            # The least that bcrypt allows.
            "identity": "password_hash_rounds = 4",
            **dict.fromkeys(("credential", "fernet_receipts", "fernet_tokens"), f"key_repository = {keys}"),
        }
        self._config = self._folder / "keystone.conf"
        self._config.write_text("".join(f"[{section}]\n{line}\n" for section, line in settings.items()))

    def manage(self, command: str, *flags: str) -> None:
        self._host.order(command, {"config": str(self._config), "manage": [command, *flags]}).close()

    def bootstrap(self, password: str, region: str, url: str, public_url: str) -> None:
        options = {
            "password": password,
            "region-id": region,
            "admin-url": url,
            "internal-url": url,
            "public-url": public_url,
        }
        self.manage("bootstrap", *(f"--bootstrap-{name}={value}" for name, value in options.items()))

    def start(self) -> None:
        order = {"config": str(self._config), "serve": str(self._folder / "socket")}
        self._lifeline = self._host.order("start", order)

    def stop(self) -> None:
        if self._lifeline:
            self._lifeline.close()

    def send(self, method: str, path: str, headers: Mapping[str, str], body: bytes = b"") -> Reply:
        with closing(http.client.HTTPConnection("keystone")) as connection:
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.connect(str(self._folder / "socket"))
            connection.sock.settimeout(_TIMEOUT)
            connection.request(method, path, body or None, dict(headers))
            response = connection.getresponse()
            return Reply(response.status, dict(response.getheaders()), response.read())

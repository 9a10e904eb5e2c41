"""A real OpenBao, or Vault in its place: empty, in memory and on loopback."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import hvac
import requests

from .api import wait_for
from .errors import SandboxError
from .pki import Authority
from .processes import Processes
from .programs import VAULT, ensure_programs
from .servers import free_port

_BOOT_TIMEOUT = 120


def default_program() -> Path:
    """`bao` from the folder that SMALT_REAL names, and without that variable conda-forge's `vault`."""
    if folder := os.environ.get("SMALT_REAL"):
        return Path(folder).resolve() / "bao"
    return ensure_programs(VAULT) / "vault"


class BaoServer:
    """Initialised and unsealed for one `with` block. It speaks only TLS, and demands a client certificate.

    `authority` signs its certificate and its clients'; `other_client_authorities` are more of the latter, as PEM.
    `name` tells apart two servers of one sandbox.
    """

    def __init__(
        self,
        processes: Processes,
        authority: Authority,
        program: Path | None = None,
        *,
        name: str = "openbao",
        other_client_authorities: Sequence[str] = (),
    ) -> None:
        self.program = program or default_program()
        self._processes = processes
        self._authority = authority
        self._name = name
        self._client_authorities = [authority.certificate, *other_client_authorities]
        self._folder = processes.folder / name
        self.port = 0

    def __enter__(self) -> Self:
        if not os.access(self.program, os.X_OK):
            raise SandboxError(f"{self.program} is missing, or is no program")
        self._folder.mkdir(exist_ok=True)
        self.ca_file = self._file("ca.crt", self._authority.certificate)
        self.client_certificate, self.client_key = self._authority.issue("administrator").write(self._folder, "client")
        self._start()
        keys = self.client("").sys.initialize(secret_shares=1, secret_threshold=1)
        self.root_token: str = keys["root_token"]
        self._unseal_key: str = keys["keys"][0]
        self.unseal()
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.kill(self._name)

    @property
    def address(self) -> str:
        return f"https://127.0.0.1:{self.port}"

    @property
    def environment(self) -> dict[str, str]:
        """An administrator's login, in the variables that `bao` reads."""
        return {
            "BAO_ADDR": self.address,
            "BAO_TOKEN": self.root_token,
            "BAO_CACERT": str(self.ca_file),
            "BAO_CLIENT_CERT": str(self.client_certificate),
            "BAO_CLIENT_KEY": str(self.client_key),
        }

    def client(self, token: str | None = None) -> hvac.Client:
        """A client with `token`, by default the root token."""
        certificate = (str(self.client_certificate), str(self.client_key))
        session = requests.Session()
        # No proxy or CA bundle from the environment.
        session.trust_env = False
        session.verify, session.cert = str(self.ca_file), certificate
        token = self.root_token if token is None else token
        return hvac.Client(self.address, token, cert=certificate, verify=str(self.ca_file), session=session)

    def seal(self) -> None:
        self.client().sys.seal()

    def unseal(self) -> None:
        client = self.client()
        client.sys.submit_unseal_key(self._unseal_key)
        wait_for(lambda: client.adapter.get("/v1/sys/health", raise_exception=False), f"{self._name} to be unsealed")

    @contextmanager
    def sealed(self) -> Iterator[None]:
        self.seal()
        try:
            yield
        finally:
            self.unseal()

    def _start(self) -> None:
        # Another program can take the port between our look and the server's bind.
        for attempts_left in (2, 1, 0):
            self.port = free_port()
            settings = self._file("server.json", json.dumps(self._settings()))
            environment = {"HOME": str(self._folder)}
            self._processes.start(
                self.program, {"config": settings}, "server", name=self._name, environment=environment
            )
            try:
                wait_for(self._answers, self._name, _BOOT_TIMEOUT)
                return
            except SandboxError as error:
                if not attempts_left or "address already in use" not in str(error):
                    raise

    def _answers(self) -> bool:
        self._processes.check()
        with suppress(requests.ConnectionError):
            return bool(self.client("").sys.read_seal_status())
        return False

    def _settings(self) -> dict[str, object]:
        serving = self._authority.issue(self._name, hosts=["127.0.0.1", "localhost"])
        certificate, key = serving.write(self._folder, "serving")
        listener = {
            "address": f"127.0.0.1:{self.port}",
            "tls_cert_file": str(certificate),
            "tls_key_file": str(key),
            "tls_require_and_verify_client_cert": True,
            "tls_client_ca_file": str(self._file("clients.crt", "".join(self._client_authorities))),
        }
        return {
            "storage": {"inmem": {}},
            "listener": [{"tcp": listener}],
            "api_addr": self.address,
            # Or it would also listen on the next port.
            "disable_clustering": True,
            "disable_mlock": True,
            "log_level": "warn",
        }

    def _file(self, name: str, text: str) -> Path:
        (self._folder / name).write_text(text)
        return self._folder / name

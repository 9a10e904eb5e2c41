"""Running a kubeconfig's credential plugin once, as client-go does.

The client library's own runner only logs a failure, and knows neither `interactiveMode` nor `installHint`.
"""

import json
import os
import shutil
import subprocess
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

from .errors import BadKubeconfig

# Long enough for a person to find a phone or finish in a browser.
_TIMEOUT = 600
_QUOTED_BYTES = 400
# Ansible forks from another thread. A worker forked during a start would hold the plugin's pipes open for good.
_starting = threading.Lock()
os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_starting.release)


@dataclass(frozen=True, repr=False)
class Plugin:
    command: list[str]
    environment: dict[str, str]
    api_version: str
    interactive_mode: str
    install_hint: str
    # What `provideClusterInfo` hands over.
    cluster: dict[str, Any] | None

    def fault(self, what: str) -> BadKubeconfig:
        return BadKubeconfig(f"the credential plugin {self.command[0]} {what}")


@dataclass(frozen=True, repr=False)
class Login:
    token: str
    certificate: str
    key: str
    # Seconds since the epoch. None lasts until the server rejects it.
    expires: float | None
    serial: str = field(default_factory=lambda: uuid.uuid4().hex)


def run_plugin(plugin: Plugin) -> Login:
    interactive = plugin.interactive_mode != "Never" and os.isatty(0)
    if plugin.interactive_mode == "Always" and not interactive:
        raise plugin.fault("has interactiveMode Always, but standard input is not a terminal")
    spec = {"interactive": interactive} | ({"cluster": plugin.cluster} if plugin.cluster else {})
    request = {"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": spec}
    environment = {**os.environ, **plugin.environment, "KUBERNETES_EXEC_INFO": json.dumps(request)}
    return _login_in(plugin, _output_of(plugin, environment, interactive))


def _output_of(plugin: Plugin, environment: dict[str, str], interactive: bool) -> bytes:
    try:
        with _starting:
            process = subprocess.Popen(
                plugin.command,
                # kubectl looks on its own PATH, not on one that the plugin is given.
                executable=shutil.which(plugin.command[0]),
                env=environment,
                # By number, since Ansible keeps its own streams from being inherited.
                stdin=0 if interactive else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=2 if os.isatty(2) else subprocess.PIPE,
            )
    except FileNotFoundError:
        raise plugin.fault(f"was not found\n{plugin.install_hint}".strip()) from None
    except OSError as error:
        raise plugin.fault(f"cannot be started: {error.strerror}") from None
    # Not left to `communicate`: an address to open must be shown at once, and a daemon may keep the pipe open.
    errors, process.stderr, said = process.stderr, None, bytearray()
    copying = threading.Thread(target=_pass_on, args=(errors, said), daemon=True)
    copying.start()
    with process:
        try:
            output = process.communicate(timeout=_TIMEOUT)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            raise plugin.fault(f"did not finish in {_TIMEOUT}s") from None
    if process.returncode:
        copying.join(1)
        words = " ".join(said.decode(errors="replace").split())
        raise plugin.fault(f"failed with exit code {process.returncode}" + (words and f": {words}"))
    return output


def _pass_on(errors: IO[bytes] | None, said: bytearray) -> None:
    if errors:
        with errors:
            while chunk := os.read(errors.fileno(), 4096):
                said[:] = (said + chunk)[-_QUOTED_BYTES:]
                with suppress(OSError):
                    os.write(2, chunk)


def _login_in(plugin: Plugin, output: bytes) -> Login:
    """The output is never quoted, since it may hold a credential however broken it is."""
    try:
        answer = json.loads(output)
        version, status = answer.get("apiVersion") or plugin.api_version, answer.get("status") or {}
        token, certificate, key = (
            (status.get(name) or "").strip() for name in ("token", "clientCertificateData", "clientKeyData")
        )
        stamp = status.get("expirationTimestamp")
        expires = datetime.fromisoformat(stamp).timestamp() if stamp else None
    except (AttributeError, TypeError, ValueError):
        raise plugin.fault("did not print an ExecCredential") from None
    if version != plugin.api_version:
        raise plugin.fault(f"did not answer in {plugin.api_version}, the apiVersion that the kubeconfig names")
    if bool(certificate) != bool(key):
        raise plugin.fault("gave a certificate or a key, but not both")
    if not (token or certificate):
        raise plugin.fault("gave no credentials")
    # With clocks that disagree a login can look expired on arrival, and every request would ask for another.
    return Login(token, certificate, key, expires if expires and expires > time.time() else None)

"""Start etcd, the API server and the controller manager."""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import urllib3

from . import audit
from .api import Api, wait_for
from .egress import Egress
from .errors import SandboxError, WaitTimeout
from .kubeconfig import write_kubeconfig
from .pki import Authority, KeyPair
from .processes import Processes
from .servers import free_port

ADMIN_GROUP = "system:masters"

_CONTROLLERS = (
    "clusterrole-aggregation",
    "cronjob",
    "daemonset",
    "deployment",
    "endpoint",
    "endpointslice",
    "garbagecollector",
    "job",
    "namespace",
    "replicaset",
    "serviceaccount",
    "serviceaccount-token",
    "ttl-after-finished",
)
_BOOT_TIMEOUT = 180
# They log in with a token, since the API server verifies a certificate again for each request.
_BUSY_USERS = ("admin", "smalt", audit.CONTROLLER_MANAGER, audit.STAND_INS)


class Cluster:
    def __init__(self, programs: Path, processes: Processes) -> None:
        self._programs = programs
        self._processes = processes
        self._folder = processes.folder
        self.authority = Authority(quick_to_verify=True)
        self._tokens = {user: secrets.token_hex(24) for user in _BUSY_USERS}
        # Tokens must outlast a restart of the API server.
        self._token_signer = self.authority.issue("service-accounts")
        self.audit_log = self._folder / "audit.jsonl"
        self.port = 0

    @property
    def server(self) -> str:
        return f"https://127.0.0.1:{self.port}"

    def admin_credential(self, user: str) -> KeyPair | str:
        return self._tokens.get(user) or self.authority.issue(user, groups=[ADMIN_GROUP])

    def admin_kubeconfig(self, user: str) -> Path:
        path = self._folder / f"{user}.kubeconfig"
        return write_kubeconfig(path, self.server, self.authority.certificate, self.admin_credential(user))

    def start_api_server(self, egress: Egress) -> None:
        self._start_etcd()
        # Another program can take the port between our look and the API server's bind.
        for attempts_left in (2, 1, 0):
            self.port = free_port()
            self._processes.start(self._programs / "kube-apiserver", self._api_server_flags(egress))
            try:
                return self._wait_for_api_server()
            except SandboxError as error:
                if not attempts_left or "address already in use" not in str(error):
                    raise
        return None

    @contextmanager
    def api_server_down(self, egress: Egress) -> Iterator[None]:
        self._processes.kill("kube-apiserver")
        try:
            yield
        finally:
            self._processes.start(self._programs / "kube-apiserver", self._api_server_flags(egress))
            self._wait_for_api_server()

    def start_controller_manager(self) -> None:
        flags: dict[str, object] = {
            "kubeconfig": self.admin_kubeconfig(audit.CONTROLLER_MANAGER),
            "controllers": ",".join(_CONTROLLERS),
            "service-account-private-key-file": self._folder / "service-accounts.key",
            "leader-elect": "false",
            "secure-port": 0,
            "kube-api-qps": 1000,
            "kube-api-burst": 2000,
        }
        self._processes.start(self._programs / "kube-controller-manager", flags)

    def wait(self, predicate: Callable[[], object], what: str) -> None:
        """Wait for a step of the boot, and give up at once when a program ends."""

        def done() -> object:
            self._processes.check()
            with suppress(urllib3.exceptions.HTTPError):
                return predicate()
            return None

        try:
            wait_for(done, what, _BOOT_TIMEOUT)
        except WaitTimeout:
            raise SandboxError(f"The sandbox waited {_BOOT_TIMEOUT} s for {what}") from None

    def _start_etcd(self) -> None:
        # Sockets in the private folder: etcd takes no port and answers no other user. It names them host:port.
        flags: dict[str, object] = {
            "data-dir": "etcd-data",
            "listen-client-urls": "unix://etcd:0",
            "advertise-client-urls": "unix://etcd:0",
            "listen-peer-urls": "unix://etcd-peer:0",
            "initial-advertise-peer-urls": "unix://etcd-peer:0",
            "initial-cluster": "default=unix://etcd-peer:0",
            "unsafe-no-fsync": "true",
            "enable-grpc-gateway": "false",
            # In milliseconds. A single member has nobody to tell, and each tick costs CPU.
            "heartbeat-interval": 500,
            "election-timeout": 2500,
            "log-level": "warn",
        }
        self._processes.start(self._programs / "etcd", flags)
        self.wait((self._folder / "etcd:0").exists, "etcd")

    def _api_server_flags(self, egress: Egress) -> dict[str, object]:
        serving = self.authority.issue("kube-apiserver", hosts=["127.0.0.1", "localhost", "kubernetes.default.svc"])
        certificate, key = serving.write(self._folder, "serving")
        _, token_key = self._token_signer.write(self._folder, "service-accounts")
        tokens = "".join(f"{token},{user},,{ADMIN_GROUP}\n" for user, token in self._tokens.items())
        return {
            "etcd-servers": f"unix://{self._folder}/etcd:0",
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": self.port,
            "endpoint-reconciler-type": "none",
            "tls-cert-file": certificate,
            "tls-private-key-file": key,
            "client-ca-file": self._file("ca.crt", self.authority.certificate),
            "token-auth-file": self._file("tokens.csv", tokens),
            "authorization-mode": "RBAC",
            "service-account-issuer": "https://kubernetes.default.svc",
            "service-account-key-file": token_key,
            "service-account-signing-key-file": token_key,
            "service-cluster-ip-range": "10.96.0.0/16",
            "allow-privileged": "true",
            # No controller here would lift the not-ready taint from a new Node.
            "disable-admission-plugins": "TaintNodesByCondition",
            "enable-priority-and-fairness": "false",
            "profiling": "false",
            # These only feed metrics, and keep an idle cluster busy.
            "etcd-count-metric-poll-period": 0,
            "etcd-db-metric-poll-interval": 0,
            "egress-selector-config-file": self._file("egress.json", json.dumps(egress.configuration())),
            "audit-policy-file": self._file("audit-policy.json", json.dumps(audit.POLICY)),
            "audit-log-path": self.audit_log,
            "audit-log-mode": "blocking",
            # In megabytes. Marks are offsets, so the log must never rotate.
            "audit-log-maxsize": 1_000_000,
        }

    def _wait_for_api_server(self) -> None:
        api = Api(self.admin_kubeconfig("boot"))
        try:
            self.wait(lambda: api.send("GET", "/readyz", timeout=10).status == 200, "the API server")
        finally:
            api.close()

    def _file(self, name: str, text: str) -> Path:
        (self._folder / name).write_text(text)
        return self._folder / name

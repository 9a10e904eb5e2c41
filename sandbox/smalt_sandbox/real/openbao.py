"""A real OpenBao that finds itself in a pod of the sandbox, and a look into it like that into the one in memory."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import hvac.exceptions

from ..api import Api, manifest
from ..bao_server import BaoServer
from ..errors import SandboxError
from ..pki import Authority
from ..processes import Processes
from ..stand_ins.vault import Vault, scope_of
from ..users import Users
from .network import Hosts

NAMESPACE = "shared-services"
HOST = f"openbao.{NAMESPACE}.svc"
_KV = "kv-v2"
_ROLES = "auth/kubernetes/management/role"
_DENIED = "sandbox-denied"
_MOUNT_AND_RUN = (
    'mount --bind "$0/hosts" /etc/hosts; mount --bind "$0/nsswitch.conf" /etc/nsswitch.conf;'
    ' mount --bind "$0/run" /var/run; exec "$@"'
)


class Pod(Processes):
    """Starts a program in a mount namespace that has a service account's files, and a hosts file in place of DNS."""

    def __init__(self, processes: Processes, environment: Mapping[str, str]) -> None:
        self.folder, self._keeper = processes.folder, processes._keeper
        self._environment = {"PATH": "/usr/bin:/bin", **environment}
        self._files = self.folder / "openbao-pod"
        self._account = self._files / "run/secrets/kubernetes.io/serviceaccount"
        self._account.mkdir(parents=True)
        (self._files / "nsswitch.conf").write_text("passwd: files\nhosts: files\n")
        self.hosts = Hosts(self._files / "hosts")

    def mount_account(self, api: Api, users: Users, cluster_ca: str) -> None:
        """As OpenBao's chart does: its account may review tokens."""
        rbac = "rbac.authorization.k8s.io"
        role = {"apiGroup": rbac, "kind": "ClusterRole", "name": "system:auth-delegator"}
        subject = {"kind": "ServiceAccount", "namespace": NAMESPACE, "name": "openbao"}
        api.apply(manifest("Namespace", "", NAMESPACE))
        api.apply(manifest("ClusterRoleBinding", "", "openbao-server-binding", roleRef=role, subjects=[subject]))
        (self._account / "token").write_text(users.token(NAMESPACE, "openbao"))
        (self._account / "ca.crt").write_text(cluster_ca)

    def _order(self, name: str, command: list[str], environment: dict[str, str]) -> None:
        if command:
            if not (unshare := shutil.which("unshare")):
                raise SandboxError("OpenBao is started with `unshare`, from util-linux, which is not on the PATH")
            command = [unshare, "--map-root-user", "--mount", "sh", "-ec", _MOUNT_AND_RUN, str(self._files), *command]
        super()._order(name, command, environment | self._environment)


class ClusterBao(BaoServer):
    """Its certificate also has the name of its Service."""

    def __init__(self, pod: Pod, issuer: Authority, program: Path) -> None:
        super().__init__(pod, issuer, program)

    def _settings(self) -> dict[str, object]:
        settings = super()._settings()
        self._authority.issue("openbao", hosts=["127.0.0.1", HOST]).write(self._folder, "serving")
        return settings


class RealVault(Vault):
    """With the root token. Until `smalt bootstrap` has mounted the store, it has no paths and takes none."""

    def __init__(self, server: BaoServer) -> None:
        self.listeners = []
        self._client = server.client()
        self._denied = []

    def read(self, path: str) -> dict[str, str] | None:
        found = self._client.read(f"{_KV}/data/{path}")
        return dict(found["data"]["data"]) if isinstance(found, dict) else None

    def write(self, path: str, data: Mapping[str, str]) -> None:
        self._client.write_data(f"{_KV}/data/{path}", data={"data": dict(data)})

    def delete(self, path: str) -> None:
        with suppress(hvac.exceptions.InvalidPath):
            self._client.delete(f"{_KV}/metadata/{path}")

    def paths(self, namespace: str = "") -> list[str]:
        return [path for path in sorted(self._below(f"{_KV}/metadata/")) if re.match(scope_of(namespace), path)]

    @contextmanager
    def denying(self, prefix: str) -> Iterator[None]:
        """Through a policy that every role of the Kubernetes auth has meanwhile."""
        self._deny([*self._denied, prefix])
        try:
            yield
        finally:
            self._deny([other for other in self._denied if other != prefix])

    def _deny(self, prefixes: list[str]) -> None:
        self._denied = prefixes
        starts = [mount + prefix for prefix in prefixes for mount in ("", f"{_KV}/data/", f"{_KV}/metadata/")]
        # A grant of the exact path would outrank a denial by pattern.
        paths = [start + end for start in starts for end in ("", "*")]
        if paths:
            rules = {"path": {path: {"capabilities": ["deny"]} for path in paths}}
            self._client.sys.create_or_update_policy(_DENIED, rules)
        for role in self._below(f"{_ROLES}/"):
            stored = self._client.adapter.get(f"/v1/{_ROLES}/{role}")["data"]["token_policies"]
            policies = [policy for policy in stored if policy != _DENIED] + ([_DENIED] if paths else [])
            self._client.write_data(f"{_ROLES}/{role}", data={"token_policies": policies})

    def _below(self, folder: str) -> list[str]:
        found = self._client.list(folder)
        keys = found["data"]["keys"] if isinstance(found, dict) else []
        return [key + rest for key in keys for rest in (self._below(folder + key) if key.endswith("/") else [""])]

"""The sandbox with the real programs in place of their stand-ins."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests

from .. import seeds
from ..api import Api, manifest
from ..crds import read_crds
from ..errors import SandboxError
from ..examples import EXAMPLES, read_example
from ..sandbox import Sandbox
from ..stand_ins.neighbours import Neighbours
from . import openbao
from .keystones import RealKeystones
from .neighbours import RealNeighbours
from .network import ServiceProxy
from .programs import ensure_real_programs

# Nothing listens: "0" turns each of these servers off.
_CONTROLLERS: dict[str, dict[str, object]] = {
    "orc": {"health-probe-bind-address": "0", "metrics-bind-address": "0", "zap-log-level": "info"},
    "external-secrets": {"live-addr": "0", "metrics-addr": "0"},
}


class RealSandbox(Sandbox):
    """Its OpenBao, `openbao`, is empty. The programs' logs are in `folder`."""

    stand_ins: RealNeighbours

    def __init__(self, real_schemas: Path | None = None) -> None:
        super().__init__(real_schemas)
        self.real_programs = ensure_real_programs()

    def smalt(self, *arguments: str | Path, timeout: float = 900) -> str:
        """Run the command as a person who administers the cluster and OpenBao, and return what it printed."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("BAO_", "VAULT_"))}
        logins = {"KUBECONFIG": str(self.users.kubeconfig("workstation")), **self.openbao.environment}
        result = subprocess.run(
            [Path(sys.executable).with_name("smalt"), *arguments],
            env=inherited | logins,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        if result.returncode:
            raise SandboxError(f"smalt {arguments[0]} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
        return result.stdout

    def apply_examples(self, *files: str) -> None:
        """As `kubectl apply` would, after creating their namespaces."""
        for obj in (obj for file in files for obj in read_manifests(EXAMPLES / file)):
            if namespace := obj["metadata"].get("namespace"):
                self.api.apply(manifest("Namespace", "", namespace))
            self.api.apply(obj)

    def seed_control_plane(self, namespace: str, name: str, *, keystone_namespace: str = "", ovn: str = "") -> str:
        """Through `smalt bootstrap`, for a plane that has only Keystone."""
        plane = read_example("controlplane-minimal.yaml")
        plane["metadata"] = {"namespace": namespace, "name": name}
        if keystone_namespace:
            plane["spec"]["services"]["keystone"] = {"namespace": {"name": keystone_namespace}}
        file = self.folder / f"{namespace}-{name}.yaml"
        file.write_text(yaml.safe_dump(plane))
        self.apply_examples("openbao-issuer.yaml", "openbao-store.yaml")
        self.smalt("bootstrap", "-f", file)
        seeds.seed_services(self.api, namespace, ovn)
        stored = self.stand_ins.vault.read(f"bootstrap/{keystone_namespace or namespace}/{name}-keystone/admin")
        return (stored or {})["password"]

    def purge_namespace(self, name: str) -> None:
        super().purge_namespace(name)
        self.processes.check()

    def _read_crds(self) -> dict[str, Manifest]:
        supplied = read_crds(self.real_programs.supplied / "crds")
        return super()._read_crds() | {crd["metadata"]["name"]: crd for crd in supplied}

    def _start_neighbours(self, api: Api) -> Neighbours:
        programs = self.real_programs
        keystones = RealKeystones(programs, self.processes)
        self._cleanup.callback(keystones.close)
        self.proxy = ServiceProxy(keystones.answer_for)
        self._cleanup.callback(self.proxy.stop)
        pod = openbao.Pod(self.processes, self.proxy.environment)
        pod.mount_account(self.api, self.users, self.authority.certificate)
        neighbours = RealNeighbours(api, self.egress, programs, self.processes, keystones, pod.hosts)
        self._cleanup.callback(neighbours.close)

        # As its chart does.
        self.api.apply(manifest("Namespace", "", "external-secrets"))
        self.api.apply(manifest("ServiceAccount", "external-secrets", "external-secrets"))
        for name, flags in _CONTROLLERS.items():
            login = {"KUBECONFIG": str(self.users.kubeconfig(name)), "HOME": str(self.folder)}
            self.processes.start(programs.supplied / name, flags, environment=login | self.proxy.environment)
        # It ends with the sandbox's other programs.
        self.openbao = openbao.ClusterBao(pod, neighbours.authority, programs.supplied / "bao").__enter__()
        neighbours.vault = openbao.RealVault(self.openbao)
        self.proxy.tunnels[f"{openbao.HOST}:8200"] = self.openbao.port
        self.proxy.tunnels["kubernetes.default.svc:443"] = urlsplit(self.server).port or 0
        for name in _CONTROLLERS:
            self._wait_for_workers(name)
        return neighbours

    def _wait_for_workers(self, name: str) -> None:
        def started() -> bool:
            log = (self.folder / f"{name}.log").read_text(errors="replace")
            return 0 < log.count("Starting Controller") == log.count("Starting workers")

        self._cluster.wait(started, f"the controllers of {name}")

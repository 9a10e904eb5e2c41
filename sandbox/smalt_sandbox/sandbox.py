"""The sandbox as its users see it."""

import secrets
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from . import seeds
from .api import MERGE_PATCH, Api, manifest, resource, wait_for
from .audit import STAND_INS, Audit
from .cluster import Cluster
from .crds import crds
from .egress import Egress
from .errors import SandboxError
from .faults import FaultProxy
from .namespaces import purge_namespace
from .processes import Processes
from .programs import ensure_programs
from .stand_ins.neighbours import Neighbours
from .users import Users

_CRD = "CustomResourceDefinition"
# From the range kept for documentation, since an EndpointSlice may not name loopback. Nothing dials it.
API_SERVER_ENDPOINT = "192.0.2.1"


class Sandbox:
    """A cluster that lives for one `with` block.

    `real_schemas` is a folder of CRDs that replace the open ones of the neighbours.
    """

    def __init__(self, real_schemas: Path | None = None, *, smalt_crds: bool = True) -> None:
        self._real_schemas = real_schemas
        self._smalt_crds = smalt_crds
        self._cleanup = ExitStack()
        self._namespace_marks: dict[str, int] = {}

    def __enter__(self) -> Self:
        try:
            self._start()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _start(self) -> None:
        self.programs = ensure_programs()
        self.processes = processes = Processes()
        self._cleanup.callback(processes.stop)
        self.folder = processes.folder
        self.egress = Egress(self.folder / "egress.sock")
        self._cleanup.callback(self.egress.stop)

        self._cluster = cluster = Cluster(self.programs, processes)
        with ThreadPoolExecutor(1) as meanwhile:
            reading = meanwhile.submit(self._read_crds)
            cluster.start_api_server(self.egress)
            self._crds = reading.result()
        self.server = cluster.server
        self.authority = cluster.authority
        self.kubeconfig = cluster.admin_kubeconfig("admin")
        self.api = self.api_for(self.kubeconfig)
        self.audit = Audit(cluster.audit_log)
        self.users = Users(cluster, self.api, self.folder)

        # The garbage collector looks for new kinds only every 30 s, so they all come before it.
        self._install_crds(list(self._crds))
        cluster.start_controller_manager()
        self._publish_api_server()
        self.stand_ins = self._start_neighbours(self.api_for(cluster.admin_kubeconfig(STAND_INS)))
        self._wait_for_controllers(cluster)

    def _read_crds(self) -> dict[str, Manifest]:
        return crds(self._real_schemas, smalt=self._smalt_crds)

    def _start_neighbours(self, api: Api) -> Neighbours:
        neighbours = Neighbours(api, self.egress)
        self._cleanup.callback(neighbours.close)
        return neighbours

    def api_for(self, kubeconfig: Path) -> Api:
        """A client for another user."""
        api = Api(kubeconfig)
        self._cleanup.callback(api.close)
        return api

    def kubectl(
        self, *arguments: str | Path, stdin: str = "", check: bool = True, kubeconfig: Path | None = None
    ) -> subprocess.CompletedProcess[str]:
        command = [
            self.programs / "kubectl",
            f"--kubeconfig={kubeconfig or self.kubeconfig}",
            f"--cache-dir={self.folder / 'kubectl-cache'}",
            *arguments,
        ]
        result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)
        if check and result.returncode:
            raise SandboxError(f"kubectl {' '.join(map(str, arguments))} failed: {result.stderr.strip()}")
        return result

    def create_namespace(self, name: str = "") -> str:
        name = name or f"test-{secrets.token_hex(4)}"
        self._namespace_marks[name] = self.audit.mark()
        self.api.create(manifest("Namespace", "", name))
        self.api.wait_for_object("ServiceAccount", name, "default")
        return name

    def purge_namespace(self, name: str) -> None:
        """Remove a namespace and all in it at once, finalizers or not."""
        with self.stand_ins.leaving(name):
            purge_namespace(self.api, self.audit, name, self._namespace_marks.pop(name, 0))

    @contextmanager
    def expected_namespace(self, name: str) -> Iterator[str]:
        """For a namespace that the code under test creates. It is purged afterwards, if it exists."""
        mark = self.audit.mark()
        try:
            yield name
        finally:
            self._namespace_marks[name] = mark
            self.purge_namespace(name)

    @contextmanager
    def namespace(self, name: str = "") -> Iterator[str]:
        name = self.create_namespace(name)
        try:
            yield name
        finally:
            self.purge_namespace(name)

    def seed_neutron(self, namespace: str) -> None:
        """Create all that examples/neutron.yaml refers to, and return once it is ready."""
        seeds.seed_neutron(self.api, namespace)

    def seed_control_plane(self, namespace: str, name: str, *, keystone_namespace: str = "", ovn: str = "") -> str:
        """Prepare what a managed ControlPlane expects, with an OVNCentral if named. Returns the admin password."""
        vault = self.stand_ins.vault
        return seeds.seed_control_plane(self.api, vault, namespace, name, keystone_namespace or namespace, ovn)

    @contextmanager
    def fault_proxy(self, kubeconfig: Path | None = None) -> Iterator[FaultProxy]:
        """A proxy that reaches the API server as the user of `kubeconfig`, by default `admin`."""
        with (
            closing(Api(kubeconfig or self.kubeconfig)) as upstream,
            tempfile.TemporaryDirectory(dir=self.folder) as folder,
        ):
            proxy = FaultProxy(upstream, Path(folder))
            try:
                yield proxy
            finally:
                proxy.stop()

    def api_server_down(self) -> AbstractContextManager[None]:
        """Kill the API server, and start it again at the same address when the block ends."""
        return self._cluster.api_server_down(self.egress)

    def remove_crd(self, kind: str) -> None:
        """Remove a kind's CRD, and its objects in every namespace."""
        known = resource(kind)
        if not self.api.get(_CRD, "", known.qualified_name):
            return
        objects = self.api.list(kind)
        self.api.delete(_CRD, "", known.qualified_name)
        for metadata in (obj["metadata"] for obj in objects if obj["metadata"].get("finalizers")):
            path = known.path(metadata.get("namespace", ""), metadata["name"])
            self.api.send("PATCH", path, {"metadata": {"finalizers": None}}, content_type=MERGE_PATCH)
        self.api.wait_until_gone(_CRD, "", known.qualified_name)
        wait_for(lambda: self.api.send("GET", known.path()).status == 404, f"{kind} to be unknown")

    def install_crd(self, kind: str) -> None:
        """Put back a CRD that `remove_crd` took."""
        self._install_crds([resource(kind).qualified_name])
        wait_for(lambda: self.api.send("GET", resource(kind).path()).status == 200, f"{kind} to be served")

    @contextmanager
    def without_crd(self, kind: str) -> Iterator[None]:
        self.remove_crd(kind)
        try:
            yield
        finally:
            self.install_crd(kind)

    def _install_crds(self, names: list[str]) -> None:
        for name in names:
            if not self.api.get(_CRD, "", name):
                self.api.create(self._crds[name])
        for name in names:
            self.api.wait_for_condition(_CRD, "", name, "Established", timeout=120)

    def _publish_api_server(self) -> None:
        self.api.create(
            manifest(
                "EndpointSlice",
                "default",
                "kubernetes",
                metadata={"labels": {"kubernetes.io/service-name": "kubernetes"}},
                addressType="IPv4",
                endpoints=[{"addresses": [API_SERVER_ENDPOINT], "conditions": {"ready": True}}],
                ports=[{"name": "https", "port": 6443, "protocol": "TCP"}],
            )
        )

    def _wait_for_controllers(self, cluster: Cluster) -> None:
        """The garbage collector is the last to start; an orphan shows when it has."""
        absent = {"apiVersion": "v1", "kind": "ConfigMap", "name": "absent", "uid": "absent"}
        self.api.create(manifest("ConfigMap", "default", "orphan", metadata={"ownerReferences": [absent]}))
        cluster.wait(lambda: not self.api.get("ConfigMap", "default", "orphan"), "the controller manager")

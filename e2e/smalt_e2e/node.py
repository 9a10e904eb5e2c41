"""A real single-node Kubernetes, as plain processes."""

import json
import subprocess
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import urllib3

from smalt_sandbox import Api, condition, wait_for
from smalt_sandbox.cluster import ADMIN_GROUP
from smalt_sandbox.kubeconfig import write_kubeconfig
from smalt_sandbox.pki import Authority
from smalt_sandbox.programs import HELM, KUBERNETES, Bundle, ensure_programs

from .host import CNI_PLUGINS, Failure, run
from .images import PAUSE
from .isolation import BRIDGE, NODE_ADDRESS, POD_NETWORK, POD_NETWORK_V6, SERVICE_NETWORK

COREDNS = Bundle(("coredns",), ("coredns",))
BUNDLES = (KUBERNETES, HELM, COREDNS)
# Far more than any wait takes on an idle machine.
PATIENCE = 900

_CONTAINERD = """\
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{pause}"
# Lowering the score needs CAP_SYS_RESOURCE, which root may lack.
restrict_oom_score_adj = true
disable_apparmor = true
cni = {{ bin_dir = "{plugins}", conf_dir = "{networks}" }}
"""
_COREFILE = """\
. {{
    bind {address}
    kubernetes cluster.local {{
        kubeconfig {kubeconfig} sandbox
    }}
}}
"""


class Kubectl:
    """The administrator's ways into a node that runs."""

    def __init__(self, state: Path) -> None:
        self.state = state
        self.kubeconfig = state / "admin.kubeconfig"
        self.api = Api(self.kubeconfig)

    def __call__(self, *arguments: object, stdin: str = "") -> str:
        options = (f"--kubeconfig={self.kubeconfig}", f"--cache-dir={self.state / 'kubectl'}")
        return run(ensure_programs() / "kubectl", *options, *arguments, stdin=stdin)

    def helm(self, *arguments: object, stdin: str = "") -> str:
        program = ensure_programs(HELM) / "helm"
        return run("env", f"HOME={self.state}", program, f"--kubeconfig={self.kubeconfig}", *arguments, stdin=stdin)


class Node:
    def __init__(self, state: Path) -> None:
        self._state = state
        self._daemons: dict[str, subprocess.Popen[bytes]] = {}
        self._authority = Authority("node")
        credential = self._authority.issue("admin", groups=[ADMIN_GROUP])
        self._client_files = credential.write(state, "admin")
        self._kubeconfig = write_kubeconfig(
            state / "admin.kubeconfig", f"https://{NODE_ADDRESS}:6443", self._authority.certificate, credential
        )
        self._ca = self._file("ca.crt", self._authority.certificate)
        self._token_key = self._authority.issue("service-accounts").write(state, "service-accounts")[1]
        self.kubectl = Kubectl(state)

    def start_containerd(self) -> None:
        bridge = {"type": "bridge", "bridge": BRIDGE, "isDefaultGateway": True, "hairpinMode": True}
        addresses = {"type": "host-local", "ranges": [[{"subnet": POD_NETWORK}], [{"subnet": POD_NETWORK_V6}]]}
        (self._state / "networks").mkdir()
        network = {"cniVersion": "0.4.0", "name": "pods", "plugins": [{**bridge, "ipam": addresses}]}
        networks = self._file("networks/pods.conflist", json.dumps(network)).parent
        settings = self._file(
            "containerd.toml", _CONTAINERD.format(pause=PAUSE, plugins=CNI_PLUGINS, networks=networks)
        )
        self._start(Path("containerd"), {"config": settings})
        self._wait(Path("/run/containerd/containerd.sock").exists, "containerd")

    def load_image(self, archive: Path) -> None:
        run("ctr", "--namespace=k8s.io", "images", "import", archive)

    def start_api_server(self) -> None:
        programs = ensure_programs()
        self._start(programs / "etcd", {"data-dir": "etcd", "unsafe-no-fsync": "true", "log-level": "warn"})
        serving = self._authority.issue("kube-apiserver", hosts=[NODE_ADDRESS, "10.96.0.1", "kubernetes.default.svc"])
        certificate, key = serving.write(self._state, "serving")
        flags = {
            "etcd-servers": "http://127.0.0.1:2379",
            "advertise-address": NODE_ADDRESS,
            "tls-cert-file": certificate,
            "tls-private-key-file": key,
            "client-ca-file": self._ca,
            "authorization-mode": "RBAC",
            "allow-privileged": "true",
            "enable-admission-plugins": "OwnerReferencesPermissionEnforcement",
            "service-account-issuer": "https://kubernetes.default.svc",
            "service-account-key-file": self._token_key,
            "service-account-signing-key-file": self._token_key,
            "service-cluster-ip-range": SERVICE_NETWORK,
            "kubelet-preferred-address-types": "InternalIP",
            "kubelet-client-certificate": self._client_files[0],
            "kubelet-client-key": self._client_files[1],
        }
        self._start(programs / "kube-apiserver", flags)
        self._wait(lambda: self.kubectl.api.send("GET", "/readyz", timeout=10).status == 200, "the API server")

    def start_the_rest(self) -> None:
        programs, access = ensure_programs(), {"kubeconfig": self._kubeconfig}
        alone = {**access, "leader-elect": "false", "secure-port": 0}
        accounts = {"root-ca-file": self._ca, "service-account-private-key-file": self._token_key}
        # A busy machine must not make its only node look lost.
        patient = {"node-monitor-grace-period": "10m", "flex-volume-plugin-dir": self._state / "volume-plugins"}
        self._start(programs / "kube-controller-manager", {**alone, **accounts, **patient})
        self._start(programs / "kube-scheduler", alone)
        self._start(programs / "kubelet", {**access, "config": self._kubelet_settings(), "node-ip": NODE_ADDRESS})
        # The size of the conntrack table is machine-wide.
        proxy = {"cluster-cidr": POD_NETWORK, "conntrack-max-per-core": 0, "oom-score-adj": 0}
        self._start(programs / "kube-proxy", {**access, **proxy})
        corefile = self._file("Corefile", _COREFILE.format(address=NODE_ADDRESS, kubeconfig=self._kubeconfig))
        self._start(ensure_programs(COREDNS) / "coredns", {"conf": corefile})
        self._wait(
            lambda: condition(self.kubectl.api.get("Node", "", "node"), "Ready").get("status") == "True", "Ready"
        )

    def _kubelet_settings(self) -> Path:
        settings = {
            "apiVersion": "kubelet.config.k8s.io/v1beta1",
            "kind": "KubeletConfiguration",
            "authentication": {"x509": {"clientCAFile": str(self._ca)}},
            "cgroupDriver": "cgroupfs",
            "clusterDNS": [NODE_ADDRESS],
            "clusterDomain": "cluster.local",
            "failCgroupV1": False,
            "failSwapOn": False,
            "maxOpenFiles": 20_000,
            "oomScoreAdj": 0,
            "resolvConf": "",
            "volumePluginDir": str(self._state / "volume-plugins"),
            # An image that was collected could not be pulled again.
            "imageGCHighThresholdPercent": 100,
            "evictionHard": {"memory.available": "100Mi", "nodefs.available": "100Mi"},
        }
        return self._file("kubelet.json", json.dumps(settings))

    def _start(self, program: Path, flags: Mapping[str, object]) -> None:
        command = [str(program), *(f"--{flag}={value}" for flag, value in flags.items())]
        with (self._state / f"{program.name}.log").open("wb") as log:
            self._daemons[program.name] = subprocess.Popen(
                command,
                cwd=self._state,
                env={"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def _wait(self, predicate: Callable[[], object], what: str) -> None:
        def done() -> object:
            for name, daemon in self._daemons.items():
                if daemon.poll() is not None:
                    raise Failure(f"{name} ended:\n{(self._state / f'{name}.log').read_text()[-2000:]}")
            with suppress(urllib3.exceptions.HTTPError):
                return predicate()
            return None

        wait_for(done, f"the node: {what}", PATIENCE)

    def _file(self, name: str, text: str) -> Path:
        (self._state / name).write_text(text)
        return self._state / name

"""The life of one metadata agent, seen from its node. Nothing here sends a request to a proxy."""

import json
import os
import signal
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from smalt_sandbox import condition, manifest
from smalt_sandbox.stand_ins.base import dig

from .checks import inventory, is_serving, require, require_no_restart, wait, wait_for_inventory
from .host import ROOT, Failure, run, say
from .isolation import NODE_ADDRESS
from .node import PATIENCE, Kubectl
from .services import COMPUTE_NAMESPACE, NEUTRON_URL, Services, call

_AGENT = ("NeutronMetadataAgent", COMPUTE_NAMESPACE, "compute")
_SWITCH_SOCKET = Path("/run/openvswitch/db.sock")
_SERVICE_USER = 42424
_PROXY_ADDRESS = "169.254.169.254"


class Agent:
    def __init__(self, kubectl: Kubectl) -> None:
        self._kubectl, self._api, self._services = kubectl, kubectl.api, Services(kubectl)
        self._before: set[str] = set()
        self.network = self.port = ""

    def create(self) -> None:
        self._before = inventory(self._kubectl, COMPUTE_NAMESPACE) | {"pod/chassis", "configmap/chassis"}
        self._api.create(yaml.safe_load((ROOT / "e2e/agent.yaml").read_text()))
        wait(lambda: "Waiting for a system-id" in self._log("wait-for-chassis"), "the pod to wait for its chassis")
        require(not self._is_ready(), "The agent is Ready without a chassis")
        self._start_chassis()
        self._settle()
        say("The agent has waited for its chassis and is Ready, and `openstack network agent list` shows it alive")

    def bind_port(self) -> None:
        """As Nova does: it names the host to Neutron, and plugs an interface with the port's ID into the bridge."""
        self.network = self._create("network", name="green")
        self._create("subnet", network_id=self.network, ip_version=4, cidr="192.0.2.0/24")
        self.port = self._create("port", network_id=self.network, **{"binding:host_id": "node"})
        require(not self._has_namespace(), "The network has a namespace before any port is bound")
        self._vsctl("add-port", "br-int", "vm", "--", "set", "Interface", "vm", f"external_ids:iface-id={self.port}")
        wait(lambda: self._get(f"ports/{self.port}")["port"]["status"] == "ACTIVE", "the port to be ACTIVE")
        self._wait_for_proxy()
        say("A bound port is ACTIVE, and the agent has set up its network's namespace, interface and haproxy")

    def fail_to_start(self) -> None:
        """The agent dies, and starts again while Open vSwitch is away."""
        hidden = _SWITCH_SOCKET.rename(_SWITCH_SOCKET.with_suffix(".away"))
        (agent,) = (pid for pid, _, command in _processes() if command.startswith("neutron-ovn-metadata-agent"))
        os.kill(agent, signal.SIGKILL)

        def exited() -> bool:
            (status,) = self._pod()["status"]["containerStatuses"]
            require(not (status["restartCount"] and status["ready"]), "The agent is ready without Open vSwitch")
            return any(dig(status, f"{state}.terminated.exitCode") == 1 for state in ("state", "lastState"))

        wait(exited, "the agent to exit on its failed start")
        hidden.rename(_SWITCH_SOCKET)
        wait(self._is_ready, "the agent to recover")
        self._wait_for_proxy()
        say("An agent whose start failed has exited, and has come back with its proxy")

    def upgrade(self, release: str) -> None:
        """With the optional blocks that change how the process starts."""
        # The step that docs/upgrades.md asks for. Without it the new agent starts no proxy for the network.
        owned = ("--device-owner=network:distributed", "--format=value", "--column=ID")
        for port in self._services.openstack("port", "list", *owned).split():
            self._services.openstack("port", "set", "--description=metadata", port)
        old, messaging = self._pod(), {"secretRef": {"name": "neutron-messaging"}}
        spec = {"openStackRelease": release, "image": {"tag": release}, "logging": {"format": "json"}}
        self._api.patch(*_AGENT, {"spec": {**spec, "messaging": messaging}})
        pod = ("Pod", COMPUTE_NAMESPACE, old["metadata"]["name"])
        wait(lambda: not is_serving(self._api.get(*pod) or {}), "the rollout to begin")
        began = time.monotonic()
        self._api.wait_until_gone(*pod, PATIENCE)
        took = time.monotonic() - began
        require(took < old["spec"]["terminationGracePeriodSeconds"] - 5, f"The agent took {took:.0f} s to stop")
        self._settle()
        self._wait_for_proxy()
        records = [json.loads(line) for line in self._log().splitlines() if line.startswith("{")]
        require(any(self.network in record["message"] for record in records), "No JSON record names the network")
        say(f"The agent has stopped in {took:.0f} s, and that of {release} has taken the namespace over")

    def unbind_port(self) -> None:
        self._vsctl("del-port", "vm")
        wait(lambda: not self._has_namespace(), "the namespace to go")
        require(self._outer_end not in run("ip", "link") + self._vsctl("show"), "The interface has stayed")
        left = [(pid, state) for pid, state, command in _processes() if "haproxy" in command]
        require(not left, f"haproxy has left these processes: {left}")
        for path in (f"ports/{self.port}", f"networks/{self.network}"):
            call("DELETE", f"{NEUTRON_URL}/v2.0/{path}", self._services.new_token())
        say("With the port unplugged, the namespace, the interface and haproxy are gone")

    def delete(self) -> None:
        errors = [line for line in self._log().splitlines() if '"levelname": "ERROR"' in line or "Traceback" in line]
        require(not errors, f"The agent logged: {errors[:3]}")
        self._api.delete(*_AGENT)
        wait_for_inventory(self._kubectl, COMPUTE_NAMESPACE, self._before)
        say("Deleting the agent has left no object")

    def _start_chassis(self) -> None:
        central = self._api.get("OVNCentral", COMPUTE_NAMESPACE, "ovn") or {}
        southbound = central["status"]["southbound"]["internalDbAddress"]
        settings = {"SYSTEM_ID": str(uuid.uuid4()), "SOUTHBOUND": southbound, "NODE_ADDRESS": NODE_ADDRESS}
        os.chown(_SWITCH_SOCKET.parent, _SERVICE_USER, _SERVICE_USER)
        self._api.create(manifest("ConfigMap", COMPUTE_NAMESPACE, "chassis", data=settings))
        self._api.create(yaml.safe_load((ROOT / "e2e/chassis.yaml").read_text()))

    def _settle(self) -> None:
        def ready() -> bool:
            for pod in self._pods():
                require_no_restart(pod)
            return self._is_ready()

        def alive() -> bool:
            agents = json.loads(self._services.openstack("network", "agent", "list", "--format=json"))
            return any(agent["Alive"] is True for agent in agents if agent["Agent Type"] == "OVN Metadata agent")

        wait(ready, "the agent to be Ready")
        wait(alive, "Neutron to list the agent as alive")

    def _wait_for_proxy(self) -> None:
        inside = ("ip", "netns", "exec", self._namespace)

        def listens() -> bool:
            sockets = run(*inside, "ss", "--listening", "--tcp", "--numeric", "--processes")
            return f"{_PROXY_ADDRESS}:80" in sockets and "haproxy" in sockets

        def appeared() -> bool:
            # The namespace's file is there a moment before its mount.
            with suppress(Failure):
                return listens()
            return False

        wait(appeared, "haproxy to listen in the network's namespace")
        (port,) = self._get(f"ports?network_id={self.network}&device_owner=network:distributed")["ports"]
        (link,) = json.loads(run(*inside, "ip", "-json", "address", "show", "type", "veth"))
        addresses = {address["local"] for address in link["addr_info"] if address["family"] == "inet"}
        wanted = (port["mac_address"], "UP", {_PROXY_ADDRESS, port["fixed_ips"][0]["ip_address"]})
        require((link["address"], link["operstate"], addresses) == wanted, f"The interface is not {wanted}: {link}")
        plugged = self._vsctl("get", "Interface", self._outer_end, "external_ids:iface-id")
        require(port["id"] in plugged, f"The bridge has the interface as the port {plugged}")

    @property
    def _namespace(self) -> str:
        return f"ovnmeta-{self.network}"

    @property
    def _outer_end(self) -> str:
        return f"tap{self.network[:10]}0"

    def _has_namespace(self) -> bool:
        return self._namespace in run("ip", "netns", "list")

    def _is_ready(self) -> bool:
        agent = self._api.get(*_AGENT) or {}
        ready = condition(agent, "Ready")
        current = ready.get("observedGeneration") == agent["metadata"]["generation"]
        return current and ready["status"] == "True" and [is_serving(pod) for pod in self._pods()] == [True]

    def _pods(self) -> list[Manifest]:
        return self._api.list("Pod", COMPUTE_NAMESPACE, labels="app.kubernetes.io/component=metadata-agent")

    def _pod(self) -> Manifest:
        (pod,) = self._pods()
        return pod

    def _log(self, container: str = "metadata-agent") -> str:
        """Empty until the container has started."""
        for pod in self._pods():
            with suppress(Failure):
                return self._kubectl("logs", f"--namespace={COMPUTE_NAMESPACE}", pod["metadata"]["name"], container)
        return ""

    def _vsctl(self, *arguments: str) -> str:
        return self._kubectl("exec", f"--namespace={COMPUTE_NAMESPACE}", "chassis", "--", "ovs-vsctl", *arguments)

    def _create(self, kind: str, **fields: object) -> str:
        response = call("POST", f"{NEUTRON_URL}/v2.0/{kind}s", self._services.new_token(), {kind: fields})
        return str(response.json()[kind]["id"])

    def _get(self, path: str) -> Manifest:
        return dict(call("GET", f"{NEUTRON_URL}/v2.0/{path}", self._services.new_token()).json())


def _processes() -> Iterator[tuple[int, str, str]]:
    """The ID, state and command of each process of the test's own node, zombies too."""
    for line in run("ps", "-e", "-ww", "-o", "pid=,state=,args=").splitlines():
        pid, state, command = line.split(maxsplit=2)
        yield int(pid), state, command

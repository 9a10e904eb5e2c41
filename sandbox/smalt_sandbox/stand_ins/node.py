"""A scheduler and a kubelet that run nothing."""

import ipaddress
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import manifest, path_of
from .base import StandIn, dig, name_of, namespace_of, now, stamped, state
from .engine import Engine

DEFAULT_NODE = "sandbox"


class Node(StandIn):
    kind = "Pod"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._addresses = map(str, ipaddress.ip_network("10.128.0.0/9").hosts())
        # The namespace and name of the pod at each address.
        self.pods: dict[str, tuple[str, str]] = {}
        self.add(DEFAULT_NODE)

    def add(self, name: str, labels: Mapping[str, str] | None = None) -> None:
        metadata = {"labels": {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", **(labels or {})}}
        status = {"conditions": [state("Ready", True, "KubeletReady")]}
        self.api.create(manifest("Node", "", name, metadata=metadata, status=status))

    def remove(self, name: str) -> None:
        self.api.delete("Node", "", name)
        for pod in self.api.list("Pod", fields=f"spec.nodeName={name}"):
            self._remove_pod(pod)

    @contextmanager
    def added(self, name: str, labels: Mapping[str, str] | None = None) -> Iterator[str]:
        self.add(name, labels)
        try:
            yield name
        finally:
            self.remove(name)

    def identities(self, obj: Manifest) -> list[tuple[str, str]]:
        """A pod also answers to its workload."""
        kind, name = _controller(obj)
        if kind == "ReplicaSet":
            kind, name = "Deployment", name.rpartition("-")[0]
        return [("Pod", name_of(obj)), (kind, name)]

    def handle(self, obj: Manifest) -> None:
        rule = self.engine.rule_for(obj, self.identities(obj))
        mode = rule.mode if rule else "run"
        if mode == "stop":
            return
        if obj["metadata"].get("deletionTimestamp"):
            if mode != "hold":
                self._remove_pod(obj)
        elif obj["status"]["phase"] in ("Succeeded", "Failed"):
            return
        elif not obj["spec"].get("nodeName"):
            self._bind(obj)
        elif mode == "hold":
            if obj["status"]["phase"] == "Pending":
                self._report(obj, "Running", ready=False)
        elif rule and rule.reason and obj["status"]["phase"] == "Pending":
            self._report(obj, "Pending", ready=False, crash=rule.message, waits_for=rule.reason)
        elif obj["spec"]["restartPolicy"] == "Always":
            self._report(obj, "Running", ready=not rule, crash=rule.message if rule else "")
        elif rule:
            self._use_up_retries(obj, rule.message)
            self._report(obj, "Failed", ready=False, crash=rule.message)
        else:
            self._report(obj, "Succeeded", ready=False)

    def _bind(self, pod: Manifest) -> None:
        """A DaemonSet's pod names its node. Any other goes to the default one, whatever it selects."""
        required = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"
        named = [field["values"][0] for term in dig(pod, required, []) for field in term.get("matchFields", [])]
        target = {"kind": "Node", "name": named[0] if named else DEFAULT_NODE}
        self.api.request("POST", f"{path_of(pod)}/binding", {"metadata": {"name": name_of(pod)}, "target": target})

    def _remove_pod(self, pod: Manifest) -> None:
        self.pods.pop(pod["status"].get("podIP"), None)
        if pod["metadata"].get("deletionGracePeriodSeconds") != 0:
            options = {"gracePeriodSeconds": 0, "preconditions": {"uid": pod["metadata"]["uid"]}}
            self.api.request_if_present("DELETE", path_of(pod), options)

    def _use_up_retries(self, pod: Manifest, message: str) -> None:
        """Play all of a Job's retries at once; its controller would spread them over minutes."""
        kind, name = _controller(pod)
        job = self.api.get("Job", namespace_of(pod), name) if kind == "Job" else None
        for attempt in range(min(job["spec"]["backoffLimit"], 20) if job else 0):
            retry_name = f"{name_of(pod)}-{attempt}"
            if self.api.get("Pod", namespace_of(pod), retry_name):
                continue
            # The Job gets the pod only once it has failed, or it would delete it as one too many.
            retry = self.api.create(manifest("Pod", namespace_of(pod), retry_name, spec=pod["spec"]))
            self._report(retry, "Failed", ready=False, crash=message)
            adoption = {key: pod["metadata"].get(key) for key in ("labels", "ownerReferences", "finalizers")}
            self.write(retry, {"metadata": adoption})

    def _report(
        self, pod: Manifest, phase: str, *, ready: bool, crash: str = "", waits_for: str = "CrashLoopBackOff"
    ) -> None:
        address = pod["status"].get("podIP") or next(self._addresses)
        self.pods[address] = (namespace_of(pod), name_of(pod))
        started = pod["status"].get("startTime") or now()
        history: Manifest = {"restartCount": 0, "lastState": {}}
        if phase in ("Succeeded", "Failed"):
            ending = {"exitCode": 1, "reason": "Error", "message": crash} if crash else {"exitCode": 0}
            container_state = {"terminated": {**ending, "startedAt": started, "finishedAt": now()}}
        elif crash and phase == "Running":
            # All the retries at once. The kubelet's own message says nothing of the cause.
            container_state = {"waiting": {"reason": waits_for, "message": "back-off 40s restarting failed container"}}
            ending = {"exitCode": 1, "reason": "Error", "message": crash, "startedAt": started, "finishedAt": started}
            history = {"restartCount": 3, "lastState": {"terminated": ending}}
        elif crash:
            container_state = {"waiting": {"reason": waits_for, "message": crash}}
        else:
            container_state = {"running": {"startedAt": started}}
        containers = [
            {
                "name": container["name"],
                "image": container["image"],
                "imageID": "",
                "ready": ready,
                "state": container_state,
                **history,
            }
            for container in pod["spec"]["containers"]
        ]
        if pod["status"].get("containerStatuses") == containers:
            return
        holding = {"PodScheduled": True, "Initialized": True, "ContainersReady": ready, "Ready": ready}
        conditions = [{"type": name, "status": str(holds)} for name, holds in holding.items()]
        status = {
            "phase": phase,
            "startTime": started,
            "podIP": address,
            "podIPs": [{"ip": address}],
            "conditions": stamped(pod, pod["status"].get("conditions", []), conditions),
            "containerStatuses": containers,
        }
        self.write_status(pod, status)


def _controller(pod: Manifest) -> tuple[str, str]:
    owners = [owner for owner in pod["metadata"].get("ownerReferences", []) if owner.get("controller")]
    return (owners[0]["kind"], owners[0]["name"]) if owners else ("Pod", name_of(pod))

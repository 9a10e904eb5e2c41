"""The files of a support archive."""

import json
import platform
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version

import click
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.diagnosis import Status, diagnose
from ansible_collections.smalt.openstack.plugins.module_utils.converge.family import namespaces_of
from ansible_collections.smalt.openstack.plugins.module_utils.converge.inventory import (
    CHILD_KINDS,
    EVENT,
    POD,
    Found,
    Inventory,
)
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.redaction import public
from ansible_collections.smalt.openstack.plugins.module_utils.kube.refusals import time_of_event
from smalt.workstation.scrubbing import Scrubber
from smalt.workstation.status_view import render_status

_LOG_LINES = 2000
_LOG_BYTES = 2 * 2**20
_SECRET = resource("Secret")


class Report:
    def __init__(self, connection: Connection, target: Ref | None, all_namespaces: bool) -> None:
        self._connection = connection
        self._inventory = inventory = Inventory(connection)
        self._roots = inventory.resources(target, all_namespaces)
        # What is not in the archive, and why.
        self.notes: list[str] = []
        self._has_all_secrets = True
        family = [found for root in self._roots for found in (root, *inventory.descendants(root))]
        pods = [pod for found in family for pod in inventory.pods(found)]
        neighbours = [found for root in self._roots for found in self._referred_to(root, family)]
        self._objects = list({found.key: found for found in (*family, *pods, *neighbours, *self._operators())}.values())
        self._scrubber = Scrubber(self._secrets(), (found.manifest for found in self._objects))

    def files(self) -> Iterator[tuple[str, str]]:
        status = Status([diagnose(self._inventory, root) for root in self._roots], self._inventory.gaps)
        yield "status.txt", self._scrubber.text(click.unstyle(render_status(status))) + "\n"
        yield "status.json", json.dumps(self._scrubber.data(asdict(status)), indent=2) + "\n"
        for found in self._objects:
            yield f"{_folder(found)}/{_kind(found)}/{found.ref.name}.yaml", self._yaml(found.manifest)
            if found.ref.kind == "Pod" and self._has_all_secrets:
                yield from self._logs(found)
        yield "events.txt", "".join(self._scrubber.text(line) + "\n" for line in self._events())
        self.notes += self._inventory.gaps
        yield "about.yaml", self._yaml({**self._versions(), "left_out": self.notes})

    def _yaml(self, value: Manifest) -> str:
        return yaml.safe_dump(self._scrubber.data(value), allow_unicode=True, width=1000)

    def _referred_to(self, root: Found, family: list[Found]) -> list[Found]:
        """Such as the OVNCentral and the secret store, which a resource names but does not own."""
        specs = json.dumps([found.manifest.get("spec") for found in family if found.is_reconciled])
        around = self._inventory.around(root, CHILD_KINDS)
        return [one for one in around if f'"{one.ref.name}"' in specs or one.ref.kind == "ClusterSecretStore"]

    def _operators(self) -> Iterator[Found]:
        """An operator's identity begins with the name of its pod."""
        try:
            for operator in {self._connection.operator_of(root.ref) for root in self._roots}:
                if operator and operator.holder:
                    name, namespace = operator.holder.rpartition("_")[0], operator.lease.partition("/")[0]
                    if pod := self._connection.get(POD, name, namespace):
                        yield Found("", public(pod))
        except StepError as error:
            self.notes.append(f"the operator's pod: {error}")

    def _secrets(self) -> Iterator[Manifest]:
        """Their values are read only to be taken out of everything else."""
        for root in self._roots:
            for cluster in {"", *(found.cluster for found in self._objects)}:
                client = self._inventory.client_for(cluster, root.ref)
                for namespace in namespaces_of(root.manifest):
                    try:
                        yield from client.list(_SECRET, namespace) if client else ()
                    except StepError as error:
                        self._has_all_secrets = False
                        self.notes.append(f"all logs, which cannot be checked for the Secrets of {namespace}: {error}")

    def _logs(self, pod: Found) -> Iterator[tuple[str, str]]:
        client, status = self._inventory.client_for(pod.cluster, pod.ref), pod.manifest.get("status", {})
        for container in (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())):
            for previous in (False, True) if container.get("restartCount") else (False,):
                name = f"{pod.ref.name}.{container['name']}{'.previous' * previous}.log"
                query = f"container={container['name']}&tailLines={_LOG_LINES}&limitBytes={_LOG_BYTES}"
                path = f"{POD.path(pod.ref.namespace, pod.ref.name)}/log?{query}&previous={str(previous).lower()}"
                try:
                    answer = client.request("GET", path, accept="*/*") if client else None
                except StepError as error:
                    self.notes.append(f"{name}: {error}")
                    continue
                if answer and answer.status == 200:
                    yield f"{_folder(pod)}/logs/{name}", self._scrubber.text(answer.data.decode(errors="replace"))
                elif answer:
                    self.notes.append(f"{name}: HTTP {answer.status}")

    def _events(self) -> Iterator[str]:
        events = {one.key: one.manifest for root in self._roots for one in self._inventory.around(root, [EVENT])}
        for event in sorted(events.values(), key=time_of_event):
            about = event["involvedObject"]
            subject = Ref(about.get("kind", ""), about.get("namespace", ""), about.get("name", ""))
            yield f"{time_of_event(event)} {event.get('type')} {subject} {event.get('reason')}: {event.get('message')}"

    def _versions(self) -> Manifest:
        server = self._connection.client.request("GET", "/version")
        return {
            "smalt": version("smalt"),
            "ansible-core": version("ansible-core"),
            "python": platform.python_version(),
            "kubernetes": server.json().get("gitVersion", "") if server.status == 200 else "",
        }


def _folder(found: Found) -> str:
    return (found.cluster and f"clusters/{found.cluster}/") + (
        f"namespaces/{found.ref.namespace}" if found.ref.namespace else "cluster-scoped"
    )


def _kind(found: Found) -> str:
    return f"{found.ref.kind}.{found.manifest['apiVersion'].rpartition('/')[0]}".rstrip(".")

"""Tell what is running, and the root cause if something is not Ready."""

from dataclasses import asdict

from ..module_utils.converge.connection import Connection, Ref
from ..module_utils.converge.diagnosis import Status, status_of
from ..module_utils.engine.beginning import Gone
from ..module_utils.kube.errors import StepError
from .cluster_action import ClusterAction, Result


class ActionModule(ClusterAction):
    def perform(
        self, connection: Connection, result: Result, kind: str | None, name: str | None, all_namespaces: bool
    ) -> None:
        if bool(kind) != bool(name):
            raise StepError("give both kind and name, or neither")
        try:
            status = status_of(connection, Ref(kind, "", name) if kind and name else None, all_namespaces)
        except Gone:
            status = Status([], [])
        for gap in status.warnings:
            self._display.warning(gap)
        result["resources"] = [asdict(diagnosis) for diagnosis in status.resources]
        result["ready"] = bool(status.resources) and all(diagnosis.ready for diagnosis in status.resources)
        result["done"] = {diagnosis.progress for diagnosis in status.resources} == {"done"}
        result["gaps"] = status.warnings

"""Workstation passes on the warm runner."""

import threading
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Self

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.family import PLANE, PROJECTED, ROTATION
from ansible_collections.smalt.openstack.plugins.module_utils.converge.passes import PASS_TIMEOUT
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Caller, Record
from ansible_collections.smalt.openstack.plugins.module_utils.engine.steps import PLAYBOOKS
from smalt.runner.passes import PassRequest, PassRunner


class WarmPasses:
    """The runner starts with the first pass, so following an operator costs none."""

    def __init__(self, connection: Connection, kinds: Iterable[str]) -> None:
        self._connection = connection
        self._site = connection.site.folder
        self._kinds = set(kinds)
        if self._kinds & {PLANE, "KeystoneService", ROTATION}:
            self._kinds |= {PLANE, *PROJECTED}
        self._runner: PassRunner | None = None
        self._lock = threading.Lock()
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, ref: Ref, memo: str = "", journal: str = "") -> Record:
        with self._lock:
            if self._runner is None:
                playbooks = [name for kind, name in PLAYBOOKS.items() if kind in self._kinds]
                self._runner = self._stack.enter_context(PassRunner(playbooks, site=self._site))
        request = PassRequest(
            PLAYBOOKS[ref.kind],
            *ref,
            kubeconfig=self._connection.kubeconfig,
            context=self._connection.context,
            memo=memo,
            check=bool(journal),
            caller=Caller(journal=journal),
            variables={"smalt_force_site": str(self._connection.force_site)},
        )
        return self._runner.run(request, PASS_TIMEOUT).record

"""The stand-ins that remain beside the real programs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from ..api import Api
from ..egress import Egress
from ..processes import Processes
from ..stand_ins import external_secrets, korc
from ..stand_ins.base import StandIn, dig
from ..stand_ins.neighbours import PLAIN_SERVICES, Neighbours
from .keystones import RealKeystones
from .mariadb_operator import MariaDBs, RealSql
from .network import Hosts
from .programs import Programs
from .service_operators import RealKeystoneOperator, RealNova, RealService

_REAL = (external_secrets.__name__, korc.__name__)


class RealNeighbours(Neighbours):
    """`hold`, `fail` and `stop` refuse the kinds that a real program serves."""

    def __init__(
        self, api: Api, egress: Egress, programs: Programs, processes: Processes, keystones: RealKeystones, hosts: Hosts
    ) -> None:
        super().__init__(api, egress)
        engine, targets = self._engine, self.target_clusters
        self.keystones = cast(Any, keystones)
        keystones.authority = self.authority
        self.mariadbs = MariaDBs(engine, programs, processes, hosts)
        services = [
            RealKeystoneOperator(engine, targets, keystones),
            RealNova(engine, "Nova", targets),
            *(RealService(engine, kind, targets) for kind in PLAIN_SERVICES if kind != "Horizon"),
        ]
        for service in services:
            service.mariadbs = self.mariadbs
        sql = [RealSql(engine.stand_ins[kind], self.schemas, self.mariadbs) for kind in ("Database", "Grant", "User")]
        replacements: list[StandIn] = [self.mariadbs, *sql, *services]
        with engine.lock:
            kept = {kind: one for kind, one in engine.stand_ins.items() if one.__module__ not in _REAL}
            engine.stand_ins = kept | {one.kind: one for one in replacements}

    def refresh(self, kind: str, namespace: str, name: str) -> None:
        """Time cannot be moved here, so the object needs an interval of seconds."""
        api = self._engine.api
        last = dig(api.get(kind, namespace, name), "status.refreshTime")
        api.wait_for_object(kind, namespace, name, lambda obj: obj["status"]["refreshTime"] != last, "refresh")

    @contextmanager
    def leaving(self, namespace: str) -> Iterator[None]:
        try:
            with super().leaving(namespace):
                yield
        finally:
            with self._engine.lock:
                self.mariadbs.forget(namespace)

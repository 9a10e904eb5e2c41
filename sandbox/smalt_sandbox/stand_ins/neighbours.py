"""All stand-ins of one sandbox, and the controls over them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..api import Api
from ..egress import Egress
from ..pki import Authority
from . import neutron_api
from .base import StandIn
from .engine import Engine
from .gateway import HttpRoute
from .mariadb import Database, Schemas, SqlObject
from .node import Node
from .ovn import OvnCentral, OvnChassis
from .rabbitmq import RabbitmqCluster
from .rules import Mode, Rule

_WORKLOADS = ("Deployment", "DaemonSet", "Job")


class Neighbours:
    def __init__(self, api: Api, egress: Egress) -> None:
        self._engine = engine = Engine(api)
        self.authority = Authority("stand-in issuer")
        # Clients of other sandboxes, by the name that a targetClusterRef gives them.
        self.target_clusters: dict[str, Api] = {}
        self.node = Node(engine)
        self.neutron_api = neutron_api.NeutronApi(engine, self.node, egress)
        self.schemas = Schemas()
        stand_ins = [
            self.node,
            StandIn(engine, "MariaDB"),
            Database(engine, self.schemas),
            SqlObject(engine, "User"),
            SqlObject(engine, "Grant"),
            RabbitmqCluster(engine),
            StandIn(engine, "SecretStore"),
            StandIn(engine, "ClusterSecretStore"),
            OvnCentral(engine, self.authority, self.target_clusters),
            OvnChassis(engine, self.authority, self.target_clusters),
            HttpRoute(engine),
        ]
        engine.start(stand_ins, also_watch=["Secret"])

    def close(self) -> None:
        self._engine.stop()

    def hold(self, namespace: str, kind: str = "", prefix: str = "", *, seconds: float = 0, **details: Any) -> Rule:
        """Finish nothing: new objects stay pending, ready ones stay ready, deleted ones stay."""
        rule = self._add("hold", namespace, kind, prefix, details)
        if seconds:
            timer = threading.Timer(seconds, rule.release)
            timer.daemon = True
            timer.start()
        return rule

    def fail(self, namespace: str, kind: str = "", prefix: str = "", **details: Any) -> Rule:
        """Report a failure, also on objects that were ready."""
        return self._add("fail", namespace, kind, prefix, details)

    def stop(self, namespace: str, kind: str = "", prefix: str = "", **details: Any) -> Rule:
        """Leave the objects alone, so that a test can write their status itself."""
        return self._add("stop", namespace, kind, prefix, details)

    @contextmanager
    def leaving(self, namespace: str) -> Iterator[None]:
        """Keep out of a namespace while it is purged, then drop its rules."""
        with self._engine.lock:
            self._engine.rules.append(Rule("stop", namespace, "", "", self._release))
        try:
            yield
        finally:
            self._engine.forget(namespace)

    def _add(self, mode: Mode, namespace: str, kind: str, prefix: str, details: dict[str, Any]) -> Rule:
        known = [*self._engine.stand_ins, *_WORKLOADS, neutron_api.KIND]
        if kind and kind not in known:
            raise ValueError(f"No stand-in plays {kind}. They play: {', '.join(sorted(known))}")
        rule = Rule(mode, namespace, kind, prefix, self._release, **details)
        with self._engine.lock:
            self._engine.rules.append(rule)
            self._revisit(rule)
        return rule

    def _release(self, rule: Rule) -> None:
        with self._engine.lock:
            if rule in self._engine.rules:
                self._engine.rules.remove(rule)
                self._revisit(rule)

    def _revisit(self, rule: Rule) -> None:
        self._engine.revisit(rule.namespace, "Pod" if rule.kind in _WORKLOADS else rule.kind)

"""All stand-ins of one sandbox, and the controls over them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.api.services import SERVICE_KINDS

from ..api import Api
from ..egress import Egress, Serve
from ..pki import Authority
from . import korc, neutron_api, services
from .base import StandIn
from .cert_manager import Certificate
from .engine import Engine
from .external_secrets import ExternalSecret, PushSecret, SecretStore
from .gateway import HttpRoute
from .keystones import Keystones
from .mariadb import Database, Schemas, SqlObject, User
from .node import Node
from .openbao import OpenBaoCluster, OpenBaoTenant, forget_tenants
from .ovn import OvnCentral, OvnChassis
from .rabbitmq import RabbitmqCluster
from .rules import Mode, Rule
from .vault import Vault

_WORKLOADS = ("Deployment", "DaemonSet", "Job")
# The others have a stand-in of their own.
PLAIN_SERVICES = [kind for kind in SERVICE_KINDS if kind not in ("Keystone", "Neutron", "Nova")]
_ALWAYS_READY = (
    "BarbicanSecretStore",
    "CinderBackupBackend",
    "ClusterIssuer",
    "GlanceBackend",
    "KeystoneIdentityBackend",
    "MariaDB",
    "Memcached",
)
_ONLY_READ = ("Deployment", "Password", "ServiceAccount", "VaultDynamicSecret")


class Neighbours:
    def __init__(self, api: Api, egress: Egress) -> None:
        self._engine = engine = Engine(api)
        self.authority = Authority("stand-in issuer")
        # Clients of other sandboxes, by the name that a targetClusterRef gives them.
        self.target_clusters: dict[str, Api] = {}
        self.node = Node(engine)
        self.neutron_api = neutron_api.NeutronApi(engine, self.node, egress)
        self.schemas = Schemas()
        self.keystones = Keystones(engine, self.authority)
        egress.routes.append(self._to_keystone)
        self.vault = Vault()
        self.vault.listeners.append(engine.changed)
        self._neutron = services.Neutron(engine)
        stand_ins = [
            self.node,
            *(StandIn(engine, kind) for kind in _ALWAYS_READY),
            Database(engine, self.schemas),
            User(engine, self.schemas),
            SqlObject(engine, "Grant"),
            RabbitmqCluster(engine),
            SecretStore(engine, "SecretStore"),
            SecretStore(engine, "ClusterSecretStore"),
            ExternalSecret(engine, lambda: self.vault),
            PushSecret(engine, lambda: self.vault),
            Certificate(engine, self.authority),
            OpenBaoCluster(engine),
            OpenBaoTenant(engine),
            *(korc.Korc(engine, sort, self.keystones) for sort in korc.ADOPTED_BY),
            korc.SecretGuard(engine),
            *(services.Service(engine, kind, self.target_clusters) for kind in PLAIN_SERVICES),
            services.KeystoneOperator(engine, self.target_clusters, self.keystones, self.schemas),
            services.Nova(engine, "Nova", self.target_clusters),
            services.CinderBackend(engine),
            self._neutron,
            OvnCentral(engine, self.authority, self.target_clusters),
            OvnChassis(engine, self.authority, self.target_clusters),
            HttpRoute(engine),
        ]
        engine.start(stand_ins, also_watch=_ONLY_READ)

    def close(self) -> None:
        self._engine.stop()
        self.keystones.close()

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

    def play_neutron(self, namespace: str) -> None:
        """Report the namespace's Neutrons ready, for tests that do not run Smalt's Neutron roles."""
        self._neutron.namespaces.add(namespace)
        self._engine.revisit(namespace, "Neutron")

    def deploy_services(self, namespace: str) -> None:
        """Give each of the namespace's services a Deployment, which rolls when the service's spec changes."""
        for stand_in in self._services():
            stand_in.deploys_in.add(namespace)
            self._engine.revisit(namespace, stand_in.kind)

    def _services(self) -> list[services.Service]:
        return [stand_in for stand_in in self._engine.stand_ins.values() if isinstance(stand_in, services.Service)]

    def refresh(self, kind: str, namespace: str, name: str) -> None:
        """Let the refresh interval of an ExternalSecret or a PushSecret pass."""
        with self._engine.lock:
            self._engine.api.patch_status(kind, namespace, name, {"syncedResourceVersion": None})
            self._engine.handle((kind, namespace, name))

    def add_target_cluster(self, name: str, other: "Neighbours") -> None:
        """Make another sandbox the cluster that a targetClusterRef names. Both then use this one's OpenBao."""
        self.target_clusters[name] = other._engine.api
        other.vault = self.vault
        self.vault.listeners.append(other._engine.changed)

    @contextmanager
    def leaving(self, namespace: str) -> Iterator[None]:
        """Keep out of a namespace while it is purged, then forget it."""
        with self._engine.lock:
            self._engine.rules.append(Rule("stop", namespace, "", "", self._release))
        try:
            yield
        finally:
            with self._engine.lock:
                self._engine.forget(namespace)
                self.keystones.forget(namespace)
                forget_tenants(self._engine.api, namespace)
                self._neutron.namespaces.discard(namespace)
                for stand_in in self._services():
                    stand_in.deploys_in.discard(namespace)
                for path in self.vault.paths(namespace):
                    self.vault.delete(path)

    def _to_keystone(self, address: str, port: int) -> Serve | None:
        namespace, name = self.node.pods.get(address, ("", ""))
        keystone = self.keystones.at(f"http://{name}.{namespace}.svc:{port}")
        return keystone.serve if keystone else None

    def _add(self, mode: Mode, namespace: str, kind: str, prefix: str, details: dict[str, Any]) -> Rule:
        known = [*self._engine.stand_ins, *_WORKLOADS, neutron_api.KIND, korc.ANY_KIND]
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
        kind = "Pod" if rule.kind in _WORKLOADS else rule.kind
        self._engine.revisit(rule.namespace, "" if kind == korc.ANY_KIND else kind)

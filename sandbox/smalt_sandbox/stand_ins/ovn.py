"""CobaltCore's OVN operator."""

from collections.abc import Mapping

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import Api
from ..pki import Authority
from .base import NotReady, StandIn, dig, name_of, namespace_of
from .engine import Engine

_DATABASES = {"northbound": (6641, 30641), "southbound": (6642, 30651)}


class _Ovn(StandIn):
    ready_reason = "AllReady"
    status_has_generation = True

    def __init__(self, engine: Engine, authority: Authority, target_clusters: Mapping[str, Api]) -> None:
        super().__init__(engine)
        self._authority = authority
        self._target_clusters = target_clusters

    def publish_client(self, obj: Manifest, name: str) -> str:
        """The Secret goes to the object's cluster; on one that the sandbox does not know, it is only named."""
        target = _cluster_of(obj)
        if not target or target in self._target_clusters:
            self.create_secret(obj, name, self._authority.tls_secret("ovn-client"), self._target_clusters.get(target))
        return name


class OvnCentral(_Ovn):
    kind = "OVNCentral"

    def converge(self, obj: Manifest) -> Manifest:
        status: Manifest = {"clientSecretName": self.publish_client(obj, f"{name_of(obj)}-client")}
        for database, (port, node_port) in _DATABASES.items():
            published = dig(obj, f"spec.{database}.externallyReachable")
            status[database] = {"internalDbAddress": f"ssl:10.96.0.41:{port}"}
            if published or dig(obj, f"status.{database}.dbAddress"):
                status[database]["dbAddress"] = f"ssl:192.0.2.41:{node_port}" if published else None
        return status


class OvnChassis(_Ovn):
    kind = "OVNChassis"

    def converge(self, obj: Manifest) -> Manifest:
        central = self.read("OVNCentral", namespace_of(obj), dig(obj, "spec.centralRef.name", ""))
        secret = dig(central, "status.clientSecretName")
        if not central or not secret:
            raise NotReady("CentralNotReady", "Waiting for the OVNCentral")
        if _cluster_of(central) != _cluster_of(obj):
            secret = self.publish_client(obj, f"{name_of(obj)}-chassis-client")
        return {"clientSecretName": secret}


def _cluster_of(obj: Manifest) -> str:
    return str(dig(obj, "spec.targetClusterRef.name", ""))

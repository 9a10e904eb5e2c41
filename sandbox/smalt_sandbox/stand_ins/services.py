"""CobaltCore's operators for the OpenStack services."""

import hashlib
import json
import secrets
from collections.abc import Mapping

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import Api, manifest
from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of, owned_by
from .engine import Engine
from .keystone_http import ServedKeystone
from .keystones import Keystones
from .mariadb import Schemas
from .node import DEFAULT_NODE
from .releases import Releasing

_REMOTE_POLL_SECONDS = 0.5
_KEYSTONE_PORT = 5000
_KEY_SETS = ("fernet-keys", "credential-keys")


class Service(Releasing):
    def __init__(self, engine: Engine, kind: str, target_clusters: Mapping[str, Api]) -> None:
        super().__init__(engine, kind)
        self.finalizer = f"{kind.lower()}.openstack.c5c3.io/finalizer"
        self._target_clusters = target_clusters
        # Where it also runs a Deployment, which costs every change a rollout.
        self.deploys_in: set[str] = set()

    def run(self, obj: Manifest) -> None:
        if namespace_of(obj) in self.deploys_in and not dig(obj, "spec.targetClusterRef"):
            self._deploy(obj)
        if not dig(obj, "spec.targetClusterRef"):
            self._ask_for_schemas(obj)
        super().run(obj)

    def _ask_for_schemas(self, obj: Manifest) -> None:
        """With no `cleanupPolicy`, so a schema is dropped with its service unless someone sets one."""
        for block, name in {"database": name_of(obj), "apiDatabase": f"{name_of(obj)}-api"}.items():
            if server := dig(obj, f"spec.{block}.clusterRef.name"):
                spec = {"mariaDbRef": {"name": server}, "name": obj["spec"][block]["database"]}
                self.api.apply(manifest("Database", namespace_of(obj), name, metadata=owned_by(obj), spec=spec))

    def _deploy(self, obj: Manifest) -> None:
        """As in CobaltCore, old pods are enough for Ready."""
        labels = {"app.kubernetes.io/name": self.kind.lower(), "app.kubernetes.io/instance": name_of(obj)}
        config = {"config": hashlib.sha256(json.dumps(obj["spec"], sort_keys=True).encode()).hexdigest()}
        pod = {"containers": [{"name": "api", "image": self.kind.lower()}]}
        spec = {
            "replicas": 1,
            "selector": {"matchLabels": labels},
            "strategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}},
            "template": {"metadata": {"labels": labels, "annotations": config}, "spec": pod},
        }
        address = ("Deployment", namespace_of(obj), name_of(obj))
        self.engine.depend_on(address)
        live = self.api.apply(manifest(*address, metadata={**owned_by(obj), "labels": labels}, spec=spec))
        if dig(live, "status.observedGeneration") != live["metadata"]["generation"] or not is_true(live, "Available"):
            raise NotReady("WaitingForDeployment", f"{self.kind} API deployment is not yet available")

    def target_cluster(self, obj: Manifest) -> Api | None:
        """The client for a placed service's Secrets. No watch reaches there, so the service is polled."""
        if not (name := dig(obj, "spec.targetClusterRef.name")):
            return None
        self.engine.again_in(_REMOTE_POLL_SECONDS)
        if name not in self._target_clusters:
            raise NotReady("TargetClusterUnavailable", "cluster not found")
        return self._target_clusters[name]

    def secret_value(self, obj: Manifest, path: str, default_key: str) -> str:
        """The value that the reference at `path` names, or ""."""
        name, key = dig(obj, f"{path}.name"), dig(obj, f"{path}.key") or default_key
        if not name:
            return ""
        self.engine.depend_on(("Secret", namespace_of(obj), name))
        return ((self.target_cluster(obj) or self.api).secret(namespace_of(obj), name) or {}).get(key, "")


class KeystoneOperator(Service):
    def __init__(
        self, engine: Engine, target_clusters: Mapping[str, Api], keystones: Keystones, schemas: Schemas
    ) -> None:
        super().__init__(engine, "Keystone", target_clusters)
        self.finalizer = "keystone.openstack.c5c3.io/openbao-finalizer"
        self._keystones = keystones
        self._schemas = schemas
        self._bootstrapped_with: dict[str, str] = {}
        self._rows_in: dict[str, ServedKeystone] = {}

    def database_of(self, obj: Manifest) -> str:
        """What tells one database from the next, for as long as it keeps a Keystone's rows. Empty if unknown."""
        # A MariaDB's volume outlives its object, and comes back with a restore.
        holder = self.api.get("Namespace", "", namespace_of(obj))
        *server, schema = (dig(obj, f"spec.database.{field}", "") for field in ("clusterRef.name", "host", "database"))
        drops = self._schemas.dropped.count((namespace_of(obj), schema))
        return "/".join([holder["metadata"]["uid"], *server, schema, str(drops)]) if holder else ""

    def converge(self, obj: Manifest) -> Manifest:
        password = self.secret_value(obj, "spec.bootstrap.adminPasswordSecretRef", "password")
        if not password:
            raise NotReady("WaitingForAdminCredentials", "Waiting for the admin password")
        uid, url, public_url = obj["metadata"]["uid"], _url(obj), dig(obj, "spec.bootstrap.publicEndpoint", "")
        keystone = self._keystones.at(url)
        database = self.database_of(obj)
        if uid not in self._bootstrapped_with and (kept := self._rows_in.get(database)):
            keystone = kept
            self._keystones.publish(keystone, url)
            keystone.set_password("admin", password)
        elif not keystone or uid not in self._bootstrapped_with:
            region = dig(obj, "spec.bootstrap.region", "RegionOne")
            in_catalog = url.replace(".svc:", ".svc.cluster.local:")
            keystone = self._keystones.add(
                namespace_of(obj), in_catalog, password, region=region, public_url=public_url
            )
        elif self._bootstrapped_with[uid] != password:
            keystone.set_password("admin", password)
        self._bootstrapped_with[uid] = password
        if database:
            self._rows_in[database] = keystone
        if public_url:
            self._keystones.publish(keystone, public_url)
        if not dig(obj, "spec.targetClusterRef"):
            self._expose(obj)
            if dig(obj, "spec.secretStoreRef"):
                self._back_up_keys(obj)
        return {"endpoint": url}

    def _expose(self, obj: Manifest) -> None:
        """What the API server's service proxy needs. No controller takes part, so it works at once."""
        name, namespace = name_of(obj), namespace_of(obj)
        endpoints = f"/api/v1/namespaces/{namespace}/endpoints"
        if self.api.request_if_present("GET", f"{endpoints}/{name}"):
            return
        if not self.read("ServiceAccount", namespace, "default"):
            raise NotReady("WaitingForDeployment", "Waiting for the default ServiceAccount")
        spec = {"nodeName": DEFAULT_NODE, "containers": [{"name": "keystone", "image": "keystone"}]}
        pod = self.api.apply(manifest("Pod", namespace, name, metadata=owned_by(obj), spec=spec))
        self.engine.stand_ins["Pod"].handle(pod)
        if not (address := dig(pod, "status.podIP")):
            self.engine.depend_on(("Pod", namespace, name))
            raise NotReady("WaitingForDeployment", "Waiting for the Keystone pod")
        ports = [{"port": _KEYSTONE_PORT}]
        self.api.apply(manifest("Service", namespace, name, metadata=owned_by(obj), spec={"ports": ports}))
        addresses = [{"ip": address, "targetRef": {"kind": "Pod", "namespace": namespace, "name": name}}]
        subsets = [{"addresses": addresses, "ports": ports}]
        self.api.request("POST", endpoints, {"metadata": {"name": name, **owned_by(obj)}, "subsets": subsets})

    def _back_up_keys(self, obj: Manifest) -> None:
        name, namespace = name_of(obj), namespace_of(obj)
        for keys in _KEY_SETS:
            self.create_secret(obj, f"{name}-{keys}", {"0": secrets.token_urlsafe(32)})
            spec = {
                "deletionPolicy": "Delete",
                "secretStoreRefs": [obj["spec"]["secretStoreRef"]],
                "selector": {"secret": {"name": f"{name}-{keys}"}},
                "data": [{"match": {"remoteRef": {"remoteKey": f"openstack/keystone/{namespace}/{name}/{keys}"}}}],
            }
            self.api.apply(
                manifest("PushSecret", namespace, f"{name}-{keys}-backup", metadata=owned_by(obj), spec=spec)
            )

    def finalize(self, obj: Manifest) -> None:
        self._keystones.withdraw(self._keystones.at(_url(obj)))
        backups = [("PushSecret", namespace_of(obj), f"{name_of(obj)}-{keys}-backup") for keys in _KEY_SETS]
        for backup in backups:
            self.api.delete(*backup)
        if any(self.read(*backup) for backup in backups):
            raise NotReady("FinalizingOpenBaoSecrets", "Waiting for the key backups to be purged")
        self._bootstrapped_with.pop(obj["metadata"]["uid"], None)


class Nova(Service):
    """Publishes the compute contract."""

    def converge(self, obj: Manifest) -> Manifest:
        shared_secret = self.secret_value(obj, "spec.metadata.sharedSecretRef", "shared_secret")
        if not shared_secret:
            raise NotReady("WaitingForMetadataSharedSecret", "Waiting for the metadata shared secret")
        buses = {"compute-config": "spec.messaging.secretRef"}
        if dig(obj, "spec.remoteCompute"):
            buses["remote-compute-config"] = "spec.remoteCompute.transportURLSecretRef"
        target = self.target_cluster(obj)
        for suffix, bus in buses.items():
            name = f"{name_of(obj)}-{suffix}"
            contract = {
                "nova-compute.conf": f"# {name}\n",
                "metadata_proxy_shared_secret": shared_secret,
                "password": self.secret_value(obj, "spec.serviceUser.secretRef", "password"),
                "transport_url": self.secret_value(obj, bus, "transport_url"),
            }
            self.engine.depend_on(("Secret", namespace_of(obj), name))
            if (target or self.api).secret(namespace_of(obj), name) != contract:
                metadata = {} if target else owned_by(obj)
                (target or self.api).put_secret(namespace_of(obj), name, contract, metadata=metadata)
        return {"computeConfigSecretRef": {"name": f"{name_of(obj)}-compute-config"}}


class CinderBackend(StandIn):
    kind = "CinderBackend"
    finalizer = "cinder.openstack.c5c3.io/service-remove"


class Neutron(Releasing):
    """Smalt reconciles Neutron itself, so this acts only in the namespaces that ask for it."""

    kind = "Neutron"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.namespaces: set[str] = set()

    def handle(self, obj: Manifest) -> None:
        if namespace_of(obj) in self.namespaces:
            super().handle(obj)


def _url(keystone: Manifest) -> str:
    return f"http://{name_of(keystone)}.{namespace_of(keystone)}.svc:{_KEYSTONE_PORT}/v3"

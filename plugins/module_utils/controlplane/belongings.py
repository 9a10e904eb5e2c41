"""Finding what a ControlPlane owns, in the groups in which it is taken down.

Objects are found by ownership and not by name, so a preserved service or a renamed child is found too.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ..api.resources import Manifest, resource
from ..api.services import SATELLITE_KINDS, SERVICE_KINDS
from ..credentials.korc import status
from ..credentials.korc.objects import GROUP as KORC_GROUP
from ..credentials.korc.objects import KINDS as KORC_KINDS
from ..engine.cluster import Cluster, address
from ..engine.overlay import has_labels
from ..engine.ownership import controller_of, ownership_labels, owns
from ..engine.record import cluster_title
from ..engine.retention import drops_data, kept_keys_prefix, outlives
from ..engine.run import Pass
from ..kube.client import describe
from ..kube.errors import Unreachable
from ..kube.targets import ClusterNotFound
from .identity.plane import access_of
from .identity.registration import Registration
from .layout import TENANT_STORE, Service, ServiceNamespace, layout
from .namespaces import NAMESPACE, REMOTE_FINALIZER, is_marked_by_another
from .schemas import databases_of

# In each list, what refers to something or depends on it comes first.
_KORC_KINDS = [f"{kind}.{KORC_GROUP}" for kind in KORC_KINDS]
_SERVICE_KINDS = [*SATELLITE_KINDS, *reversed(SERVICE_KINDS)]
_TENANT_STORE_KINDS = ("SecretStore", "Certificate", "ServiceAccount")
_RESIDUE_KINDS = [
    *("OpenBaoCluster", "OpenBaoTenant", "MariaDB", "Memcached", "PushSecret", "ExternalSecret"),
    *("VaultDynamicSecret", "Password", "Secret", "RoleBinding", "Role"),
    *_TENANT_STORE_KINDS,
]
# The metadata agents that read such a copy remove it themselves.
_AGENT_COPY = {"neutron.openstack.c5c3.io/metadata-shared-secret-mirror": "true"}
_EVERY_NAMESPACE = ""
_REGISTRATION_LABEL = "c5c3.io/keystoneservice-name"


class Found(NamedTuple):
    cluster: Cluster
    live: Manifest

    @property
    def title(self) -> str:
        place = f" on {cluster_title(self.cluster.name)}" if self.cluster.is_remote else ""
        return describe(*address(self.live)) + place


def owns_keystone_row(korc: Manifest) -> bool:
    """Whatever is not plainly an import or set to detach counts, since a leak must never go unreported."""
    return is_korc(korc) and not status.is_import(korc) and not status.is_detached(korc)


def is_korc(manifest: Manifest) -> bool:
    return bool(manifest["apiVersion"].startswith(f"{KORC_GROUP}/"))


class Belongings:
    def __init__(self, run: Pass) -> None:
        self.run = run
        self.home = run.management
        self.plane = layout(run.cr)
        self.drops_data = drops_data(run.cr["metadata"])

    def group(self, name: str) -> list[Found]:
        groups: dict[str, Callable[[], Iterator[Found]]] = {
            "registrations": self._registrations,
            "registration_children": self._registration_children,
            "korc": lambda: self._beside(_KORC_KINDS),
            "logins": self._logins,
            "push_secrets": self._push_secrets,
            "services_elsewhere": self._services_elsewhere,
            "keystone": lambda: self._beside(["Keystone"]),
            "message_bus": lambda: self._beside(["RabbitmqCluster"]),
            "openbao": self._openbao,
            "schema_users": self._schema_users,
            "stranded": self._stranded,
            "labelled": self._labelled,
        }
        return [found for found in groups[name]() if name == "stranded" or not self.stays(found.live)]

    def stays(self, live: Manifest) -> bool:
        is_barbicans = live["metadata"]["name"].startswith(f"{self.plane.services['barbican'].child}-")
        return outlives(self.run.cr, live) and not (self.loses_openbao if is_barbicans else self.drops_data)

    @cached_property
    def loses_openbao(self) -> bool:
        """Also with the plane's namespace, which takes neither its tenant nor its ClusterRoleBinding along."""
        return self.drops_data or self._is_leaving(self.plane.services["barbican"])

    def holds_data(self, own: ServiceNamespace) -> bool:
        """Whether something in the namespace stays. A MariaDB that the plane did not create has its schemas too."""
        if self.drops_data:
            return False
        clusters = self.clusters_of(own)
        if own.cluster and len(clusters) == 1:
            # The target is abandoned with all that it holds, and the twin has the UID by which a successor knows it.
            return True
        for cluster in clusters:
            owned = self._labelled_in(cluster, own.namespace, ("OpenBaoCluster", "Secret"))
            if cluster.list(resource("MariaDB"), namespace=own.namespace) or any(self.stays(one.live) for one in owned):
                return True
        return False

    @property
    def is_keystones_namespace_leaving(self) -> bool:
        return self._is_leaving(self.plane.services["keystone"])

    def _is_leaving(self, service: Service) -> bool:
        live = None if service.cluster else self.home.get(NAMESPACE, service.namespace)
        return live is not None and "deletionTimestamp" in live["metadata"]

    @property
    def service_places(self) -> list[tuple[Cluster, str]]:
        """With the plane's own namespace."""
        return [(self.home, self.plane.namespace), *self.places]

    def clusters_of(self, own: ServiceNamespace) -> list[Cluster]:
        """The management cluster, after the target unless that does not resolve or cannot have been written to."""
        if own.cluster and REMOTE_FINALIZER in self.run.cr["metadata"].get("finalizers", ()):
            with suppress(ClusterNotFound):
                target = self.run.cluster(own.cluster)
                if not target.namespaces or own.namespace in target.namespaces:
                    return [target, self.home]
        return [self.home]

    @cached_property
    def places(self) -> list[tuple[Cluster, str]]:
        """The service namespaces. The labels in one that a namesake plane has marked are that plane's."""
        return [
            (cluster, own.namespace)
            for own in self.plane.namespaces
            for cluster in self.clusters_of(own)
            if not (own.managed and is_marked_by_another(self.run, cluster, cluster.get(NAMESPACE, own.namespace)))
        ]

    def residue(self, cluster: Cluster, namespace: str) -> list[Found]:
        found = self._labelled_in(cluster, namespace, _RESIDUE_KINDS)
        return [each for each in found if not (has_labels(each.live, _AGENT_COPY) or self.stays(each.live))]

    def _beside(self, kinds: Sequence[str]) -> Iterator[Found]:
        for kind in kinds:
            yield from (Found(self.home, live) for live in self.home.list(resource(kind)) if owns(self.home, live))

    def _labelled_in(self, cluster: Cluster, namespace: str, kinds: Sequence[str]) -> Iterator[Found]:
        for kind in kinds:
            for live in cluster.list(resource(kind), ownership_labels(cluster), namespace):
                if owns(cluster, live):
                    yield Found(cluster, live)

    def _registrations(self) -> Iterator[Found]:
        yield from self._beside(["KeystoneService"])
        # A service that the spec has dropped leaves its registration in a namespace that the spec no longer names.
        labelled = self._labelled_in(self.home, _EVERY_NAMESPACE, ["KeystoneService"])
        yield from (found for found in labelled if found.live["metadata"]["namespace"] != self.plane.namespace)

    def _registration_children(self) -> Iterator[Found]:
        for _, stored in self._registrations():
            registration = Registration(stored)
            places = [(kind, self.plane.namespace) for kind in _KORC_KINDS]
            # Its password Secrets go by its own sweep, which K-ORC's finalizers no longer hold up.
            places += [(kind, registration.namespace) for kind in ("PushSecret", "ExternalSecret")]
            for kind, namespace in places:
                for live in self.home.list(resource(kind), namespace=namespace):
                    controlled = (controller_of(live) or {}).get("uid") == stored["metadata"]["uid"]
                    marked = controlled or has_labels(live, registration.labels)
                    if marked and registration.is_child_name(live["metadata"]["name"]):
                        yield Found(self.home, live)

    def _logins(self) -> Iterator[Found]:
        """The Secrets that K-ORC logs in with, after what would put one of them back."""
        access, secret = access_of(self.run.cr), resource("Secret")
        supplier = self.home.get(resource("ExternalSecret"), access.clouds_secret)
        if supplier is None or owns(self.home, supplier):
            copy = self.home.get(secret, access.clouds_secret)
            controller = controller_of(copy) or {} if copy else {}
            is_supplied = (controller.get("kind"), controller.get("name")) == ("ExternalSecret", access.clouds_secret)
            yield from (Found(self.home, live) for live in (supplier, copy if is_supplied else None) if live)
        if (password := self.home.get(secret, access.password_cloud)) and owns(self.home, password):
            yield Found(self.home, password)

    def _push_secrets(self) -> Iterator[Found]:
        """Without those by which a later stage puts the backups of Keystone's keys back."""
        spared = kept_keys_prefix(self.plane.name)
        return (found for found in self._all_push_secrets() if not found.live["metadata"]["name"].startswith(spared))

    def _all_push_secrets(self) -> Iterator[Found]:
        yield from self._beside(["PushSecret"])
        # A target that is down holds up a later stage. It must not keep this one from releasing what is at home.
        with suppress(Unreachable):
            for cluster, namespace in self.places:
                yield from self._labelled_in(cluster, namespace, ["PushSecret"])

    def _services_elsewhere(self) -> Iterator[Found]:
        for own in self.plane.namespaces:
            yield from self._labelled_in(self.home, own.namespace, _SERVICE_KINDS)
        for cluster, namespace in self.places:
            yield from self._labelled_in(cluster, namespace, ["OpenBaoCluster"])
            yield from self._dropped_databases(cluster, namespace)

    def _schema_users(self) -> Iterator[Found]:
        """The volume of a MariaDB outlives it, so a schema is destroyed only if it is dropped while that runs."""
        if self.drops_data:
            yield from self._beside([kind for kind in _SERVICE_KINDS if kind != "Keystone"])
            yield from self._dropped_databases(self.home, self.plane.namespace)

    def _dropped_databases(self, cluster: Cluster, namespace: str) -> Iterator[Found]:
        services = self.plane.services.values() if self.drops_data else ()
        return (Found(cluster, live) for live in databases_of(self.run, cluster, namespace, services))

    def _stranded(self) -> Iterator[Found]:
        """What the deletion of the plane's namespace has left terminating. Any registration's children count."""
        access, keystone = access_of(self.run.cr), self.plane.services["keystone"]
        logins = (access.clouds_secret, access.password_cloud)

        def is_stranded(live: Manifest) -> bool:
            name, spec = live["metadata"]["name"], live.get("spec", {})
            is_ours = owns(self.home, live) or _REGISTRATION_LABEL in live["metadata"].get("labels", {})
            if live["kind"] == "PushSecret":
                is_backup = name in (f"{keystone.child}-{keys}-keys-backup" for keys in ("credential", "fernet"))
                return (is_ours or is_backup) and any(
                    one.get("name") == TENANT_STORE for one in spec["secretStoreRefs"]
                )
            return is_ours and (not is_korc(live) or spec["cloudCredentialsRef"]["secretName"] in logins)

        for kind in ("PushSecret", "OpenBaoCluster", *_KORC_KINDS, "Secret"):
            yield from (Found(self.home, live) for live in self.home.list(resource(kind)) if is_stranded(live))

    def _openbao(self) -> Iterator[Found]:
        instances = list(self._beside(["OpenBaoCluster"]))
        if instances and self.drops_data:
            yield from self._beside(["BarbicanSecretStore", "Barbican"])
            yield from instances

    def _labelled(self) -> Iterator[Found]:
        """Only where the plane has worked: a backup of one of its objects in another namespace has the labels too.

        What has a controller is left to the garbage collector.
        """
        traces = self._labelled_in(self.home, _EVERY_NAMESPACE, _TENANT_STORE_KINDS)
        namespaces = {self.plane.namespace, *(own.namespace for own in self.plane.namespaces)}
        for namespace in sorted(namespaces | {found.live["metadata"]["namespace"] for found in traces}):
            members = [*self._labelled_in(self.home, namespace, _SERVICE_KINDS), *self.residue(self.home, namespace)]
            yield from (found for found in members if not controller_of(found.live))
        # Barbican's tenant is in the OpenBao operator's namespace.
        for cluster, namespace in self.service_places:
            tenants = self._labelled_in(cluster, _EVERY_NAMESPACE, ["OpenBaoTenant"])
            yield from (found for found in tenants if found.live["spec"].get("targetNamespace") == namespace)

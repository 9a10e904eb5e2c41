"""What a cluster still lacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ansible_collections.smalt.openstack.plugins.module_utils.api.admission import Review
from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.neighbours import (
    SHARED_STORE,
    other_versions,
    provider_of,
)
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import (
    RESOURCES,
    Manifest,
    Resource,
    resource,
)
from ansible_collections.smalt.openstack.plugins.module_utils.api.schema.shape import conform
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.layout import layout
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.openbao_access import ISSUER
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.inputs import Wanted
from ansible_collections.smalt.openstack.plugins.module_utils.converge.inventory import Inventory
from ansible_collections.smalt.openstack.plugins.module_utils.converge.needs import (
    CLUSTER_ISSUER,
    REQUIRED,
    Need,
    needs_of,
)
from ansible_collections.smalt.openstack.plugins.module_utils.converge.submitting import CRD, absent_crds
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.korc.dialling import service_behind
from ansible_collections.smalt.openstack.plugins.module_utils.engine.ownership import controller_of
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import cluster_title
from ansible_collections.smalt.openstack.plugins.module_utils.kube.access import is_allowed
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import ApiError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.versions import served_instead
from smalt.shim.controllers import CONTROLLERS
from smalt.workstation.checks import NOT_CHECKED, Check, unchecked
from smalt.workstation.references import check_objects
from smalt.workstation.unserved import unserved_in_use
from smalt.workstation.versions import lacking_fields

_READ = ("get", "list")
_WRITE = (*_READ, "create", "update", "patch", "delete")
_PARALLEL_QUESTIONS = 8
# A verb, a kind, a namespace and a subresource.
_Permission = tuple[str, Resource, str, str]


class Preflight:
    """With no files it looks at the stored resources, and where there are none, at what any might need."""

    def __init__(self, connection: Connection, objects: Sequence[Wanted]) -> None:
        self._connection = connection
        self._inventory = Inventory(connection)
        self._objects = objects
        self._unreadable: list[Check] = []
        self._stored = list(self._stored_in(connection.chosen_namespace))
        ours = [wanted.manifest for wanted in objects if wanted.is_smalts]
        self._subjects = ours if objects else [cr for cr in self._stored if not controller_of(cr)]
        self._needs = {need: Ref.of(cr) for cr in self._subjects for need in needs_of(cr)}

    @property
    def subjects(self) -> list[Ref]:
        """The resources whose needs it checks."""
        return list(map(Ref.of, self._subjects))

    def run(self) -> list[Check]:
        neighbours = self._neighbours(self._needs, "missing") if self._subjects else self._everything()
        takeover = [*self._dropped_fields(), *self._unserved_kinds()]
        return [*self._own_crds(), *neighbours, *self._permissions(), *takeover, *self._unreadable]

    def _stored_in(self, namespace: str) -> Iterator[Manifest]:
        for kind in KINDS.values():
            try:
                yield from self._connection.list(kind.resource, namespace)
            except ApiError as error:
                self._unreadable.append(unchecked("field", kind.resource.qualified_name, str(error)))

    def _own_crds(self) -> Iterator[Check]:
        absent = [crd["metadata"]["name"] for crd in absent_crds(self._connection)]
        if absent and not is_allowed(self._connection.client, "create", CRD):
            yield Check("missing", "crd", "Smalt's CRDs", f"this user may not install {', '.join(absent)}")
        else:
            yield Check("ok", "crd", "Smalt's CRDs", f"smalt apply will install {len(absent)}" if absent else "")

    def _everything(self) -> Iterator[Check]:
        kinds = (kind for kind in RESOURCES if _is_neighbour(kind))
        shared = (Need(resource("ClusterSecretStore"), name=SHARED_STORE), Need(CLUSTER_ISSUER, name=ISSUER["name"]))
        yield from self._neighbours(dict.fromkeys((*map(Need, kinds), *shared), Ref("", "", "")), "warning")

    def _neighbours(self, needs: dict[Need, Ref], severity: str) -> Iterator[Check]:
        groups: dict[tuple[str, str], list[Need]] = defaultdict(list)
        for need in needs:
            groups[need.cluster, need.kind.api_version].append(need)
        for (cluster, version), group in groups.items():
            client = self._inventory.client_for(cluster, needs[group[0]])
            place = cluster and f" on {cluster_title(cluster)}"
            kinds = {one.kind for one in group if one.level == REQUIRED and one.kind in RESOURCES}
            if kinds := set(filter(_is_neighbour, kinds)):
                yield (
                    _release(client, kinds, version + place, severity) if client else unchecked("crd", version + place)
                )
            yield from check_objects(client, [one for one in group if one.name], self._objects, severity)
        yield from (Check(severity, "object", "target cluster", gap) for gap in self._inventory.gaps)

    def _permissions(self) -> Iterator[Check]:
        wanted: set[_Permission] = {("list", resource("Lease"), "", "")}
        for cr in self._subjects:
            ref = Ref.of(cr)
            wanted |= {(verb, resource(ref.kind), ref.namespace, "") for verb in (*_READ, "create", "update")}
            try:
                operator = self._connection.operator_of(ref)
            except ApiError:
                operator = None
            if operator and operator.holder:
                yield Check("ok", "operator", str(ref), f"{operator.holder} holds {operator.lease} and does the passes")
            else:
                wanted |= {*self._for_passes(ref), *self._for_logins(cr)}
        asked = sorted(wanted, key=lambda one: (one[2], one[1].qualified_name, one[3], _WRITE.index(one[0])))
        with ThreadPoolExecutor(_PARALLEL_QUESTIONS) as pool:
            answers = list(pool.map(lambda one: is_allowed(self._connection.client, *one), asked))
        denied: dict[str, list[str]] = defaultdict(list)
        for (verb, kind, namespace, part), allowed in zip(asked, answers, strict=True):
            if not allowed:
                scope = f"in {namespace}" if namespace and kind.namespaced else "cluster-wide"
                denied[f"{kind.qualified_name}{part and f'/{part}'} {scope}"].append(verb)
        for subject, verbs in denied.items():
            yield Check("missing", "permission", subject, f"this user may not {', '.join(verbs)}")
        if not denied:
            yield Check("ok", "permission", "this user's permissions")

    def _for_passes(self, ref: Ref) -> Iterator[_Permission]:
        """On the management cluster. A target cluster is reached with its registration's credentials."""
        needed = {need.kind for need in self._needs if not need.cluster}
        for controller in CONTROLLERS.values():
            if ref.kind not in controller.playbooks and ref.kind != "ControlPlane":
                continue
            for verbs, kinds in ((_WRITE, controller.writes), (_READ, (*controller.reads, *controller.polls))):
                used = (kind for kind in map(resource, kinds) if kind in needed or not _is_neighbour(kind))
                yield from ((verb, kind, ref.namespace, "") for kind in used for verb in verbs)
        yield from (("patch", resource(ref.kind), ref.namespace, part) for part in ("", "status"))
        yield from ((verb, resource("Lease"), ref.namespace, "") for verb in ("get", "create", "update", "delete"))
        yield "create", resource("Event"), ref.namespace, ""
        if ref.kind in ("ControlPlane", "Neutron"):
            yield "get", resource("Service"), ref.namespace, "proxy"

    def _for_logins(self, cr: Manifest) -> Iterator[_Permission]:
        plane = cr if cr["kind"] == "ControlPlane" else None
        if cr["kind"] == "KeystoneService":
            named = cr.get("spec", {}).get("controlPlaneRef", {})
            ref = Ref("ControlPlane", named.get("namespace") or Ref.of(cr).namespace, named.get("name", ""))
            with suppress(ApiError):
                plane = self._connection.read(ref)
        if plane and (service := service_behind(layout(plane).auth_url)):
            yield from ((verb, resource("Service"), service.namespace, "proxy") for verb in ("get", "create"))

    def _unserved_kinds(self) -> Iterator[Check]:
        """Files with only Neutron's kinds can go beside a c5c3-operator that stays."""
        group = resource("ControlPlane").group
        spares_it = bool(self._objects) and all(wanted.resource.group != group for wanted in self._objects)
        step = "keep the c5c3-operator and replace only the neutron-operator, or first move their users off them"
        for kind, finding in unserved_in_use(self._connection):
            message = f"Smalt does not serve this kind; {finding}"
            yield Check("warning" if spares_it else "missing", "kind", kind.kind, message, step)

    def _dropped_fields(self) -> Iterator[Check]:
        checks = []
        for cr in self._stored:
            review = Review()
            conform(review, "", KINDS[cr["kind"]].definition.root, cr)
            for finding in review.errors:
                unknown = finding.message.startswith("unknown field")
                message = "Smalt's CRD would drop this field" if unknown else f"for Smalt this {finding.message}"
                checks.append(Check("missing", "field", f"{Ref.of(cr)} {finding.path}", message))
        yield from checks
        if self._stored and not checks:
            yield Check("ok", "field", "stored fields", "Smalt's CRDs would drop none")


def _release(client: Client, kinds: set[Resource], subject: str, severity: str) -> Check:
    """Whether the operator behind these kinds of one API version is there, and new enough."""
    provider = provider_of(next(iter(kinds)).group)
    step = f"install {provider.release}" if provider else ""
    absent = sorted(kinds - client.served(next(iter(kinds)).api_version), key=lambda kind: kind.qualified_name)
    for kind in absent:
        if served := served_instead(client, kind):
            finding, step = other_versions(kind.qualified_name, served, kind.version)
            return Check(severity, "crd", subject, f"{kind.qualified_name} {finding}", step)
    if absent:
        return Check(
            severity, "crd", subject, f"not installed: {', '.join(one.qualified_name for one in absent)}", step
        )
    try:
        lacking = sorted(lacking_fields(client, kinds))
    except ApiError as error:
        return Check("warning", "crd", subject, f"installed, but its age is {NOT_CHECKED}: {error}")
    if lacking:
        return Check(severity, "crd", subject, f"too old: it has no {', '.join(lacking)}", step)
    return Check("ok", "crd", subject)


def _is_neighbour(kind: Resource) -> bool:
    """Whether another operator's CRD provides it."""
    optional = kind.group in ("gateway.networking.k8s.io", "autoscaling.k8s.io")
    return optional or ("." in kind.group and not kind.group.endswith(".k8s.io") and kind.kind not in KINDS)

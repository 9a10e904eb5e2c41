"""Labelling the children of a release that marked them by owner reference alone, once they have lost that.

Nothing on them proves whose they are. So this goes by the names that such a release gave, and a person confirms it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..api.kinds import KINDS
from ..api.resources import Manifest, resource, resource_of
from ..api.services import SERVICES
from ..engine.children import CHILD_KINDS, CLAIMED, is_neighbours_product
from ..engine.overlay import published_secret
from ..engine.ownership import controller_of, labels_of, login_generator_of
from ..kube.client import FIELD_MANAGER, MERGE_PATCH
from ..kube.digests import digest
from ..kube.errors import failing_as
from .connection import Connection, Ref
from .family import PLANE, PROJECTED, is_owner, namespaces_of

_OWNER_LABELS = ("c5c3.io/controlplane-name", "c5c3.io/keystoneservice-name", "openstack.c5c3.io/owner-name")
_BACKING = ("MariaDB", "Memcached", "RabbitmqCluster")
_WORKLOADS = "@(-periodic-workers|-ovn-maintenance-worker)?"
_LOGINS = [login for service in SERVICES.values() for login in service.logins]
_STEMS, _ROLES = ("|".join(getattr(login, part) for login in _LOGINS) for part in ("stem", "role"))
_OF_KORC = "@-(domain-default|user-admin|region|identity-(service|endpoint(-[a-z]+)?)|admin-app-credential.*)"
# By the owner's kind and the child's, with `@` for the owner's name. The empty kind stands for K-ORC's.
_NAMES = {
    "Neutron": {
        "ConfigMap": "@-config-[0-9a-f]{8}",
        "CronJob": "@-ovn-db-sync",
        "Deployment": _WORKLOADS,
        "Job": "@-db-(sync|expand|migrate|contract)",
        "Secret": "@-(db-connection|transport-url|ovn-client|escaped-passwords|config-[0-9a-f]{8})",
        "VerticalPodAutoscaler": _WORKLOADS,
        **dict.fromkeys(("Database", "Grant", "User", "Service", "HTTPRoute", "NetworkPolicy"), "@"),
        **dict.fromkeys(("HorizontalPodAutoscaler", "PodDisruptionBudget"), "@"),
    },
    "NeutronMetadataAgent": {
        "ConfigMap": "@-config-[0-9a-f]{8}",
        "Secret": "@-(transport-url|ovn-client|escaped-passwords|config-[0-9a-f]{8})",
        **dict.fromkeys(("DaemonSet", "VerticalPodAutoscaler"), "@-metadata-agent"),
    },
    "KeystoneService": {
        "ExternalSecret": "@-credentials",
        **dict.fromkeys(("", "PushSecret", "Secret"), "@-{hash}-registration-.+"),
    },
    PLANE: {
        "": _OF_KORC,
        "Certificate": f"eso-tenant-client-tls|@-({_STEMS})-db-openbao-client|@-barbican-bao-tls-(server|ca)",
        "ExternalSecret": f"@-(({_STEMS})-db-credentials|keystone-admin-credentials|nova-metadata-secret)|{{clouds}}",
        "KeystoneService": f"@-({'|'.join(SERVICES)}|neutron-nova|nova-hypervisor-operator)",
        "OpenBaoCluster": "@-barbican-bao",
        "OpenBaoTenant": "@-barbican-bao-tenant",
        "Password": "@-nova-metadata-secret",
        "PushSecret": "@-admin-app-credential-backup",
        "Secret": "@-(admin-app-credential|admin-password-cloud|(cinder|neutron|nova|nova-remote)-messaging(-ca)?)",
        "SecretStore": "openbao-tenant-store",
        "ServiceAccount": f"eso-tenant-auth|({_ROLES})-db-creds|@-barbican-bao-provisioner",
        "VaultDynamicSecret": f"@-({_STEMS})-db-credentials",
        **dict.fromkeys(("Role", "RoleBinding"), "@-barbican-bao-provisioner-token"),
        **{service.kind: f"@-{service.name}" for service in SERVICES.values()},
        **{kind: f"@-{service.name}-.+" for service in SERVICES.values() for kind in service.satellites},
    },
}


class Adoption(NamedTuple):
    owner: Manifest
    child: Manifest


def adoptions(connection: Connection, owners: Sequence[Manifest], spared: Sequence[Ref] = ()) -> list[Adoption]:
    """For these resources, and for those that a plane among them projects. `spared` has kinds in lower case."""
    found: list[Adoption] = []
    queue = list(owners)
    for owner in queue:
        taken = [
            child
            for child in _strays(connection, owner)
            if Ref(child["kind"].lower(), "", child["metadata"]["name"]) not in spared
            and not any(child == earlier.child for earlier in found)
        ]
        found += (Adoption(owner, child) for child in taken)
        for kind in PROJECTED if owner["kind"] == PLANE else ():
            stored = (one for place in namespaces_of(owner) for one in connection.list(resource(kind), place))
            queue += (one for one in stored if (one in taken or is_owner(owner, one)) and one not in queue)
    return found


def adopt(connection: Connection, chosen: Sequence[Adoption]) -> None:
    """Only the objects that were shown. Each owner's next pass then adds its owner references."""
    for owner, child in chosen:
        _patch(connection, child, {"labels": labels_of(owner)})
    for owner in {Ref.of(one.owner): one.owner for one in chosen}.values():
        _patch(connection, owner, {"annotations": {CLAIMED: None}})


def _patch(connection: Connection, live: Manifest, metadata: Manifest) -> None:
    ref, body = Ref.of(live), {"metadata": {**metadata, "uid": live["metadata"]["uid"]}}
    with failing_as("", prefix=f"marking {ref}"):
        connection.client.call("PATCH", resource_of(live), *ref[1:], body=body, content_type=MERGE_PATCH)


def _strays(connection: Connection, stored: Manifest) -> Iterator[Manifest]:
    """Children anywhere but beside their owner have always had labels."""
    owner = KINDS[stored["kind"]].default(stored)
    if owner["spec"].get("targetClusterRef"):
        return
    namespace = owner["metadata"]["namespace"]
    centrals = connection.list(resource("OVNCentral"), namespace)
    inputs = {*_referenced(owner["spec"]), *map(published_secret, centrals)}
    for kind in CHILD_KINDS.get(owner["kind"], ()):
        with failing_as("", prefix=f"listing {resource(kind).qualified_name}"):
            listed = connection.list(resource(kind), namespace)
        for live in listed:
            name, labels = live["metadata"]["name"], live["metadata"].get("labels", {})
            if controller_of(live) or labels.keys() & _OWNER_LABELS or is_neighbours_product(owner, live):
                continue
            # New labels would cost such an ExternalSecret its login, and its generator's count for it.
            if "deletionTimestamp" in live["metadata"] or login_generator_of(live):
                continue
            if kind in _BACKING:
                # One that you made has the same name.
                managers = {entry["manager"] for entry in live["metadata"].get("managedFields", ())}
                is_child = name in inputs and FIELD_MANAGER in managers
            else:
                is_child = _has_childs_name(owner, kind, name) and not (kind == "Secret" and name in inputs)
            if is_child:
                yield live


def _has_childs_name(owner: Manifest, kind: str, name: str) -> bool:
    if kind in SERVICES["cinder"].satellites:
        # These have the name of their entry, with no prefix.
        block = owner["spec"]["services"].get("cinder", {})
        entries = block.get("backends", ()) if kind == "CinderBackend" else [block.get("backupBackend", {})]
        return any(entry.get("name") == name for entry in entries)
    _, namespace, own = Ref.of(owner)
    clouds = owner["spec"].get("korc", {}).get("adminCredential", {}).get("cloudCredentialsRef", {}).get("secretName")
    pattern = _NAMES[owner["kind"]].get("" if "k-orc" in kind else kind, "")
    for word, value in {"@": own, "{hash}": digest(f"{namespace}/{own}")[:8], "{clouds}": clouds or ""}.items():
        pattern = pattern.replace(word, re.escape(value))
    return re.fullmatch(pattern, name) is not None


def _referenced(value: Any) -> Iterator[str]:
    """The names of all that a spec refers to."""
    if isinstance(value, list):
        for item in value:
            yield from _referenced(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key.endswith("Ref") and isinstance(item, dict) and "name" in item:
                yield item["name"]
            yield from _referenced(item)

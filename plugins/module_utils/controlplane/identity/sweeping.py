"""Deleting the children that a KeystoneService no longer declares."""

from collections.abc import Iterator

from ...api.resources import Manifest, resource
from ...credentials.korc.objects import korc_kind
from ...credentials.values import SECRET
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from ...kube.errors import StepError
from .registration import Registration

CATALOG_KINDS = ("Endpoint", "Region", "Service")
# What refers to something goes before it.
_KORC_KINDS = ("RoleAssignment", "Role", *CATALOG_KINDS, "User", "Project", "Domain")


def sweep(cluster: Cluster, registration: Registration, everything: bool, best_effort: bool) -> list[Manifest]:
    """Returns what was deleted, or is still terminating."""
    kept = set() if everything else registration.declared_names()
    keeps_passwords = bool(registration.account) and not everything
    swept = []
    try:
        for child in _candidates(cluster, registration, kept, everything):
            name = child["metadata"]["name"]
            declared = name in kept or (keeps_passwords and name.startswith(registration.password_prefix))
            if not declared and registration.is_child_name(name) and owns(cluster, child):
                _delete(cluster, child, best_effort)
                swept.append(child)
    except StepError as error:
        _excuse(cluster, error, best_effort)
    return swept


def _candidates(cluster: Cluster, registration: Registration, kept: set[str], everything: bool) -> Iterator[Manifest]:
    # Without the labels, a change to any registration's child would wake all the others.
    labels = None if everything else registration.labels
    for kind in _KORC_KINDS:
        yield from cluster.list(korc_kind(kind), labels, registration.plane_namespace)
    for kind, name in (("PushSecret", f"{registration.prefix}backup"), ("ExternalSecret", registration.secret_name)):
        if name not in kept and (syncer := cluster.get(resource(kind), name)):
            yield syncer
    for namespace in dict.fromkeys((registration.namespace, registration.plane_namespace)):
        yield from cluster.list(SECRET, labels, namespace)


def _delete(cluster: Cluster, child: Manifest, best_effort: bool) -> None:
    try:
        cluster.delete(child)
    except StepError as error:
        _excuse(cluster, error, best_effort)


def _excuse(cluster: Cluster, error: StepError, best_effort: bool) -> None:
    if not best_effort:
        raise error
    cluster.run.warnings.append(f"A child may be left behind: {error}")

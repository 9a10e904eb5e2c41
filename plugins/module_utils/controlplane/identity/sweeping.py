"""Deleting the children that a KeystoneService no longer declares."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...api.resources import Manifest, resource
from ...credentials.korc.objects import korc_kind
from ...credentials.korc.releasing import release_from
from ...credentials.values import SECRET
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from ...kube.errors import StepError
from .parting import settle
from .registration import Registration

CATALOG_KINDS = ("Endpoint", "Region", "Service")
# What refers to something goes before it.
_KORC_KINDS = ("RoleAssignment", "Role", *CATALOG_KINDS, "User", "Project", "Domain")


def sweep(
    cluster: Cluster, registration: Registration, mark: str, everything: bool, keep: bool, best_effort: bool
) -> list[Manifest]:
    """Returns what was deleted, or is still terminating. With `keep`, Keystone and the store stay as they are."""
    kept = set() if everything else registration.declared_names()
    keeps_passwords = bool(registration.account) and not everything
    children, going = [], []
    with _excusing(cluster, best_effort):
        for child in _candidates(cluster, registration, kept, everything):
            name = child["metadata"]["name"]
            if registration.is_child_name(name) and owns(cluster, child):
                children.append(child)
                if not (name in kept or (keeps_passwords and name.startswith(registration.password_prefix))):
                    going.append(child)
    # A failure here stops even the best effort, since a row that must stay could go.
    settle(cluster, registration, mark, children, going, keep)
    for child in going:
        with _excusing(cluster, best_effort):
            cluster.delete(child)
            if keep and child["kind"] in _KORC_KINDS:
                # K-ORC would log in first, and its login may have gone with the plane.
                release_from(cluster, child)
    return going


def _candidates(cluster: Cluster, registration: Registration, kept: set[str], everything: bool) -> Iterator[Manifest]:
    # Without the labels, a change to any registration's child would wake all the others.
    labels = None if everything else registration.labels
    for kind in _KORC_KINDS:
        yield from cluster.list(korc_kind(kind), labels, registration.plane_namespace)
    syncers = {f"{registration.prefix}backup": "PushSecret"}
    syncers |= dict.fromkeys((registration.secret_name, registration.lookup_name), "ExternalSecret")
    for name, kind in syncers.items():
        if name not in kept and (syncer := cluster.get(resource(kind), name)):
            yield syncer
    for namespace in dict.fromkeys((registration.namespace, registration.plane_namespace)):
        yield from cluster.list(SECRET, labels, namespace)


@contextmanager
def _excusing(cluster: Cluster, best_effort: bool) -> Iterator[None]:
    try:
        yield
    except StepError as error:
        if not best_effort:
            raise
        cluster.run.warnings.append(f"A child may be left behind: {error}")

"""What a cluster's loss leaves of a plane's identity, in a sandbox that goes on running."""

from contextlib import suppress

from smalt_sandbox import manifest
from smalt_sandbox.api import ApiError
from tests.support.identity import korc
from tests.support.planes import create_plane

# What refers to something comes before it.
KORC_KINDS = ("RoleAssignment", "Role", "Endpoint", "Service", "Region", "ApplicationCredential", "User", "Project")
KORC_KINDS = tuple(map(korc, (*KORC_KINDS, "Domain")))


def vanish(api, kind, namespace, name):
    """Its controller gets no chance to remove anything from Keystone or the store."""
    if not (live := api.get(kind, namespace, name)):
        return
    if kind == "PushSecret":
        api.patch(kind, namespace, name, {"spec": {"deletionPolicy": "None"}})
    elif live.get("spec", {}).get("managementPolicy") == "managed":
        api.patch(kind, namespace, name, {"spec": {"managedOptions": {"onDelete": "detach"}}})
    api.delete(kind, namespace, name)
    with suppress(ApiError):
        api.patch(kind, namespace, name, {"metadata": {"finalizers": None}})
    api.wait_until_gone(kind, namespace, name)


def lose_identity(api, namespace, plane="cloud"):
    """Everything that K-ORC, the registrations and the admin credential had in the cluster. No pass may be running."""
    for kind in (*KORC_KINDS, "PushSecret", "ExternalSecret", "Secret", "KeystoneService"):
        for name in (found["metadata"]["name"] for found in api.list(kind, namespace)):
            is_login = name.startswith((f"{plane}-admin-", f"{plane}-controlplane-", "k-orc-"))
            if kind in (*KORC_KINDS, "KeystoneService") or is_login or "-registration-" in name:
                vanish(api, kind, namespace, name)


def from_git(stored):
    metadata = stored["metadata"]
    return manifest(stored["kind"], metadata["namespace"], metadata["name"], spec=stored["spec"])


def rows_of(keystone):
    kinds = ("ApplicationCredential", "Endpoint", "Project", "Region", "RoleAssignment", "Service", "User")
    return {kind: sorted(keystone.find(kind), key=lambda row: row["id"]) for kind in kinds}


def stored_in(vault, namespace):
    return {path: vault.read(path) for path in vault.paths(namespace)}


def forget_status(plane, *kinds):
    for kind in kinds:
        for found in plane.api.list(kind, plane.namespace):
            plane.api.patch_status(kind, plane.namespace, found["metadata"]["name"], None)


def survivors(plane):
    """Keystone's key backups are its own operator's."""
    stored = {path: data for path, data in stored_in(plane.vault, plane.namespace).items() if "-keys" not in path}
    return rows_of(plane.keystone), stored


def plane_with_placement(sandbox, drive):
    """The body of a fixture that gives a module one converged plane with a registration."""
    with sandbox.namespace() as namespace:
        plane = create_plane(sandbox, drive, namespace, services={"placement": {}}, regionDescription="First")
        plane.converge_all()
        plane.keystone, plane.vault = sandbox.stand_ins.keystones[namespace], sandbox.stand_ins.vault
        plane.placement = plane.dependents()[0]
        yield plane

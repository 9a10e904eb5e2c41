"""What a plane does for namespaces that are not its own: tenant stores for registrations, and assignments."""

import socket
from pathlib import Path

from smalt_sandbox import manifest
from smalt_sandbox.targets import deregister, register
from tests.support.services import reports, run_failing, settle

TRIO = {
    "ServiceAccount": "eso-tenant-auth",
    "Certificate": "eso-tenant-client-tls",
    "SecretStore": "openbao-tenant-store",
}


def test_an_allowed_namespace_has_a_store_for_as_long_as_it_has_a_registration(sandbox, api, new_plane, namespace):
    def register_in(tenant, plane_namespace=namespace):
        spec = {"controlPlaneRef": {"name": "cloud", "namespace": plane_namespace}, "catalog": {"serviceType": "dns"}}
        api.create(manifest("KeystoneService", tenant, "dns", spec=spec))

    def trio(tenant):
        return [kind for kind, name in TRIO.items() if api.get(kind, tenant, name)]

    def verdict(requeue=None):
        assert plane.run().requeue == requeue
        return reports(plane, "RegistrationTenantStores")["RegistrationTenantStores"]

    with sandbox.namespace(f"{namespace}-a") as a, sandbox.namespace(f"{namespace}-b") as b:
        register_in(a, "another")
        plane = new_plane(korc={"serviceRegistrations": {"allowedNamespaces": [a, b, namespace]}})
        settle(plane)
        unused = ("NoRegistrationNamespaces", "No allowed namespace holds a KeystoneService")
        assert (verdict(), trio(a)) == (unused, [])

        api.delete("KeystoneService", a, "dns")
        register_in(a)
        register_in(b)
        api.create(manifest("ServiceAccount", a, "eso-tenant-auth"))
        with sandbox.stand_ins.hold(b, "SecretStore"):
            refusal = f"ServiceAccount {a}/eso-tenant-auth exists and is not owned by ControlPlane {namespace}/cloud"
            assert verdict(10) == ("ProvisioningError", f"The tenant store failed in {a}: {refusal}")
            assert (plane.record.outcome, trio(b)) == ("waiting", list(TRIO))
            api.delete("ServiceAccount", a, "eso-tenant-auth")
            plane.run()
            api.wait_for_condition("SecretStore", a, "openbao-tenant-store")
            reason, message = verdict(10)
            assert reason == "SecretStoreNotReady"
            assert message.startswith(f'SecretStore "openbao-tenant-store" is not ready in {b}: it')
        assert verdict() == ("RegistrationTenantStoresReady", "Registering namespaces with a ready tenant store: 2")

        plane.edit(korc={"serviceRegistrations": None})
        api.delete("KeystoneService", b, "dns")
        run_failing(plane, "/certificates/", "DELETE")
        assert trio(b) == ["ServiceAccount", "Certificate"]
        assert (verdict(), trio(a), trio(b), trio(namespace)) == (unused, list(TRIO), [], list(TRIO))

        plane.edit(secretStoreRef={"name": "openbao-cluster-store"})
        plane.reach("RegistrationTenantStoresReady", "StoreRefOverridden")
        assert 'ClusterSecretStore "openbao-cluster-store"' in plane.condition("RegistrationTenantStoresReady")[2]


def test_each_assigned_namespace_is_reported(sandbox, api, new_plane, namespace):
    ns = namespace
    plane = new_plane(namespaceAssignments=[{"namespace": "default", "allowedRoles": ["member"]}])
    assert settle(plane).requeue is None
    assigned = {"namespace": "default", "clusterReachable": True, "namespaceExists": True, "reason": "Assigned"}
    assert plane.status["namespaceAssignments"] == [assigned | {"allowedRoles": ["member"]}]

    def assign(*places):
        entries = [{"namespace": name} | ({"targetClusterRef": {"name": on}} if on else {}) for name, on in places]
        plane.edit(namespaceAssignments=entries)
        mark = sandbox.audit.mark()
        assert plane.run().requeue == 60
        assert plane.writes_since(mark, kind="Namespace") == []
        found = plane.status["namespaceAssignments"]
        assert [{key: entry[key] for key in wanted} for entry, wanted in zip(found, entries, strict=True)] == entries
        return [
            (each["reason"], each["clusterReachable"], each["namespaceExists"], each.get("message")) for each in found
        ]

    with sandbox.namespace(f"{ns}-old") as old:
        api.create(manifest("ConfigMap", old, "held", metadata={"finalizers": ["example.com/held"]}))
        api.delete("Namespace", "", old)
        assert assign(("default", ""), ("later", ""), (old, "")) == [
            ("Assigned", True, True, None),
            ("NamespaceNotFound", True, False, 'namespace "later" does not exist on the management cluster'),
            ("NamespaceTerminating", True, True, f'namespace "{old}" on the management cluster is being deleted'),
        ]
    ready = ("True", "NamespaceAssignmentsReady", "Assigned namespaces: 3; not created yet: 1")
    assert plane.condition("NamespaceAssignmentsReady") == ready

    # The sandbox serves as its own target, for a user who may read one namespace. Another target accepts no connection.
    rule = {"apiGroups": [""], "resources": ["namespaces"], "resourceNames": ["default"], "verbs": ["get"]}
    register(sandbox, "strict", Path(sandbox.users.kubeconfig("reads-one-namespace", [rule])))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"https://127.0.0.1:{deaf.getsockname()[1]}"
        register(sandbox, "down", Path(sandbox.kubeconfig).read_text().replace(sandbox.server, address))
        forbidden, allowed, first, second = assign(("a", "strict"), ("default", "strict"), ("a", "down"), ("b", "down"))
        deregister(sandbox, "down")
    assert allowed == ("Assigned", True, True, None)
    assert forbidden[:3] == first[:3] == second[:3] == ("ClusterUnreachable", False, False)
    assert forbidden[3].startswith('getting namespace "a": namespaces "a" is forbidden')
    cause = first[3].removeprefix('getting namespace "a": ')
    assert (
        second[3]
        == f'namespace "b" not read: target cluster "down" did not answer an earlier read in this pass: {cause}'
    )
    assert plane.condition("NamespaceAssignmentsReady")[:2] == ("False", "ClusterUnreachable")

    unresolved, _ = assign(("a", "down"), ("b", "strict"))
    deregister(sandbox, "strict")
    assert unresolved[:3] == ("TargetClusterUnavailable", False, False)
    assert "cluster not found" in unresolved[3]
    assert plane.condition("NamespaceAssignmentsReady") == (
        "False",
        "TargetClusterUnavailable",
        'Cannot look up a on target cluster "down", b on target cluster "strict"; orders from these namespaces'
        " are refused until the cluster resolves or the entry is removed",
    )

    plane.edit(namespaceAssignments=None)
    plane.run()
    assert plane.condition("NamespaceAssignmentsReady")[:2] == ("True", "NoNamespaceAssignments")
    assert "namespaceAssignments" not in plane.status

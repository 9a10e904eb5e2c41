"""The duplicate guard, sizing, status.services and the service namespaces."""

from smalt_sandbox import manifest
from tests.support.driving import SMALT, example


def test_all_but_the_oldest_plane_are_parked(sandbox, new_plane, drive, namespace):
    first = new_plane()
    second = drive(example("controlplane-minimal.yaml", namespace, {"metadata": {"name": "second"}}))
    mark = sandbox.audit.mark()

    record = second.run()

    assert second.condition("Ready") == (
        "False",
        "DuplicateControlPlane",
        f'ControlPlane "cloud" already holds namespace "{namespace}", which can have only one;'
        " this one takes over once that one is gone",
    )
    assert record.requeue == 30
    assert [(write.name, write.subresource) for write in second.writes_since(mark)] == [("second", "status")]

    record = first.run()
    assert first.get()["metadata"]["finalizers"] == ["c5c3.io/orc-teardown"]
    assert first.condition("Ready")[1] == "NotAllReady"
    assert [read for read in record.reads if read["resource"] == "controlplanes.c5c3.io"] == []

    first.delete()
    second.run()
    assert second.condition("SizingReady")[0] == "True"


def test_sizing_comes_from_a_profile_and_stops_the_pass_without_one(sandbox, api, new_plane, namespace):
    plane = new_plane(sizing={"profile": None, "profileRef": {"name": namespace}})
    missing = f'SizingProfile "{namespace}" not found; the children keep their last projected sizing'
    plane.expect("SizingReady", "SizingProfileNotFound", missing, outcome="failed")
    assert api.list("MariaDB", namespace) == []
    assert plane.status["updatePhase"] == "Idle"
    assert plane.status["services"] == [{"name": "keystone", "ready": False}]

    spec = {"base": "Minimal", "cache": {"replicas": 4}, "keystone": {"api": {"replicas": 2}}}
    api.create(manifest("SizingProfile", "", namespace, spec=spec))
    try:
        with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
            proxy.fail("GET", "/sizingprofiles/", 500, message="etcd is away")
            error = f"reading SizingProfile {namespace}: etcd is away"
            plane.expect("SizingReady", "SizingProfileError", error, outcome="failed", kubeconfig=proxy.kubeconfig)

        plane.reach("KeystoneReady", "KeystoneReady")
        resolved = f'sizing resolved from SizingProfile "{namespace}" (base "Minimal")'
        assert plane.condition("SizingReady") == ("True", "SizingResolved", resolved)
        assert api.get("MariaDB", namespace, "openstack-db")["spec"]["storage"]["size"] == "512Mi"
        assert api.get("Memcached", namespace, "openstack-memcached")["spec"]["replicas"] == 4
        assert plane.child("Keystone", "-keystone")["spec"]["deployment"]["replicas"] == 2
        assert plane.status["services"] == [{"name": "keystone", "ready": True, "release": "2026.1"}]
    finally:
        api.delete("SizingProfile", "", namespace)

    plane.edit(sizing={"profileRef": None, "profile": "Minimal"})
    plane.run()
    assert plane.condition("SizingReady")[2] == 'sizing resolved from built-in profile "Minimal"'
    assert plane.condition("NamespacesReady")[:2] == ("True", "NoDedicatedNamespaces")


def test_a_managed_namespace_is_created_and_never_adopted(sandbox, api, new_plane, namespace, other_namespace):
    plane = new_plane(services={"keystone": {"namespace": {"name": other_namespace}}})
    subject = f'namespace "{other_namespace}" on the management cluster'
    with sandbox.namespace(other_namespace):
        refusal = (
            f"{subject} exists without this ControlPlane's ownership labels and is never adopted;"
            " use lifecycle External, or pick a free name"
        )
        plane.expect("NamespacesReady", "NamespaceNotOwned", refusal, 15)
        assert api.list("MariaDB", other_namespace) == []

        api.patch("Namespace", "", other_namespace, {"metadata": {"finalizers": ["example.com/slow"]}})
        api.delete("Namespace", "", other_namespace)
        plane.expect("NamespacesReady", "NamespaceTerminating", f"{subject} is being deleted", 15)

    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
        proxy.fail("POST", r"/api/v1/namespaces\?", 403, message="no more namespaces")
        error = f"creating Namespace {other_namespace}: no more namespaces"
        plane.expect("NamespacesReady", "NamespaceError", error, outcome="failed", kubeconfig=proxy.kubeconfig)

    sandbox.seed_control_plane(namespace, "cloud", keystone_namespace=other_namespace)
    plane.reach("KeystoneReady", "KeystoneReady")
    present = f"Every service namespace is present: {other_namespace}"
    assert plane.condition("NamespacesReady") == ("True", "NamespacesReady", present)
    labels = {"c5c3.io/controlplane-name": "cloud", "c5c3.io/controlplane-namespace": namespace}
    created = api.get("Namespace", "", other_namespace)["metadata"]
    assert created["labels"].items() >= {**labels, "app.kubernetes.io/managed-by": "c5c3-operator"}.items()
    assert created["annotations"] == {"c5c3.io/controlplane-uid": plane.get()["metadata"]["uid"]}
    for kind in ("Keystone", "MariaDB", "Memcached", "SecretStore", "VaultDynamicSecret"):
        (child,) = api.list(kind, other_namespace)
        assert (child["metadata"]["labels"], child["metadata"].get("ownerReferences")) == (labels, None)
    assert api.list("MariaDB", namespace) == []
    generator = api.get("VaultDynamicSecret", other_namespace, "cloud-keystone-db-credentials")
    assert generator["spec"]["path"] == f"database/mariadb/creds/keystone-{other_namespace}"


def test_an_external_namespace_is_only_verified(sandbox, api, new_plane, other_namespace):
    plane = new_plane(services={"keystone": {"namespace": {"name": other_namespace, "lifecycle": "External"}}})
    missing = (
        f'namespace "{other_namespace}" on the management cluster does not exist;'
        " its lifecycle is External, so create it yourself"
    )
    plane.expect("NamespacesReady", "NamespaceNotFound", missing, 15)
    assert api.get("Namespace", "", other_namespace) is None

    with sandbox.namespace(other_namespace):
        plane.reach("NamespacesReady", "NamespacesReady")
        assert list(api.get("Namespace", "", other_namespace)["metadata"]["labels"]) == ["kubernetes.io/metadata.name"]

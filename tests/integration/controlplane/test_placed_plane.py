"""A ControlPlane whose services run on a target cluster, with the permissions that the example grants there."""

from functools import partial

import pytest

from smalt_sandbox import manifest
from smalt_sandbox.targets import deregister, register
from tests.support.driving import ROOT
from tests.support.planes import belongings, plane_labels
from tests.support.restores import restore
from tests.support.stirring import AfterPass, failing

FINALIZERS = ["c5c3.io/orc-teardown", "openstack.c5c3.io/remote-children"]
UID_MARK = "c5c3.io/controlplane-uid"
NOT_FOUND = 'target cluster "edge": cluster not found (no Secret c5c3-clusters/edge registers it)'


@pytest.fixture(scope="module")
def edge_kubeconfig(second_sandbox):
    second_sandbox.kubectl("apply", "-f", ROOT / "examples" / "target-cluster-controlplane-rbac.yaml")
    return second_sandbox.users.service_account_kubeconfig("kube-system", "smalt")


@pytest.fixture
def edge(sandbox, second_sandbox, edge_kubeconfig, other_namespace):
    sandbox.stand_ins.add_target_cluster("edge", second_sandbox.stand_ins)
    register(sandbox, "edge", edge_kubeconfig)
    with second_sandbox.expected_namespace(other_namespace):
        yield second_sandbox
    deregister(sandbox, "edge")


def placed(namespace, lifecycle="Managed", **more):
    return {
        "namespace": {"name": namespace, "lifecycle": lifecycle},
        "targetClusterRef": {"name": "edge"},
        "publicEndpoint": f"https://{namespace}.example.com",
        **more,
    }


@pytest.fixture
def new_plane(new_plane, sandbox, namespace):
    """Its Keystone has an address that answers, since Smalt logs in there."""
    sandbox.api.put_secret(namespace, "edge-ca", {"ca.crt": sandbox.stand_ins.authority.certificate})
    url = sandbox.stand_ins.keystones.listen(namespace, tls=True)
    reachable = {"publicEndpoint": url, "caBundleSecretRef": {"name": "edge-ca"}}
    return lambda services: new_plane(services=services | {"keystone": services["keystone"] | reachable})


def owner_labels(plane):
    owner = {"kind": "ControlPlane", "name": plane.name, "namespace": plane.namespace}
    return plane_labels(plane) | {f"openstack.c5c3.io/owner-{key}": value for key, value in owner.items()}


def assert_watch_table_holds(plane, edge, namespace):
    """CobaltCore's rows for the children in another namespace, and for those on a target cluster."""
    after = AfterPass(plane.run())

    def found(cluster, name, kind):
        objects = after.read_objects(cluster, kind, name)
        there = [one for one in objects if name or one["metadata"]["namespace"] == namespace]
        assert there, f"the pass read no {kind} in {namespace} on {name or 'the management cluster'}"
        return there

    for kind in ("Keystone", "Barbican", "BarbicanSecretStore", "KeystoneService"):
        assert all(after.wakes(failing(one)) for one in found(plane.api, "", kind)), kind
    reporting = ("MariaDB", "Memcached", "ExternalSecret", "SecretStore", "OpenBaoCluster", "OpenBaoTenant")
    for kind in reporting:
        assert all(after.wakes(failing(one), "edge") for one in found(edge.api, "edge", kind)), kind
    for kind in (*reporting, "Certificate", "VaultDynamicSecret", "Secret", "Namespace"):
        for one in found(edge.api, "edge", kind):
            assert [after.wakes(one, name, deleted=True) for name in ("edge", "another")] == [True, False], kind


def test_everything_follows_the_service_and_goes_with_the_plane(api, edge, new_plane, other_namespace):
    with edge.namespace(other_namespace):
        api.create(manifest("Namespace", "", other_namespace))
        edge.api.create(manifest("Memcached", other_namespace, "openstack-memcached", spec={}))
        barbican = placed(other_namespace, "External", secretStore={"dedicated": {}})
        plane = new_plane(services={"keystone": placed(other_namespace, "External"), "barbican": barbican})
        plane.converge_all()

        uid = plane.get()["metadata"]["uid"]
        assert plane.get()["metadata"]["finalizers"] == FINALIZERS
        for kind in ("MariaDB", "VaultDynamicSecret", "OpenBaoCluster"):
            assert api.list(kind, other_namespace) == []
            metadata = edge.api.list(kind, other_namespace)[0]["metadata"]
            assert (metadata["labels"], metadata.get("ownerReferences")) == (owner_labels(plane), None)
        assert edge.api.secret(other_namespace, "cloud-keystone-admin-credentials") == {"password": plane.password}
        assert api.get("Keystone", other_namespace, "cloud-keystone")["spec"]["targetClusterRef"] == {"name": "edge"}
        # Barbican's registration stays at home, and delivers through a store there.
        assert all(each.get("SecretStore", other_namespace, "openbao-tenant-store") for each in (api, edge.api))
        assert_watch_table_holds(plane, edge, other_namespace)

        edge.api.delete("Certificate", other_namespace, "eso-tenant-client-tls")
        changes = [(each["action"], each["cluster"], each["name"]) for each in plane.run().changes]
        assert changes == [("create", "edge", "eso-tenant-client-tls")]

        plane.drop_data()
        plane.delete_all()
        for cluster in (api, edge.api):
            api.wait_for(lambda cluster=cluster: not belongings(cluster, plane, uid), "the plane's objects to go")
            assert cluster.get("Namespace", "", other_namespace)["status"]["phase"] == "Active"
        assert edge.api.get("Memcached", other_namespace, "openstack-memcached")
        assert [event for event in plane.events() if event[0] == "Warning"] == []


def test_an_unregistered_cluster_gets_nothing_and_holds_nothing_up(sandbox, api, edge, new_plane, other_namespace):
    deregister(sandbox, "edge")
    plane = new_plane(services={"keystone": placed(other_namespace)})

    plane.expect("NamespacesReady", "TargetClusterUnavailable", NOT_FOUND, 15)

    assert plane.get()["metadata"]["finalizers"] == FINALIZERS[:1]
    assert api.get("Namespace", "", other_namespace) is None
    plane.begin_deletion()
    assert plane.run().outcome == "gone"


def test_a_namespace_on_a_target_needs_the_uid_mark(sandbox, api, edge, new_plane, other_namespace):
    plane = new_plane(services={"keystone": placed(other_namespace)})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    uid, subject = plane.get()["metadata"]["uid"], f'namespace "{other_namespace}" on target cluster "edge"'
    for cluster in (api, edge.api):
        assert cluster.get("Namespace", "", other_namespace)["metadata"]["annotations"] == {UID_MARK: uid}
    restore((sandbox, plane.namespace))
    mark = edge.audit.mark()
    plane.reach("InfrastructureReady", "InfrastructureReady")
    assert [write.verb for write in edge.audit.writes(mark, namespace=other_namespace, kind="MariaDB")] == []
    uid = plane.get()["metadata"]["uid"]

    edge.api.patch("Namespace", "", other_namespace, {"metadata": {"annotations": {UID_MARK: None}}})
    unmarked = (
        f"{subject} lacks the annotation {UID_MARK}; restore it with the value {uid} if this ControlPlane created the"
        " namespace, or pick a free name"
    )
    plane.expect("NamespacesReady", "NamespaceNotOwned", unmarked, 15)
    edge.api.patch("Namespace", "", other_namespace, {"metadata": {"annotations": {UID_MARK: "1234"}}})
    taken = f"{subject} was created by another ControlPlane of this name, with UID 1234; pick a free name"
    plane.expect("NamespacesReady", "NamespaceNotOwned", taken, 15)

    mark = edge.audit.mark()
    plane.drop_data()
    plane.delete()
    assert edge.audit.writes(mark, user="system:serviceaccount:kube-system:smalt") == []
    assert api.get("Namespace", "", other_namespace)["status"]["phase"] == "Terminating"
    spared = (
        "Not deleted, for lack of this ControlPlane's ownership marks:"
        f' Namespace {other_namespace} on target cluster "edge"'
    )
    assert plane.events("NamespaceNotOwned") == [("Warning", "NamespaceNotOwned", spared)]


def test_a_target_that_fails_is_waited_for(sandbox, api, edge, edge_kubeconfig, new_plane, other_namespace):
    plane = new_plane(services={"keystone": placed(other_namespace)})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    plane.drop_data()
    # A namespace that lost its mark is still deleted, because nothing else would ever come for it.
    edge.api.patch("Namespace", "", other_namespace, {"metadata": {"annotations": {UID_MARK: None}}})

    with edge.fault_proxy(edge_kubeconfig) as proxy:
        register(sandbox, "edge", proxy.kubeconfig)
        refused = (
            f'reading Namespace {other_namespace} on target cluster "edge":'
            " the API server does not accept these credentials (Unauthorized)"
        )
        expect_refusal = partial(plane.expect, "NamespacesReady", "TargetClusterUnavailable", refused, outcome="failed")
        with proxy.fail("*", "", 401):
            expect_refusal()
            plane.begin_deletion()
            for plane.clock_offset in (0, 3600):
                expect_refusal()
        assert plane.run().outcome == "gone"

    for cluster in (api, edge.api):
        assert cluster.get("Namespace", "", other_namespace)["status"]["phase"] == "Terminating"
    assert edge.api.list("MariaDB", other_namespace) == []


def test_a_deregistered_target_is_abandoned_after_both_windows(sandbox, api, edge, new_plane, other_namespace):
    plane = new_plane(services={"keystone": placed(other_namespace)})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    deregister(sandbox, "edge")
    plane.begin_deletion()

    for plane.clock_offset in (400, 650):
        plane.expect("NamespacesReady", "TargetClusterUnavailable", NOT_FOUND, 15)
        assert plane.get()["metadata"]["finalizers"] == FINALIZERS
    plane.clock_offset = 701
    assert plane.run().outcome == "gone"

    left = (
        "The cluster has not resolved for 5 minutes, so the children stay in"
        f' namespace "{other_namespace}" on target cluster "edge"'
    )
    assert plane.events("RemoteChildrenAbandoned") == [("Warning", "RemoteChildrenAbandoned", left)]
    assert edge.api.get("MariaDB", other_namespace, "openstack-db")
    # It has the UID by which a successor knows the namespace on the target.
    assert api.get("Namespace", "", other_namespace)["status"]["phase"] == "Active"


def test_a_namespace_that_the_registration_drops_is_abandoned_aloud(
    sandbox, edge, edge_kubeconfig, new_plane, other_namespace
):
    plane = new_plane(services={"keystone": placed(other_namespace)})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    register(sandbox, "edge", edge_kubeconfig, namespaces="elsewhere")
    plane.begin_deletion()
    assert f"does not allow the namespace {other_namespace}" in plane.run().msg
    assert plane.get()["metadata"]["finalizers"] == FINALIZERS
    plane.clock_offset = 302
    assert plane.run().outcome == "gone"
    assert other_namespace in plane.events("RemoteChildrenAbandoned")[0][2]

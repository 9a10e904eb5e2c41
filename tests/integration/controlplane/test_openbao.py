"""Barbican's secret store, and the OpenBao that a plane runs for it."""

from dataclasses import replace

from smalt_sandbox import manifest
from tests.support.services import names, reach, run_failing, settle, tenants

BAO = "cloud-barbican-bao"
KEY = f"{BAO}-unseal-key"
DEDICATED = {"barbican": {"secretStore": {"dedicated": {}}}}


def test_the_seal_key_is_made_once_and_outlives_all_but_the_opt_in(sandbox, api, new_plane, namespace):
    ns = namespace
    api.put_secret(ns, KEY, {"key": "theirs"})
    plane = new_plane(services=DEDICATED)
    plane.settings = replace(plane.settings, barbican_operator_namespace="keys", barbican_operator_service_account="op")
    reach(plane, Barbican="BarbicanOpenBaoError")
    assert (
        plane.condition("BarbicanReady")[2] == f"Secret {ns}/{KEY} exists and is not owned by ControlPlane {ns}/cloud"
    )
    assert (api.secret(ns, KEY), api.get("OpenBaoCluster", ns, BAO)) == ({"key": "theirs"}, None)
    api.delete("Secret", ns, KEY)

    # Passes that end after the key is stored, and again before the instance is made its owner.
    run_failing(plane, "/services/kubernetes")
    key = api.secret(ns, KEY)
    assert key["key"]
    assert api.get("OpenBaoCluster", ns, BAO) is None
    run_failing(plane, f"/secrets/{KEY}", "PATCH")
    assert plane.condition("BarbicanReady")[1:] == ("BarbicanOpenBaoError", f"patching Secret {ns}/{KEY}: boom")
    settle(plane)
    assert api.secret(ns, KEY) == key
    instance = api.get("OpenBaoCluster", ns, BAO)
    assert instance["spec"]["resources"]["limits"] == {"memory": "64Mi"}
    assert instance["spec"]["network"]["trustedIngressPeers"][0]["namespaceSelector"]["matchLabels"] == {
        "kubernetes.io/metadata.name": "keys"
    }
    subjects = api.get("RoleBinding", ns, f"{BAO}-provisioner-token")["subjects"]
    assert subjects == [{"kind": "ServiceAccount", "name": "op", "namespace": "keys"}]

    # What ran once stays as it is, and the rest follows the plane.
    once = {"storage": {"size": "5Gi"}, "selfInit": {"enabled": True, "requests": [{"name": "older"}]}}
    api.patch("OpenBaoCluster", ns, BAO, {"spec": {**once, "replicas": 3}})
    plane.run()
    assert api.get("OpenBaoCluster", ns, BAO)["spec"] == instance["spec"] | once

    with sandbox.stand_ins.stop(ns, "OpenBaoCluster"):
        backup = api.get("Secret", ns, KEY)
        api.delete("Secret", ns, KEY)
        plane.run()
        _, reason, message = plane.condition("BarbicanReady")
        assert (reason, api.get("Secret", ns, KEY)) == ("BarbicanOpenBaoError", None)
        assert message.startswith(f"Secret {ns}/{KEY} has lost the seal key of OpenBaoCluster {BAO}")
        api.put_secret(ns, KEY, key, metadata={"labels": backup["metadata"]["labels"]})
    settle(plane)
    assert api.secret(ns, KEY) == key

    with sandbox.stand_ins.hold(ns, "OpenBaoCluster"):
        api.delete("OpenBaoCluster", ns, BAO)
        assert plane.run().requeue == 15
        assert plane.condition("BarbicanReady")[1:] == (
            "WaitingForOpenBaoInstance",
            f"Waiting for the earlier OpenBaoCluster {ns}/{BAO} to be deleted",
        )
    api.wait_until_gone("Secret", ns, KEY)
    with sandbox.stand_ins.hold(ns, "OpenBaoCluster"):
        assert plane.run().requeue == 15
        successor = api.get("OpenBaoCluster", ns, BAO)["metadata"]["uid"]
        assert [owner["uid"] for owner in api.get("Secret", ns, KEY)["metadata"]["ownerReferences"]] == [successor]

    plane.edit(services={"barbican": None})
    plane.annotate({"c5c3.io/allow-barbican-secret-store-data-deletion": "true"})
    assert [change for change in plane.run().changes if change["action"] == "delete"] == []

    plane.annotate({"c5c3.io/allow-barbican-deletion": "true"})
    mark = sandbox.audit.mark()
    with sandbox.stand_ins.hold(ns, "OpenBaoCluster"):
        for awaited in ("BarbicanSecretStore/cloud-barbican-store", f"OpenBaoCluster/{BAO}", f"OpenBaoCluster/{BAO}"):
            assert plane.run().requeue == 15
            assert plane.condition("BarbicanReady") == (
                "True",
                "BarbicanNotManaged",
                f"spec.services.barbican is unset; waiting for {awaited} to be deleted",
            )
        assert ["deletionTimestamp" in tenant["metadata"] for tenant in tenants(api, ns)] == [False]
    api.wait_until_gone("OpenBaoCluster", ns, BAO)
    settle(plane)
    deleted = [write.resource for write in plane.writes_since(mark, verb="delete")]
    assert deleted[:2] == ["barbicansecretstores", "barbicans"]
    api.wait_for(lambda: not tenants(api, ns), "the tenant to go")
    for kind in ("Certificate", "Role", "RoleBinding"):
        assert [name for name in names(api, kind, ns) if name.startswith(BAO)] == []
    assert api.get("Secret", ns, KEY) is api.get("ServiceAccount", ns, f"{BAO}-provisioner") is None
    assert api.list("ClusterRoleBinding", labels=f"c5c3.io/controlplane-namespace={ns}") == []


def test_a_store_is_recreated_to_change_what_is_frozen_and_an_admitted_namespace_gets_no_tenant(
    api, new_plane, namespace
):
    ns = namespace
    external = {"url": "https://bao.example.com", "credentialsSecretRef": {"name": "approle"}}
    plane = new_plane(services={"barbican": {"secretStore": {"external": {**external, "namespace": "team"}}}})
    settle(plane)
    store = plane.child("BarbicanSecretStore", "-barbican-store")
    assert store["spec"]["openBao"] == {"server": external, "kvMountpoint": "barbican", "namespace": "team"}
    assert names(api, "OpenBaoCluster", ns) == []

    plane.edit(services={"barbican": {"secretStore": {"external": {"caBundleSecretRef": {"name": "ca"}}}}})
    plane.run()
    updated = plane.child("BarbicanSecretStore", "-barbican-store")
    assert updated["metadata"]["uid"] == store["metadata"]["uid"]
    assert updated["spec"]["openBao"]["server"]["caBundleSecretRef"] == {"name": "ca"}

    api.create(manifest("OpenBaoTenant", ns, "theirs", spec={"targetNamespace": ns}))
    plane.edit(services={"barbican": {"secretStore": {"external": None, "dedicated": {}}}})
    assert reach(plane, Barbican="RecreatingBarbicanSecretStore").requeue == 15
    assert plane.condition("BarbicanReady")[2].startswith(f"BarbicanSecretStore {ns}/cloud-barbican-store is being")
    assert plane.child("BarbicanSecretStore", "-barbican-store") is None
    reach(plane, Barbican="BarbicanReady")
    assert "instanceRef" in plane.child("BarbicanSecretStore", "-barbican-store")["spec"]["openBao"]
    assert [tenant["metadata"]["name"] for tenant in tenants(api, ns)] == ["theirs"]

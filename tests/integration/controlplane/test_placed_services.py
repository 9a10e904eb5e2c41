"""Services on a target cluster, and what Nova's compute clusters get."""

from pathlib import Path

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.placed import placed_grants
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.layout import layout
from smalt_sandbox import manifest
from smalt_sandbox.seeds import seed_cluster_store
from smalt_sandbox.targets import register
from tests.support.services import deliver_password, full_plane, names, reach, reports, settle, tenants, without

MIRROR = "nova.openstack.c5c3.io/compute-config-mirror"


@pytest.fixture
def far(sandbox, target, namespace):
    """A namespace that exists on both clusters."""
    with sandbox.namespace(f"{namespace}-far") as name, target.namespace(name):
        yield name


def test_placed_services_and_their_compute_clusters(sandbox, api, drive, namespace, target, far):
    ns, edge = namespace, target.api
    seed_cluster_store(edge)

    def placed(service, **fields):
        place = {"namespace": {"name": far, "lifecycle": "External"}, "targetClusterRef": {"name": "edge"}}
        return {service: {**place, "publicEndpoint": f"https://{service}.example.com", **fields}}

    def owner_labels(found, *more):
        labels = found["metadata"]["labels"]
        return [labels.get(key) for key in ("c5c3.io/controlplane-name", "openstack.c5c3.io/owner-kind", *more)]

    services = placed("barbican") | placed("nova", hypervisorOperator={}) | without("horizon", "cinder")
    plane = full_plane(sandbox, drive, ns, services=services)
    settle(plane)

    # The resources stay at home and name public URLs, while all that their pods read is on the target.
    nova = api.get("Nova", far, "cloud-nova")["spec"]
    assert (nova["targetClusterRef"], nova["keystoneEndpoint"]) == ({"name": "edge"}, "https://identity.example.com/v3")
    endpoints = api.get("KeystoneService", far, "cloud-nova")["spec"]["catalog"]["endpoints"]
    assert [endpoint["url"] for endpoint in endpoints] == ["https://nova.example.com/v2.1"] * 2
    assert names(api, "BarbicanSecretStore", far) == ["cloud-barbican-store"]
    assert edge.secret(far, "cloud-nova-credentials")["password"] == "password-of-cloud-nova"
    for kind, name in (
        ("ExternalSecret", "cloud-nova-credentials"),
        ("ExternalSecret", "cloud-nova-metadata-secret"),
        ("Secret", "cloud-nova-messaging"),
        ("Secret", "cloud-nova-hypervisor-operator-auth"),
        ("Secret", "cloud-barbican-bao-unseal-key"),
        ("OpenBaoCluster", "cloud-barbican-bao"),
    ):
        assert api.get(kind, far, name) is None
        assert owner_labels(edge.get(kind, far, name), MIRROR) == ["cloud", "ControlPlane", None]
    assert [len(tenants(cluster, far)) for cluster in (api, edge)] == [0, 1]
    # `smalt bootstrap` lets the target read all that it fetches.
    laid_out = layout(plane.get())
    parts = [placed_grants(plane.get(), laid_out, laid_out.services[name]) for name in ("barbican", "nova")]
    granted = {path for part in parts for grants in part.values() for grant in grants for path in grant["paths"]}
    keys = {
        one["remoteRef"]["key"] for found in edge.list("ExternalSecret", far) for one in found["spec"].get("data", ())
    }
    assert set() < {f"<mount>/data/{key.replace(far, '<namespace>')}" for key in keys} <= granted
    ours = f"c5c3.io/controlplane-namespace={ns}"
    assert [len(cluster.list("ClusterRoleBinding", labels=ours)) for cluster in (api, edge)] == [0, 1]

    def pool(name, cluster, nova="cloud-nova"):
        spec = {"novaRef": {"name": nova}} | ({"targetClusterRef": {"name": cluster}} if cluster else {})
        api.create(manifest("NovaCompute", far, name, spec=spec))

    def agent(name, cluster, secret="cloud-nova-metadata-agent-secret"):
        spec = {"openStackRelease": "2026.1", "image": {"repository": "neutron", "tag": "2026.1"}}
        spec |= {"chassisRef": {"name": "chassis"}, "novaMetadata": {"sharedSecretRef": {"name": secret}}}
        spec |= {"targetClusterRef": {"name": cluster}} if cluster else {}
        api.create(manifest("NeutronMetadataAgent", ns, name, spec=spec))

    def nova_report(outcome="waiting"):
        record = plane.run()
        assert (record.outcome, record.requeue) == (outcome, 15 if outcome == "waiting" else None)
        return reports(plane, "Nova")["Nova"]

    # A cluster that is not registered holds back no other.
    pool("home", "")
    pool("beside", "edge")
    pool("lost", "absent")
    pool("theirs", "unknown", nova="other")
    reason, message = nova_report()
    assert reason == "TargetClusterUnavailable"
    assert message.startswith(
        f'copying Secret cloud-nova-compute-config in namespace "{far}" on target cluster "absent"'
    )
    assert "unknown" not in message
    contract = edge.secret(far, "cloud-nova-compute-config")
    assert api.secret(far, "cloud-nova-compute-config") == contract
    assert owner_labels(api.get("Secret", far, "cloud-nova-compute-config"), MIRROR) == ["cloud", None, "true"]
    assert "labels" not in edge.get("Secret", far, "cloud-nova-compute-config")["metadata"]
    api.delete("NovaCompute", far, "lost")

    copy = "cloud-nova-metadata-agent-secret"
    agent("asking", "edge")
    agent("asking-too", "edge")
    agent("lost", "absent")
    agent("at-home", "")
    agent("own-secret", "unknown", secret="theirs")
    edge.put_secret(ns, copy, {"shared_secret": "theirs"})
    reason, message = nova_report("failed")
    assert reason == "NovaMetadataAgentSecretError"
    assert [part.partition(": ")[0] for part in message.split("; ")] == [
        f'copying Secret {copy} in namespace "{ns}" on target cluster "{cluster}"' for cluster in ("absent", "edge")
    ]
    assert edge.secret(ns, copy) == {"shared_secret": "theirs"}
    edge.delete("Secret", ns, copy)
    assert nova_report()[0] == "TargetClusterUnavailable"
    assert edge.secret(ns, copy) == {"shared_secret": contract["metadata_proxy_shared_secret"]}
    label = "neutron.openstack.c5c3.io/metadata-shared-secret-mirror"
    assert owner_labels(edge.get("Secret", ns, copy), label) == ["cloud", "ControlPlane", "true"]
    assert api.get("Secret", ns, copy) is None
    api.delete("NeutronMetadataAgent", ns, "lost")

    # A new password reaches the target without waiting for a refresh, and every copy after it.
    auth, account = "cloud-nova-hypervisor-operator-auth", "cloud-nova-hypervisor-operator"
    deliver_password(plane, api.get("KeystoneService", far, account), "rotated")
    api.patch_status("KeystoneService", far, account, {"account": {"passwordGeneration": 2}})
    settle(plane)
    assert [cluster.secret(far, auth)["password"] for cluster in (edge, api)] == ["rotated"] * 2
    assert owner_labels(api.get("Secret", far, auth), MIRROR) == ["cloud", None, "true"]

    with sandbox.stand_ins.stop(far, "Nova"):
        edge.put_secret(far, "cloud-nova-compute-config", contract | {"metadata_proxy_shared_secret": ""})
        assert nova_report() == (
            "WaitingForComputeConfig",
            f'Nova has not published the secret with which the metadata agents in namespace "{ns}" sign:'
            f" Secret {far}/cloud-nova-compute-config carries no metadata_proxy_shared_secret",
        )
        edge.delete("Secret", far, "cloud-nova-compute-config")
        assert nova_report() == (
            "WaitingForComputeConfig",
            "Nova has not published the configuration for its compute clusters:"
            f" Secret {far}/cloud-nova-compute-config not found",
        )

    # A target that may not read Passwords cannot hold a generator of the plane's.
    edge.put_secret(far, "mine", {"shared_secret": "mine"})
    plane.edit(services={"nova": {"hypervisorOperator": None, "metadataSharedSecretRef": {"name": "mine"}}})
    with target.fault_proxy() as proxy:
        register(sandbox, "edge", Path(proxy.kubeconfig))
        denied = proxy.fail("GET", "/passwords/", 403)
        reach(plane, Nova="NovaReady")
        assert denied.hits
    register(sandbox, "edge", Path(target.kubeconfig))
    assert edge.secret(ns, copy) == {"shared_secret": "mine"}
    assert api.get("Secret", far, auth) is edge.get("Secret", far, auth) is None
    assert api.get("KeystoneService", far, account) is edge.get("ExternalSecret", far, f"{account}-credentials") is None

    # With a store of the user's, no earlier step has seen to it that the target has one.
    plane.edit(secretStoreRef={"name": "openbao-cluster-store"})
    with target.stand_ins.fail("", "ClusterSecretStore"):
        assert reach(plane, Barbican="SecretStoreNotReady", Nova="SecretStoreNotReady").requeue == 10
    assert 'ClusterSecretStore "openbao-cluster-store" is not ready' in plane.condition("NovaReady")[2]

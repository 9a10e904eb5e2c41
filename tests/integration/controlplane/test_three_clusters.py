"""One operator, and a plane with its Neutron and its Nova on two different targets."""

from smalt_sandbox import Sandbox, manifest
from smalt_sandbox.targets import deregister, register
from tests.support.driving import SMALT, example
from tests.support.operating import RunningOperator
from tests.support.planes import belongings

IMAGES = example("controlplane-full.yaml", "")["spec"]["services"]["glance"]["backends"][0]
POD = {"restartPolicy": "Never", "containers": [{"name": "mine", "image": "example.org/mine:1"}]}
NEVER = {"schedule": "@yearly", "suspend": True, "jobTemplate": {"spec": {"template": {"spec": POD}}}}


def placed(cluster, namespace, host):
    place = {"namespace": {"name": namespace, "lifecycle": "External"}, "targetClusterRef": {"name": cluster}}
    return {**place, "publicEndpoint": f"https://{host}.example.com"}


def test_it_becomes_ready_is_repaired_and_leaves_only_what_is_foreign(
    sandbox, api, target, namespace, new_plane, smalt_kubeconfig
):
    with (
        Sandbox(smalt_crds=False) as third,
        sandbox.namespace(f"{namespace}-net") as network,
        sandbox.namespace(f"{namespace}-nova") as compute,
        target.namespace(network),
        third.namespace(compute),
        RunningOperator(sandbox, smalt_kubeconfig, controllers="neutron,controlplane"),
    ):
        sandbox.stand_ins.add_target_cluster("core", third.stand_ins)
        register(sandbox, "core", third.users.kubeconfig(SMALT))
        foreign = [
            (third.api, third.api.create(manifest("Memcached", compute, "openstack-memcached", spec={}))),
            (target.api, target.api.create(manifest("CronJob", network, "cloud-neutron-ovn-db-sync", spec=NEVER))),
        ]
        central = {"centralRef": {"name": "ovn", "namespace": namespace}}
        plane = new_plane(
            infrastructure={"messaging": {"clusterRef": {"name": "bus"}}},
            services={
                "keystone": {"publicEndpoint": "https://identity.example.com/v3"},
                "placement": {"publicEndpoint": "https://placement.example.com"},
                "glance": {"publicEndpoint": "https://image.example.com", "backends": [IMAGES]},
                "neutron": {**placed("edge", network, "network"), "ovn": central},
                "nova": placed("core", compute, "compute"),
            },
        )
        reachable = {"externallyReachable": True}
        api.patch("OVNCentral", namespace, "ovn", {"spec": {"northbound": reachable, "southbound": reachable}})
        api.wait_for(
            lambda: plane.condition("Ready")[1] in ("AllReady", "InvalidSpec"), "Ready", 400, seen=lambda: plane.status
        )
        assert plane.condition("Ready")[:2] == ("True", "AllReady"), plane.condition("Ready")

        assert api.list("Deployment", network) == []
        for cluster, kind, place, name in (
            (target, "Deployment", network, "cloud-neutron"),
            (third, "Secret", compute, "cloud-nova-messaging"),
        ):
            assert cluster.api.delete(kind, place, name)
            cluster.api.wait_for_object(kind, place, name, bool, timeout=60)

        uid = plane.annotate({"smalt/drop-database": "true"})["metadata"]["uid"]
        api.delete("ControlPlane", namespace, plane.name)
        api.wait_until_gone("ControlPlane", namespace, plane.name, timeout=240)
        for cluster in (api, target.api, third.api):
            api.wait_for(lambda cluster=cluster: not belongings(cluster, plane, uid), "the plane's objects to go", 60)
        for kind in ("Deployment", "Service", "Secret", "ConfigMap", "Job", "Database"):
            assert target.api.list(kind, network, labels="openstack.c5c3.io/owner-kind") == []
        for cluster, created in foreign:
            kept = cluster.get(created["kind"], created["metadata"]["namespace"], created["metadata"]["name"])
            assert (kept["metadata"]["uid"], kept["spec"]) == (created["metadata"]["uid"], created["spec"])
        deregister(sandbox, "core")

"""MariaDB, Memcached and RabbitMQ."""

from smalt_sandbox import manifest
from tests.support.driving import SMALT
from tests.support.planes import plane_labels

BUS = {"messaging": {"clusterRef": {"name": "bus"}}}


def test_every_instance_is_created_before_any_is_awaited(sandbox, api, new_plane, namespace):
    waits = [
        ("MariaDB", "openstack-db", "WaitingForDatabase", "database"),
        ("Memcached", "openstack-memcached", "WaitingForCache", "cache"),
        ("RabbitmqCluster", "bus", "WaitingForMessaging", "messaging"),
    ]
    holds = [sandbox.stand_ins.hold(namespace, kind) for kind, *_ in waits]
    plane = new_plane(infrastructure=BUS, sizing=None)
    assert plane.get()["spec"]["infrastructure"].keys() == {"messaging"}

    for held, (kind, name, reason, field) in zip(holds, waits, strict=True):
        message = f"{kind} {namespace}/{name} (spec.infrastructure.{field}) is not ready"
        plane.expect("InfrastructureReady", reason, message, 15)
        assert all(api.get(kind, namespace, name) for kind, name, *_ in waits)
        assert api.list("SecretStore", namespace) == []
        held.release()

    plane.reach("InfrastructureReady", "InfrastructureReady")
    database = api.get("MariaDB", namespace, "openstack-db")
    assert (database["spec"]["replicas"], database["spec"]["galera"]["enabled"]) == (3, True)
    assert database["spec"]["storage"]["size"] == "100Gi"
    assert (database["metadata"]["labels"], "ownerReferences" in database["metadata"]) == (plane_labels(plane), False)

    plane.edit(sizing={"profile": "Minimal", "messaging": {"replicas": 3}})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    database = api.get("MariaDB", namespace, "openstack-db")
    assert (database["spec"]["replicas"], database["spec"]["galera"]["enabled"]) == (3, True)


def test_a_plane_without_the_block_gets_the_default_instances(api, new_plane, namespace):
    """CobaltCore needs its webhook for this, and otherwise reports InfrastructureNotConfigured."""
    plane = new_plane()
    assert "infrastructure" not in plane.get()["spec"]
    plane.run()
    assert plane.condition("InfrastructureReady")[1] != "InfrastructureNotConfigured"
    assert api.get("MariaDB", namespace, "openstack-db")["spec"]["galera"]["enabled"] is False


def test_owned_instances_follow_the_sizing_and_keep_the_rest(sandbox, api, new_plane, namespace):
    plane = new_plane(infrastructure=BUS, sizing={"nodeSelector": {"pool": "a", "rack": "1"}})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    pod = api.get("RabbitmqCluster", namespace, "bus")["spec"]["override"]["statefulSet"]["spec"]["template"]["spec"]
    assert pod == {"nodeSelector": {"pool": "a", "rack": "1"}, "containers": []}

    platform = {"image": "mariadb:11", "storage": {"size": "2Gi"}, "resources": {"limits": {"memory": "1024Mi"}}}
    api.patch("MariaDB", namespace, "openstack-db", {"spec": platform})
    mark = sandbox.audit.mark()
    plane.run()
    assert plane.writes_since(mark, kind="MariaDB") == []

    plane.edit(sizing={"nodeSelector": {"rack": None}, "messaging": {"replicas": 3}})
    plane.run()
    database, bus = (
        api.get(*each)["spec"]
        for each in (("MariaDB", namespace, "openstack-db"), ("RabbitmqCluster", namespace, "bus"))
    )
    assert (database["nodeSelector"], database["image"], database["storage"]["size"]) == (
        {"pool": "a"},
        "mariadb:11",
        "2Gi",
    )
    assert bus["replicas"] == 3

    plane.edit(sizing={"nodeSelector": None, "profile": "Standard"}, infrastructure={"database": {"replicas": 1}})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    assert api.get("MariaDB", namespace, "openstack-db")["spec"].keys().isdisjoint({"nodeSelector", "resources"})
    assert "pool" not in str(api.get("RabbitmqCluster", namespace, "bus")["spec"])
    mark = sandbox.audit.mark()
    plane.run()
    assert [
        each for each in plane.writes_since(mark) if each.resource in ("mariadbs", "memcacheds", "rabbitmqclusters")
    ] == []


def test_the_broker_shrinks_only_with_the_opt_in(sandbox, api, new_plane, namespace):
    plane = new_plane(infrastructure={"messaging": {**BUS["messaging"], "replicas": 3}})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    before = api.get("RabbitmqCluster", namespace, "bus")

    plane.edit(infrastructure={"messaging": {"replicas": None}})
    refusal = (
        f"RabbitmqCluster {namespace}/bus runs 3 replicas and the ControlPlane asks for 1. RabbitMQ can shrink only by"
        " being recreated, which loses every queue and message; restore the count, or annotate the ControlPlane with"
        ' c5c3.io/allow-messaging-recreate="true"'
    )
    plane.expect("InfrastructureReady", "RabbitMQError", refusal, outcome="failed")
    assert api.get("RabbitmqCluster", namespace, "bus")["metadata"] == before["metadata"]

    plane.annotate({"c5c3.io/allow-messaging-recreate": "true"})
    with sandbox.stand_ins.stop(namespace, "RabbitmqCluster"):
        plane.run()
        # The dying broker still says that all its replicas are ready, and now has the wanted count.
        plane.edit(infrastructure={"messaging": {"replicas": 3}})
        plane.run()
        assert plane.condition("InfrastructureReady")[1] == "WaitingForMessaging"
        plane.edit(infrastructure={"messaging": {"replicas": None}})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    after = api.get("RabbitmqCluster", namespace, "bus")
    assert (after["spec"]["replicas"], after["metadata"]["uid"] == before["metadata"]["uid"]) == (1, False)


def test_an_instance_that_exists_is_used_and_never_written(sandbox, api, new_plane, namespace):
    theirs = [
        manifest("MariaDB", namespace, "openstack-db", spec={"storage": {"size": "1Gi"}, "replicas": 5}),
        manifest("Memcached", namespace, "openstack-memcached", spec={"replicas": 5}),
        manifest("RabbitmqCluster", namespace, "bus", spec={"replicas": 5}),
    ]
    for each in theirs:
        api.create(each)
    mark = sandbox.audit.mark()
    plane = new_plane(infrastructure=BUS, annotations={"c5c3.io/allow-messaging-recreate": "true"})

    plane.reach("InfrastructureReady", "InfrastructureReady")
    plane.delete()

    assert [write for each in theirs for write in plane.writes_since(mark, kind=each["kind"])] == []


def test_dedicated_instances_replace_a_shared_one_that_nobody_uses(sandbox, api, new_plane, namespace):
    sandbox.stand_ins.hold(namespace, "MariaDB")
    plane = new_plane(services={"keystone": {"dedicatedBackingServices": {"database": {"storageSize": "3Gi"}}}})
    path = "spec.services.keystone.dedicatedBackingServices.database"
    plane.expect(
        "InfrastructureReady", "WaitingForDatabase", f"MariaDB {namespace}/cloud-keystone-db ({path}) is not ready", 15
    )
    assert [each["spec"]["storage"]["size"] for each in api.list("MariaDB", namespace)] == ["3Gi"]
    assert [each["metadata"]["name"] for each in api.list("Memcached", namespace)] == ["openstack-memcached"]


def test_each_kind_has_its_own_error(sandbox, new_plane, namespace):
    plane = new_plane(infrastructure=BUS)
    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
        for plural, subject, reason in [
            ("mariadbs", f"MariaDB {namespace}/openstack-db", "MariaDBError"),
            ("memcacheds", f"Memcached {namespace}/openstack-memcached", "MemcachedError"),
        ]:
            with proxy.fail("POST", f"/{plural}", 500, message="etcd is away"):
                error = f"creating {subject}: etcd is away"
                plane.expect("InfrastructureReady", reason, error, outcome="failed", kubeconfig=proxy.kubeconfig)

    with sandbox.without_crd("RabbitmqCluster"):
        error = f"creating RabbitmqCluster {namespace}/bus: the CRD rabbitmqclusters.rabbitmq.com is not installed"
        error += "; install the RabbitMQ cluster operator 1.8.1 or later"
        plane.expect("InfrastructureReady", "RabbitMQError", error, outcome="failed")
    plane.reach("InfrastructureReady", "InfrastructureReady")

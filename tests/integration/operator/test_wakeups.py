"""One operator with a converged Neutron: every input and every child wakes it, and nothing else does."""

import pytest

from smalt_sandbox import manifest, wait_for
from tests.support.driving import SMALT, example
from tests.support.operating import RunningOperator

# Shorter than any requeue interval, so only a watch can have caused the pass.
PROMPTLY = 8
SPEC = {
    "nova": {"serviceUser": {"secretRef": {"name": "notifier"}}},
    "ovnDBSync": {},
    "gateway": {"hostname": "neutron.example.org", "parentRef": {"name": "public"}},
    "networkPolicy": {"ingress": [{"namespaceSelector": {}}]},
    "autoscaling": {"minReplicas": 1, "maxReplicas": 3, "targetCPUUtilization": 70},
    "workers": {"deployment": {"verticalAutoscaling": {"updateMode": "Off"}}},
}


@pytest.fixture(scope="module")
def operator(sandbox, smalt_kubeconfig):
    with RunningOperator(sandbox, smalt_kubeconfig) as running:
        yield running


@pytest.fixture(scope="module")
def shared(sandbox, drive, operator):
    with sandbox.namespace() as namespace, sandbox.namespace() as networking:
        sandbox.seed_neutron(namespace)
        sandbox.api.put_secret(namespace, "notifier", {"password": "first"})
        # The example's own central publishes a Secret under the mirror's name.
        sandbox.api.delete("OVNCentral", namespace, "neutron-basic-ovn")
        sandbox.api.create(manifest("OVNCentral", networking, "ovn", spec={}))
        spec = {**SPEC, "ovn": {"centralRef": {"name": "ovn", "namespace": networking}}}
        neutron = drive(example("neutron.yaml", namespace, {"spec": spec}))
        neutron.networking = networking
        yield neutron


@pytest.fixture
def neutron(shared, operator):
    settle(shared, operator)
    return shared


def settle(neutron, operator):
    """Wait until the Neutron is ready and its rollouts, which wake it, are over."""

    def settled():
        deployments = neutron.api.list("Deployment", neutron.namespace)
        counts = [
            {d["spec"]["replicas"], *(d["status"].get(k) for k in ("replicas", "updatedReplicas"))} for d in deployments
        ]
        last = operator.passes(neutron.namespace, neutron.name)[-1:]
        return last and last[0]["outcome"] == "done" and all(len(count) == 1 for count in counts)

    wait_for(settled, "the Neutron to settle", 90, seen=lambda: operator.passes(neutron.namespace)[-2:])
    neutron.api.wait_for_condition("Neutron", neutron.namespace, neutron.name, timeout=60)


def reports(neutron, kind, status, reason=""):
    neutron.api.wait_for_condition(
        "Neutron", neutron.namespace, neutron.name, kind, status, reason=reason, timeout=PROMPTLY
    )


def api_annotations(neutron):
    return neutron.child("Deployment")["spec"]["template"]["metadata"]["annotations"]


@pytest.mark.parametrize(
    ("secret", "data", "annotation"),
    [
        ("neutron-db", {"username": "neutron", "password": "second"}, "db-connection-hash"),
        ("keystone-admin", {"password": "second"}, "authtoken-hash"),
        ("neutron-basic-messaging", {"transport_url": "rabbit://a:second@rabbit:5672/"}, "transport-url-hash"),
        ("notifier", {"password": "second"}, "nova-notifier-hash"),
        ("ovn-client", {"tls.crt": "c", "tls.key": "k", "ca.crt": "a"}, "ovn-client-hash"),
    ],
)
def test_a_rotated_secret_rolls_the_pods_through_its_own_annotation(neutron, secret, data, annotation):
    before = api_annotations(neutron)
    neutron.api.put_secret(neutron.networking if secret == "ovn-client" else neutron.namespace, secret, data)
    wait_for(lambda: api_annotations(neutron) != before, "the rollout", PROMPTLY)
    after = api_annotations(neutron)
    assert [key for key in after if after[key] != before[key]] == [f"neutron.c5c3.io/{annotation}"]


def test_a_database_outage_and_its_end_show_at_once(neutron, sandbox):
    with sandbox.stand_ins.fail(neutron.namespace, "MariaDB"):
        reports(neutron, "DatabaseReady", "False", "ClusterNotReady")
    reports(neutron, "DatabaseReady", "True")


def test_an_outage_of_the_selected_store_shows_at_once(neutron, sandbox):
    with sandbox.stand_ins.fail("", "ClusterSecretStore"):
        reports(neutron, "SecretsReady", "False", "SecretStoreNotReady")
    reports(neutron, "SecretsReady", "True")

    neutron.edit(secretStoreRef={"kind": "SecretStore", "name": "own"})
    reports(neutron, "SecretsReady", "False", "SecretStoreNotReady")
    provider = sandbox.api.get("ClusterSecretStore", "", "openbao-cluster-store")["spec"]["provider"]
    sandbox.api.create(manifest("SecretStore", neutron.namespace, "own", spec={"provider": provider}))
    reports(neutron, "SecretsReady", "True")


def test_a_status_change_of_the_central_in_another_namespace_shows_at_once(neutron, sandbox):
    with sandbox.stand_ins.stop(neutron.networking, "OVNCentral"):
        sandbox.api.patch_status("OVNCentral", neutron.networking, "ovn", {"clientSecretName": None})
        reports(neutron, "OVNEndpointsReady", "False", "OVNEndpointsPending")
    reports(neutron, "OVNEndpointsReady", "True")


@pytest.mark.parametrize(
    ("kind", "suffix"),
    [
        ("Service", ""),
        ("PodDisruptionBudget", ""),
        ("HorizontalPodAutoscaler", ""),
        ("NetworkPolicy", ""),
        ("HTTPRoute", ""),
        ("Grant", ""),
        ("Secret", "-db-connection"),
        ("CronJob", "-ovn-db-sync"),
        ("VerticalPodAutoscaler", "-periodic-workers"),
        ("Deployment", "-periodic-workers"),
        ("Job", "-db-sync"),
        ("ConfigMap", None),
    ],
)
def test_a_deleted_child_comes_back(neutron, kind, suffix):
    mounted = neutron.child("Deployment")["spec"]["template"]["spec"]["volumes"][0]["configMap"]["name"]
    name = mounted if suffix is None else neutron.name + suffix
    uid = neutron.api.get(kind, neutron.namespace, name)["metadata"]["uid"]
    neutron.api.delete(kind, neutron.namespace, name)
    neutron.api.wait_for_object(
        kind, neutron.namespace, name, lambda new: new["metadata"]["uid"] != uid, timeout=PROMPTLY
    )


def test_an_edited_child_is_repaired(neutron):
    edit = [{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "example.org/other:1"}]
    neutron.api.patch("Deployment", neutron.namespace, neutron.name, edit)

    def repaired(deployment):
        return deployment["spec"]["template"]["spec"]["containers"][0]["image"] == "ghcr.io/c5c3/neutron:2026.1"

    neutron.api.wait_for_object("Deployment", neutron.namespace, neutron.name, repaired, timeout=PROMPTLY)


def test_an_agent_is_woken_by_its_secret_its_chassis_and_the_central_behind_that(sandbox, namespace, drive, operator):
    api = sandbox.api
    agent = drive(example("neutron-metadata-agent.yaml", namespace))
    chassis, shared_secret = (
        agent.get()["spec"]["chassisRef"]["name"],
        agent.get()["spec"]["novaMetadata"]["sharedSecretRef"],
    )

    def says(kind, status, reason=""):
        api.wait_for_condition(agent.kind, namespace, agent.name, kind, status, reason=reason, timeout=PROMPTLY)

    says("ChassisReady", "False", "ChassisNotFound")
    api.create(manifest("OVNChassis", namespace, chassis, spec={"centralRef": {"name": "ovn"}}))
    says("ChassisReady", "False", "CentralNotFound")
    api.create(manifest("OVNCentral", namespace, "ovn", spec={}))
    says("SecretsReady", "False", "WaitingForNovaSharedSecret")
    api.put_secret(namespace, shared_secret["name"], {"shared_secret": "first"})
    says("Ready", "True")

    with sandbox.stand_ins.stop(namespace, "OVNCentral"):
        api.patch_status("OVNCentral", namespace, "ovn", {"southbound": {"internalDbAddress": "ssl:10.96.0.99:6642"}})

        def moved(daemon_set):
            return (
                daemon_set["spec"]["template"]["spec"]["initContainers"][0]["env"][0]["value"] == "ssl:10.96.0.99:6642"
            )

        api.wait_for_object("DaemonSet", namespace, f"{agent.name}-metadata-agent", moved, timeout=PROMPTLY)


def test_only_what_a_pass_read_wakes_it_and_a_converged_pass_writes_nothing(neutron, sandbox, operator):
    def poke(value):
        """One pass, which is also a barrier: events before it have been delivered."""
        count = len(operator.passes(neutron.namespace))
        neutron.api.patch("Secret", neutron.namespace, "notifier", {"metadata": {"labels": {"poke": value}}})
        wait_for(lambda: len(operator.passes(neutron.namespace)) > count, "a pass", PROMPTLY)

    poke("drain")
    operator.wait_until_idle()
    mark, count = sandbox.audit.mark(), len(operator.passes(neutron.namespace))
    for index in range(5):
        sandbox.api.put_secret(neutron.namespace, f"unrelated-{index}", {"a": "b"})
        neutron.api.patch_status("HorizontalPodAutoscaler", neutron.namespace, neutron.name, {"desiredReplicas": index})
    poke("once")
    assert neutron.writes_since(mark, namespace=neutron.namespace) == []
    assert (
        len(sandbox.audit.requests(mark, user=SMALT, verb="get", resource="neutrons", namespace=neutron.namespace)) == 1
    )
    assert len(operator.passes(neutron.namespace)) == count + 1


def test_the_annotation_that_a_pass_writes_wakes_no_other(namespace, drive, operator):
    waiting = drive(example("neutron.yaml", namespace))
    operator.wait_for_pass(namespace, bool, "the first pass")
    operator.wait_until_idle()
    assert "smalt/children-claimed" in waiting.get()["metadata"]["annotations"]
    assert len(operator.passes(namespace)) == 1


def test_the_framework_leaves_no_marks(neutron, sandbox):
    for kind in ("Neutron", "Secret", "Deployment", "MariaDB", "ConfigMap"):
        assert "kopf" not in str(sandbox.api.list(kind, neutron.namespace))
    assert neutron.get()["metadata"]["finalizers"] == ["neutron.openstack.c5c3.io/finalizer"]


def test_a_crd_installed_later_is_picked_up_without_a_restart(sandbox, namespace, drive, operator):
    sandbox.seed_neutron(namespace)
    with sandbox.without_crd("RabbitmqCluster"):
        messaging = {"secretRef": None, "clusterRef": {"name": "bus"}}
        neutron = drive(example("neutron.yaml", namespace, {"spec": {"messaging": messaging}}))
        sandbox.api.wait_for_condition("Neutron", namespace, neutron.name, "SecretsReady", "False")
        assert "the CRD rabbitmqclusters.rabbitmq.com is not installed" in neutron.condition("SecretsReady")[2]
        mark = sandbox.audit.mark()
    wait_for(lambda: "CRD" not in neutron.condition("SecretsReady")[2], "the CRD to be noticed")
    wait_for(lambda: sandbox.audit.requests(mark, user=SMALT, verb="watch", resource="rabbitmqclusters"), "its watch")
    sandbox.api.create(manifest("RabbitmqCluster", namespace, "bus", spec={}))
    reports(neutron, "SecretsReady", "True")


def test_metrics_have_cobaltcores_names_and_a_neutrons_series_go_with_it(neutron, operator):
    samples = operator.samples()

    def labels_of(name):
        return [sample.labels for sample in samples if sample.name == f"neutron_operator_{name}"]

    def bounds(name, **of):
        return [labels["le"] for labels in labels_of(f"{name}_bucket") if of.items() <= labels.items()]

    own = {"neutron": neutron.name, "namespace": neutron.namespace}
    steps = "Secrets DBConnectionSecret TransportURLSecret OVNEndpoints OVNClientSecret Config OVNDBSync Database"
    steps += " Deployment Workers HTTPRoute HealthCheck HPA VPA NetworkPolicy"
    measured = {labels["sub_reconciler"] for labels in labels_of("reconcile_duration_seconds_count")}
    assert measured - {"Chassis", "DaemonSet", "AgentVPA"} == set(steps.split())
    step_bounds = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, float("inf")]
    assert [*map(float, bounds("reconcile_duration_seconds", sub_reconciler="Config"))] == step_bounds
    assert [*map(float, bounds("db_sync_duration_seconds", **own))] == [1, 5, 10, 30, 60, 120, 300, 600, float("inf")]
    assert {**own, "result": "succeeded"} in labels_of("db_sync_total")

    neutron.api.delete("Neutron", neutron.namespace, neutron.name)
    neutron.api.wait_until_gone("Neutron", neutron.namespace, neutron.name, timeout=PROMPTLY)
    wait_for(
        lambda: all(s.labels.get("namespace") != neutron.namespace for s in operator.samples()), "the series to go"
    )

"""A Neutron's life after its first Ready: drift, rotation, autoscaling, pruning and deletion."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.kube.readiness import available
from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.neutrons import (
    CLIENT_SECRET,
    FINALIZER,
    NAME,
    OPTIONAL_CHILDREN,
    WORKERS,
    changes,
    children,
    config_of,
    everything,
    fails,
    holds,
    is_silent,
    keyed,
    rotate,
    with_words,
)
from tests.support.newer import apply_as_cobaltcore, newer_field

DEPLOYMENTS = [f"Deployment/{NAME}{suffix}" for suffix in ("", *WORKERS)]
DROP = "smalt/drop-database"


@pytest.fixture(scope="module")
def shared(sandbox, drive):
    with sandbox.namespace() as namespace:
        sandbox.seed_neutron(namespace)
        sandbox.api.put_secret(namespace, "notifier", {"password": "first"})
        spec = {**OPTIONAL_CHILDREN, "nova": {"serviceUser": {"secretRef": {"name": "notifier"}}}}
        yield drive(example("neutron.yaml", namespace, {"spec": spec}))


@pytest.fixture
def neutron(shared, api):
    shared.converge()
    return shared


def test_deleted_and_edited_children_are_repaired(api, neutron):
    namespace, before = neutron.namespace, children(neutron)
    edits = {
        f"Deployment/{NAME}": {"spec": {"template": {"spec": {"terminationGracePeriodSeconds": 1}}}},
        f"Deployment/{NAME}{WORKERS[0]}": {"spec": {"replicas": 0}},
        f"Service/{NAME}": {"spec": {"selector": {"app.kubernetes.io/component": "other"}}},
        f"CronJob/{NAME}-ovn-db-sync": {"spec": {"suspend": True}},
        f"HTTPRoute/{NAME}": {"spec": {"hostnames": ["other.example.com"]}},
        f"Database/{NAME}": {"spec": {"cleanupPolicy": "Delete"}},
        f"NetworkPolicy/{NAME}": {"spec": {"ingress": [{}]}},
        f"Secret/{NAME}-db-connection": {"stringData": {"connection": "sqlite://", "extra": "key"}},
    }
    for key, patch in edits.items():
        kind, name = key.split("/")
        api.patch(kind, namespace, name, patch)
    # A selector cannot be edited, so the repair is a new Deployment too.
    reselected = neutron.child("Deployment", WORKERS[1])
    del (
        reselected["metadata"]["resourceVersion"],
        reselected["spec"]["selector"]["matchLabels"]["app.kubernetes.io/name"],
    )
    api.delete("Deployment", namespace, NAME + WORKERS[1])
    api.create(reselected)
    neutron.converge()
    after = children(neutron)
    for key in (*edits, f"Deployment/{NAME}{WORKERS[1]}"):
        assert after[key].get("spec", after[key].get("data")) == before[key].get("spec", before[key].get("data")), key

    for key in before:
        kind, name = key.split("/")
        api.delete("User.k8s.mariadb.com" if kind == "User" else kind, namespace, name)
    neutron.converge()
    after = children(neutron)
    assert after.keys() == before.keys()
    assert not any(after[key]["metadata"]["uid"] == before[key]["metadata"]["uid"] for key in before)
    assert (namespace, "neutron_basic") not in neutron.sandbox.stand_ins.schemas.dropped


def test_pods_roll_once_for_a_value_that_they_use(api, neutron):
    namespace = neutron.namespace

    def stamps():
        return [found["spec"]["template"]["metadata"]["annotations"] for found in api.list("Deployment", namespace)]

    def revisions():
        found = api.list("Deployment", namespace)
        return [int(each["metadata"]["annotations"]["deployment.kubernetes.io/revision"]) for each in found]

    job = neutron.child("Job", "-db-sync")["metadata"]["uid"]
    for secret, values, stamp in (
        ("keystone-admin", {"password": "second"}, "authtoken"),
        ("notifier", {"password": "second"}, "nova-notifier"),
        ("neutron-db", {"password": "second"}, "db-connection"),
        (f"{NAME}-messaging", {"transport_url": "rabbit://u:second@bus/"}, "transport-url"),
        (CLIENT_SECRET, {"tls.crt": "reissued"}, "ovn-client"),
    ):
        old_stamps, old_revisions = stamps(), revisions()
        rotate(api, namespace, secret, values)
        assert not neutron.run().ready, "the status of the last generation does not count"
        neutron.converge()
        for old, new in zip(old_stamps, stamps(), strict=True):
            assert [key for key in new if new[key] != old[key]] == [f"neutron.c5c3.io/{stamp}-hash"]
        assert revisions() == [revision + 1 for revision in old_revisions]
    assert neutron.child("Job", "-db-sync")["metadata"]["uid"] == job

    for secret in ("keystone-admin", "neutron-db", CLIENT_SECRET):
        rotate(api, namespace, secret, {"unused": "value", "username": "ignored in managed mode"})
    neutron.annotate({"example.com/note": "unrelated"})
    is_silent(neutron)
    neutron.edit(logging={"level": "ERROR"}, cache={"replicas": 5})
    assert neutron.run().changes == []


def test_digests_are_keyed_and_a_restored_key_rolls_nothing(api, neutron):
    namespace, name = neutron.namespace, f"{NAME}-neutron-digest-key"
    stored, key = api.get("Secret", namespace, name), api.secret(namespace, name)["key"]
    url = api.secret(namespace, f"{NAME}-db-connection")["connection"]
    stamps = neutron.child("Deployment")["spec"]["template"]["metadata"]["annotations"]
    login = neutron.child("User.k8s.mariadb.com")["metadata"]["annotations"]["smalt/login-digest"]
    assert stamps["neutron.c5c3.io/db-connection-hash"] == login == keyed(key, url)
    assert stamps["neutron.c5c3.io/authtoken-hash"] == keyed(key, api.secret(namespace, "keystone-admin")["password"])

    api.delete("Secret", namespace, name)
    mark = neutron.sandbox.audit.mark()
    preview = neutron.run(check=True, diff=True)
    assert [change for change in changes(preview) if "Secret" in change] == [f"create Secret/{name}"]
    assert neutron.writes_since(mark) == []

    api.create(
        stored | {"metadata": {"name": name, "namespace": namespace, "labels": stored["metadata"].get("labels")}}
    )
    assert {*changes(neutron.run())} <= {f"update Secret/{name}"}
    operators, neutron.settings = neutron.settings, None
    assert neutron.run().changes == [], "a workstation finds the same digests"
    neutron.settings = operators
    assert api.secret(namespace, name) == {"key": key}


def test_a_field_that_smalt_does_not_know_is_named_and_costs_no_setting(sandbox, neutron):
    budget, worker = {"minAvailable": None, "maxUnavailable": "25%"}, WORKERS[0]
    apply_as_cobaltcore(sandbox, neutron.child("PodDisruptionBudget"), budget)
    apply_as_cobaltcore(sandbox, neutron.child("Deployment", worker), {"revisionHistoryLimit": 3})
    with newer_field(neutron, "podDisruptionBudget", {"maxUnavailable": "25%"}):
        neutron.converge()
        holds(neutron, "UnknownFields", "UnknownFields", with_words("spec.podDisruptionBudget"))
        assert {key: neutron.child("PodDisruptionBudget")["spec"].get(key) for key in budget} == budget
        assert neutron.child("Deployment", worker)["spec"]["revisionHistoryLimit"] == 3
        is_silent(neutron)
        neutron.edit(podDisruptionBudget=None)


def test_ready_does_not_outlive_its_generation(sandbox, neutron):
    with sandbox.stand_ins.stop(neutron.namespace, "HTTPRoute"):
        neutron.edit(gateway={"path": "/moved"})
        for _ in range(2):
            assert not neutron.run().ready
        assert neutron.condition("HTTPRouteReady")[1] == "HTTPRouteNotAccepted"
    neutron.converge()
    neutron.edit(gateway={"path": None}, serviceUser={"secretRef": {"key": "absent"}})
    assert not neutron.run().ready
    generations = {found["type"]: found["observedGeneration"] for found in neutron.status["conditions"]}
    assert generations["Ready"] == generations["SecretsReady"] == generations["DeploymentReady"] + 1
    neutron.edit(serviceUser={"secretRef": {"key": "password"}})


@pytest.mark.parametrize(("deployment", "step"), [(NAME, "Deployment"), (NAME + WORKERS[0], "Workers")])
def test_the_network_policy_does_not_wait_for_the_pods_that_it_blocks(sandbox, api, neutron, deployment, step):
    with sandbox.stand_ins.fail(neutron.namespace, "Deployment", name=deployment):
        api.wait_for_object("Deployment", neutron.namespace, deployment, lambda one: not available(one))
        for action, policy in (("update", {"additionalEgress": [{"ports": [{"port": 8774}]}]}), ("delete", None)):
            neutron.edit(networkPolicy=policy)
            assert changes(neutron.run()) == [f"{action} NetworkPolicy/{NAME}"]
            assert neutron.record.steps[step]["outcome"] == "waiting"
    neutron.edit(networkPolicy=OPTIONAL_CHILDREN["networkPolicy"])


def test_the_autoscaler_keeps_the_replica_count(api, neutron):
    def replicas():
        return neutron.child("Deployment")["spec"]["replicas"]

    assert replicas() == 1
    api.patch("Deployment", neutron.namespace, f"{NAME}/scale", {"spec": {"replicas": 4}})
    neutron.converge()
    is_silent(neutron)
    rotate(api, neutron.namespace, "keystone-admin", {"password": "third"})
    neutron.run()
    assert replicas() == 4
    neutron.edit(autoscaling=None)
    neutron.converge()
    assert replicas() == 2
    neutron.edit(autoscaling=OPTIONAL_CHILDREN["autoscaling"])
    neutron.converge()
    assert replicas() == 2


def test_blocks_that_are_switched_off_take_only_their_own_children(api, neutron):
    namespace, optional = neutron.namespace, children(neutron)
    neutron.edit(**dict.fromkeys(OPTIONAL_CHILDREN))
    neutron.converge()
    removed = sorted(optional.keys() - children(neutron).keys())
    assert removed == [
        f"CronJob/{NAME}-ovn-db-sync",
        f"HTTPRoute/{NAME}",
        f"HorizontalPodAutoscaler/{NAME}",
        f"NetworkPolicy/{NAME}",
        f"VerticalPodAutoscaler/{NAME}-ovn-maintenance-worker",
        f"VerticalPodAutoscaler/{NAME}-periodic-workers",
    ]
    holds(neutron, "HTTPRouteReady", "HTTPRouteNotRequired", with_words("not configured"))

    for key in removed:
        kind, name = key.split("/")
        api.create(manifest(kind, namespace, name, spec=optional[key]["spec"]))
    is_silent(neutron)
    assert everything(api, namespace).keys() >= set(removed)
    theirs = neutron.child("NetworkPolicy")
    neutron.edit(networkPolicy={"ingress": [{"namespaceSelector": {}}]})
    assert f"NetworkPolicy {namespace}/{NAME} exists and is not owned" in neutron.run().msg
    assert neutron.child("NetworkPolicy") == theirs

    central = api.get("OVNCentral", namespace, f"{NAME}-ovn")
    owner = {"apiVersion": central["apiVersion"], "kind": "OVNCentral", "name": f"{NAME}-ovn", "controller": True}
    owners = [{**owner, "uid": central["metadata"]["uid"]}]
    marks = {"ownerReferences": owners, "labels": neutron.child("Service")["metadata"]["labels"]}
    foreign = api.patch("NetworkPolicy", namespace, NAME, {"metadata": marks})
    neutron.edit(networkPolicy={"ingress": [{"namespaceSelector": {"matchLabels": {"a": "b"}}}]})
    assert f"NetworkPolicy {namespace}/{NAME} exists and is not owned" in neutron.run().msg
    assert neutron.child("NetworkPolicy") == foreign
    neutron.edit(networkPolicy=None)


def test_config_maps_are_pruned_to_three_but_never_from_under_a_pod(sandbox, api, neutron):
    namespace = neutron.namespace
    first = config_of(api, neutron.child("Deployment"))["metadata"]
    labels = {"cobaltcore.c5c3.io/config-base": f"{NAME}-config"}
    api.create(manifest("ConfigMap", namespace, f"{NAME}-config-00000000", metadata={"labels": labels}))

    def owned():
        return {key.partition("/")[2] for key in children(neutron) if key.startswith("ConfigMap/")}

    # The rollout is stuck: the Deployments name the second ConfigMap, and the pods that serve mount the first.
    with sandbox.stand_ins.hold(namespace, "Deployment"):
        neutron.edit(region="second")
        neutron.run_until(lambda record: f"update {DEPLOYMENTS[2]}" in changes(record), "the rollout")
        mounted = owned()
        with sandbox.stand_ins.hold(namespace, "Job"):
            for region in "abcdef":
                neutron.edit(region=region)
                neutron.run()
        assert first["name"] in mounted
        assert owned() >= mounted
    neutron.converge()
    api.wait_for(lambda: neutron.run() and len(owned()) == 4, "the old pods to go")
    assert config_of(api, neutron.child("Deployment"))["metadata"]["name"] in owned()
    assert first["name"] not in owned()
    assert api.get("ConfigMap", namespace, f"{NAME}-config-00000000")


def test_deletion_keeps_the_schema_and_others_objects(sandbox, api, neutron, faulty_pass):
    namespace = neutron.namespace
    others = everything(api, namespace).keys() - children(neutron).keys()
    neutron.edit(region="an invalid\nspec does not block it")
    api.delete("Neutron", namespace, NAME)
    assert faulty_pass(neutron, "DELETE", "/databases/").outcome == "failed"
    assert neutron.get()["metadata"]["finalizers"] == [FINALIZER]

    # Their disappearance is not awaited.
    with sandbox.stand_ins.hold(namespace, "Grant"):
        record = neutron.run()
        assert (record.outcome, record.requeue) == ("waiting", 30)
        assert changes(record) == [f"delete {kind}/{NAME}" for kind in ("Database", "Grant", "User")]
        assert neutron.run().outcome == "gone"
    assert [event[:2] for event in neutron.events()[-2:]] == [
        ("Normal", "FinalizingDatabase"),
        ("Normal", "DatabaseFinalized"),
    ]
    # The garbage collector may still be catching up on a CRD that another test removed.
    api.wait_for(lambda: everything(api, namespace).keys() == others, "the children to go", timeout=90)
    assert (namespace, "neutron_basic") not in sandbox.stand_ins.schemas.dropped


@pytest.mark.parametrize(
    ("at_first", "at_last", "taken_over", "dropped"),
    [
        ("true", "true", False, True),
        (None, "true", False, True),
        ("true", None, False, False),
        (None, "yes", False, False),
        (None, None, True, False),
    ],
)
def test_the_schema_is_dropped_only_on_request(sandbox, api, new_neutron, at_first, at_last, taken_over, dropped):
    neutron = new_neutron()
    neutron.annotate({DROP: at_first})
    neutron.run()
    database = api.wait_for_condition("Database", neutron.namespace, NAME)
    assert database["spec"]["cleanupPolicy"] == ("Delete" if at_first else "Skip")
    if taken_over:
        api.patch("Database", neutron.namespace, NAME, {"spec": {"cleanupPolicy": None}})
    neutron.annotate({DROP: at_last})
    neutron.delete()
    api.wait_until_gone("Database", neutron.namespace, NAME)
    assert ((neutron.namespace, "neutron_basic") in sandbox.stand_ins.schemas.dropped) == dropped
    assert ("dropped" if dropped else "kept") in neutron.events("FinalizingDatabase")[0][2]


def test_a_foreign_secret_or_config_map_is_refused(api, namespace, new_neutron):
    neutron = new_neutron(database={"clusterRef": {"name": "absent"}})
    foreign = api.put_secret(namespace, f"{NAME}-db-connection", {"connection": "the only copy"})
    assert f"Secret {namespace}/{NAME}-db-connection exists and is not owned" in neutron.run().msg
    assert neutron.child("Secret", "-db-connection") == foreign

    api.delete("Secret", namespace, f"{NAME}-db-connection")
    neutron.run()
    (name,) = (key.partition("/")[2] for key in children(neutron) if key.startswith("ConfigMap/"))
    api.patch("ConfigMap", namespace, name, {"metadata": {"ownerReferences": None, "labels": None}})
    neutron.run()
    fails(neutron, "SecretsReady", "ConfigError", with_words("creating config ConfigMap: ", name, "not owned"))
    neutron.delete()
    assert neutron.events("FinalizingDatabase") == []
    assert api.get("ConfigMap", namespace, name)

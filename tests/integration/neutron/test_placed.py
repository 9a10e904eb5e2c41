"""A Neutron and an agent whose children are on a target cluster."""

import time

import pytest
import yaml

from smalt_sandbox import manifest
from smalt_sandbox.targets import deregister, register
from tests.support.driving import ROOT, example
from tests.support.neutrons import (
    CENTRAL,
    CLIENT_SECRET,
    FINALIZER,
    NAME,
    OPTIONAL_CHILDREN,
    REMOTE_FINALIZER,
    add_chassis,
    agent_manifest,
    children,
    config_of,
    everything,
    fails,
    is_silent,
    remove_example_central,
    rotate,
    waits,
    with_words,
)
from tests.support.restores import identities, orphan, restore

EDGE = {"targetClusterRef": {"name": "edge"}}
UNAVAILABLE = "TargetClusterUnavailable"
MIRROR = {"labels": {"neutron.openstack.c5c3.io/metadata-shared-secret-mirror": "true"}}
REACHABLE = {database: {"externallyReachable": True} for database in ("northbound", "southbound")}


@pytest.fixture
def edge(target, namespace):
    """The target with all that a placed example needs. Its OVNCentral stays on the management cluster."""
    target.seed_neutron(namespace)
    remove_example_central(target.api, namespace)
    return target


def ownership(driven):
    owner = {"kind": driven.kind, "name": driven.name, "namespace": driven.namespace}
    return {f"openstack.c5c3.io/owner-{key}": value for key, value in owner.items()}


def placed_children(cluster, driven):
    return {
        key: found
        for key, found in everything(cluster.api, driven.namespace).items()
        if found["metadata"].get("labels", {}).items() >= ownership(driven).items()
    }


def changed_kubeconfig(path, part, **fields):
    config = yaml.safe_load(path.read_text())
    config[f"{part}s"][0][part] = {
        key: value for key, value in (config[f"{part}s"][0][part] | fields).items() if value is not None
    }
    return yaml.safe_dump(config)


def test_a_whole_life_with_the_documented_permissions(sandbox, api, namespace, edge, new_neutron, drive):
    rbac = (ROOT / "examples/target-cluster-neutron-rbac.yaml").read_text()
    for document in yaml.safe_load_all(rbac.replace("namespace: openstack", f"namespace: {namespace}")):
        edge.api.apply(document)
    register(sandbox, "edge", edge.users.service_account_kubeconfig(namespace, "smalt"), namespaces=f" {namespace} ,b")
    edge.api.put_secret(namespace, "bystander", {"a": "b"})
    foreign = edge.api.create(manifest("Service", namespace, NAME, spec={"ports": [{"port": 80}]}))
    neutron = new_neutron(**EDGE, **OPTIONAL_CHILDREN)

    neutron.reach("OVNEndpointsReady", "OVNEndpointsPending")
    advice = ("spec.northbound.externallyReachable", "spec.southbound.externallyReachable")
    waits(neutron, "OVNEndpointsReady", "OVNEndpointsPending", with_words("management cluster", '"edge"', *advice), 15)
    assert neutron.get()["metadata"]["finalizers"] == [FINALIZER, REMOTE_FINALIZER]
    api.patch("OVNCentral", namespace, CENTRAL, {"spec": REACHABLE})
    neutron.run_until(lambda record: f"Service {namespace}/{NAME} exists and is not owned" in record.msg, "a refusal")
    assert edge.api.get("Service", namespace, NAME) == foreign
    edge.api.delete("Service", namespace, NAME)
    mark = edge.audit.mark()
    neutron.converge()

    owned = placed_children(edge, neutron)
    assert (len(owned), [*children(neutron)]) == (20, [f"Secret/{NAME}-neutron-witness"])
    assert not any("ownerReferences" in child["metadata"] for child in owned.values())
    deployment = owned[f"Deployment/{NAME}"]
    assert not deployment["spec"]["template"]["metadata"]["labels"].keys() & ownership(neutron).keys()
    ml2 = config_of(edge.api, deployment)["data"]["ml2_conf.ini"]
    assert "ovn_nb_connection = ssl:192.0.2.41:30641\n" in ml2
    assert "ovn_sb_connection = ssl:192.0.2.41:30651\n" in ml2
    rotate(api, namespace, CLIENT_SECRET, {"tls.crt": "reissued"})
    edge.api.delete("PodDisruptionBudget", namespace, NAME)
    neutron.converge()
    assert edge.api.secret(namespace, CLIENT_SECRET) == api.secret(namespace, CLIENT_SECRET)
    assert placed_children(edge, neutron).keys() == owned.keys()
    is_silent(neutron)

    restore((edge, namespace), (sandbox, namespace))
    # The ServiceAccount is a new one, for which the old token does not count.
    register(sandbox, "edge", edge.users.service_account_kubeconfig(namespace, "smalt"), namespaces=namespace)
    before = identities(edge.api, namespace)
    neutron.converge()
    backup = {key: neutron.get()[key] for key in ("apiVersion", "kind", "spec")}
    assert orphan(neutron).outcome == "gone"
    api.create(backup | {"metadata": {"name": NAME, "namespace": namespace}})
    neutron.converge()
    assert identities(edge.api, namespace) == before

    add_chassis(api, namespace, **EDGE)
    for name in ("leaving", "unused", "staying"):
        edge.api.put_secret(namespace, name, {"shared_secret": name}, metadata=MIRROR)
    leaving, staying = (
        drive(agent_manifest(namespace, name, novaMetadata={"sharedSecretRef": {"name": name}}, **EDGE))
        for name in ("leaving", "staying")
    )
    drive(agent_manifest(namespace, "local", novaMetadata={"sharedSecretRef": {"name": "leaving"}}))
    leaving.edit(verticalAutoscaling={"updateMode": "Off"}, messaging={"secretRef": {"name": f"{NAME}-messaging"}})
    leaving.converge()
    staying.run()
    assert leaving.get()["metadata"]["finalizers"] == [REMOTE_FINALIZER]
    assert leaving.condition("ChassisReady")[2].endswith("at ssl:192.0.2.41:30651")
    assert len(placed_children(edge, leaving)) == 5
    leaving.delete()
    assert placed_children(edge, leaving) == {}
    assert [bool(edge.api.secret(namespace, name)) for name in ("leaving", "staying")] == [False, True]
    reaped = [(kind, message.split()[1]) for kind, _, message in leaving.events("MetadataSharedSecretMirrorReaped")]
    assert reaped == [("Normal", "Secret/leaving"), ("Normal", "Secret/unused")]

    edge.api.delete("NetworkPolicy", namespace, NAME)
    edge.api.create(manifest("NetworkPolicy", namespace, NAME, spec={"podSelector": {}}))
    others = everything(edge.api, namespace).keys() - placed_children(edge, neutron).keys()
    neutron.delete()
    edge.api.wait_for(lambda: everything(edge.api, namespace).keys() == others, "only others' objects to remain")
    assert (namespace, "neutron_basic") not in edge.stand_ins.schemas.dropped
    assert edge.audit.requests(mark, user=f"system:serviceaccount:{namespace}:smalt", code=403) == []


def test_a_refused_registration_creates_runs_and_reads_nothing(sandbox, api, namespace, edge, new_neutron, tmp_path):
    neutron, good = new_neutron(**EDGE), edge.users.kubeconfig("refused")
    witness, token = tmp_path / "ran", tmp_path / "token"
    token.write_text(edge.users.token(namespace, "any"))
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": "touch", "args": [str(witness)]}
    unused_user = yaml.safe_load(good.read_text())
    unused_user["users"].append({"name": "unused", "user": {"exec": plugin}})
    mark = edge.audit.mark()

    def refused(cause):
        neutron.run()
        waits(neutron, "SecretsReady", UNAVAILABLE, with_words('"edge"', "cluster not found", cause), 15)

    for cause, kubeconfig in (
        ("exec", changed_kubeconfig(good, "user", exec=plugin)),
        ("exec", yaml.safe_dump(unused_user)),
        ("auth-provider", changed_kubeconfig(good, "user", **{"auth-provider": {"name": "oidc"}})),
        *((key, changed_kubeconfig(good, "user", **{key: str(token)})) for key in ("tokenFile", "client-key")),
        ("client-certificate", changed_kubeconfig(good, "user", **{"client-certificate": str(token)})),
        ("certificate-authority", changed_kubeconfig(good, "cluster", **{"certificate-authority": str(token)})),
        ("missing or empty", ""),
        ("does not hold a kubeconfig", "{unclosed"),
    ):
        register(sandbox, "edge", kubeconfig)
        refused(cause)
    for namespaces in (" ", f"{namespace},", "Upper"):
        register(sandbox, "edge", good, namespaces=namespaces)
        refused("the key namespaces")
    deregister(sandbox, "edge")
    refused("c5c3-clusters/edge")
    assert not witness.exists()
    assert "finalizers" not in neutron.get()["metadata"]
    assert (children(neutron), edge.audit.requests(mark, user="refused")) == ({}, [])

    register(sandbox, "edge", good, namespaces="elsewhere")
    neutron.run()
    fails(neutron, "SecretsReady", "WaitingForDBCredentials", with_words("allows only elsewhere", namespace))
    assert edge.audit.requests(mark, user="refused", namespace=namespace) == []

    neutron.api.delete("Neutron", namespace, NAME)
    assert "does not allow the namespace" in neutron.run().msg
    neutron.clock_offset = 302
    assert neutron.run().outcome == "gone"


def test_a_central_on_a_target_serves_a_local_neutron(sandbox, api, namespace, target, new_neutron):
    remove_example_central(api, namespace)
    api.create(manifest("OVNCentral", namespace, "far", spec=EDGE | REACHABLE))
    api.wait_for_condition("OVNCentral", namespace, "far")
    neutron = new_neutron(ovn={"centralRef": {"name": "far"}})
    neutron.run()
    assert api.secret(namespace, CLIENT_SECRET) == target.api.secret(namespace, "far-client")
    assert "ssl:192.0.2.41:30641 (Northbound)" in neutron.condition("OVNEndpointsReady")[2]
    deregister(sandbox, "edge")
    neutron.run()
    waits(neutron, "OVNEndpointsReady", UNAVAILABLE, with_words('"edge"', "cluster not found"), 15)


def test_a_target_that_fails_and_returns(sandbox, api, namespace, edge, new_neutron):
    api.patch("OVNCentral", namespace, CENTRAL, {"spec": REACHABLE})
    neutron, good = new_neutron(**EDGE), edge.users.kubeconfig("smalt")
    neutron.converge()
    with edge.fault_proxy(good) as proxy:
        register(sandbox, "edge", proxy.kubeconfig)
        # From the first member of the group on, so that the four after it meet a cluster that hangs.
        with proxy.hang("*", "/httproutes|/proxy/|autoscalers|/networkpolicies") as fault:
            neutron.memo, began = "", time.monotonic()
            record = neutron.run()
        assert (fault.hits, record.unreachable) == (1, ["edge"])
        assert time.monotonic() - began >= 10
        for kind in ("HTTPRouteReady", "NeutronAPIReady", "HPAReady", "VPAReady", "NetworkPolicyReady"):
            fails(neutron, kind, UNAVAILABLE, with_words('"edge"', "did not answer in 10s"))
        with proxy.fail("*", "", 401):
            neutron.run()
        fails(neutron, "SecretsReady", UNAVAILABLE, with_words('"edge"', "Unauthorized"))
        assert neutron.run().ready
        down = proxy.kubeconfig.read_text()
    neutron.run()
    fails(neutron, "SecretsReady", UNAVAILABLE, with_words('"edge"', "cannot reach"))

    # A cluster that is registered is never given up.
    api.delete("Neutron", namespace, NAME)
    register(sandbox, "edge", down)
    for neutron.clock_offset in (0, 3600):
        neutron.run()
        fails(neutron, "SecretsReady", UNAVAILABLE, with_words("cannot reach"))
    # Nor is one behind a proxy that has lost its route, where no child can be found.
    with edge.fault_proxy(good) as proxy, proxy.fail("*", "", 404):
        register(sandbox, "edge", proxy.kubeconfig)
        neutron.run()
    fails(neutron, "SecretsReady", UNAVAILABLE, with_words('"edge"', "not a Kubernetes API server"))
    assert neutron.get()["metadata"]["finalizers"] == [FINALIZER, REMOTE_FINALIZER]
    register(sandbox, "edge", good)
    neutron.delete()
    edge.api.wait_for(lambda: not placed_children(edge, neutron), "the sweep")


@pytest.mark.parametrize("kind", ["Neutron", "NeutronMetadataAgent"])
def test_a_cluster_is_abandoned_only_after_both_windows(sandbox, api, namespace, edge, drive, kind):
    sandbox.seed_neutron(namespace)
    api.patch("OVNCentral", namespace, CENTRAL, {"spec": REACHABLE})
    add_chassis(api, namespace, **EDGE)
    driven, condition, finalizers = (
        (drive(example("neutron.yaml", namespace, {"spec": EDGE})), "SecretsReady", 2)
        if kind == "Neutron"
        else (drive(agent_manifest(namespace, **EDGE)), "ChassisReady", 1)
    )
    driven.run()
    left = placed_children(edge, driven).keys()
    deregister(sandbox, "edge")
    api.delete(kind, namespace, driven.name)

    def still_waits(offset):
        driven.clock_offset = offset
        driven.run()
        waits(driven, condition, UNAVAILABLE, with_words("cluster not found"), 15)

    # Missed for long enough, but deleted too recently.
    still_waits(-1000)
    still_waits(0)
    # Deleted long ago, but missed only since a restart.
    driven.memo = ""
    still_waits(1000)
    still_waits(1240)
    driven.clock_offset = 1301
    assert (driven.run().outcome, driven.get()) == ("gone", None)
    assert [event[:2] for event in driven.events()] == [("Warning", "RemoteChildrenAbandoned")] * finalizers
    assert left
    assert placed_children(edge, driven).keys() == left

"""The NeutronMetadataAgent's conditions, and when its pods roll."""

from smalt_sandbox import manifest
from tests.support.neutrons import (
    CENTRAL,
    CLIENT_SECRET,
    IDENTITY,
    NAME,
    add_chassis,
    changes,
    children,
    fails,
    holds,
    is_silent,
    pod_of,
    rotate,
    says,
    waits,
    with_words,
)

DAEMON_SET = "DaemonSet/agent-metadata-agent"


def test_the_chassis_and_its_central(sandbox, api, namespace, new_agent, faulty_pass):
    agent = new_agent(chassisRef={"name": "late"})
    sandbox.stand_ins.stop(namespace, "OVNChassis")
    sandbox.stand_ins.stop(namespace, "OVNCentral")

    def waits_for(reason, message, requeue=15):
        agent.run()
        waits(agent, "ChassisReady", reason, message, requeue)

    def change(kind, name, **spec):
        api.patch(kind, namespace, name, {"spec": spec})

    waits_for(
        "ChassisNotFound",
        f"OVNChassis late does not exist in namespace {namespace}; the agent stays unprojected until it does",
    )
    spec = {"centralRef": {"name": "ovn"}, "targetClusterRef": {"name": "far"}}
    api.create(manifest("OVNChassis", namespace, "late", spec=spec))
    waits_for("ChassisOnAnotherCluster", with_words('"far"', "the management cluster"), None)
    change("OVNChassis", "late", targetClusterRef=None)
    attached = "OVNCentral ovn, which OVNChassis late attaches to,"
    waits_for("CentralNotFound", f"{attached} does not exist in namespace {namespace}")
    faulty_pass(agent, "GET", "/ovnchassis/")
    fails(agent, "ChassisReady", "ChassisReadError", f"reading OVNChassis {namespace}/late: injected fault")
    faulty_pass(agent, "GET", "/ovncentrals/")
    fails(agent, "ChassisReady", "CentralReadError", f"reading OVNCentral {namespace}/ovn: injected fault")

    api.create(manifest("OVNCentral", namespace, "ovn", spec={}))
    unpublished = "Waiting for OVNCentral ovn to publish its Southbound address"
    waits_for("CentralNotReady", unpublished)
    api.patch_status("OVNCentral", namespace, "ovn", {"southbound": {"internalDbAddress": "ssl:10.0.0.1:6642"}})
    change("OVNCentral", "ovn", targetClusterRef={"name": "far"})
    waits_for(
        "CentralNotExternallyReachable",
        f'{attached} projects onto target cluster "far" while the chassis and this agent project onto the management '
        "cluster, so the agent reads it at the address published outside its cluster; "
        "set spec.southbound.externallyReachable on the OVNCentral to true to publish it",
        None,
    )
    change("OVNCentral", "ovn", southbound={"externallyReachable": True})
    waits_for("CentralNotReady", f"{unpublished} outside its cluster")
    published = {"southbound": {"dbAddress": "ssl:192.0.2.1:30651"}, "clientSecretName": "client"}
    api.patch_status("OVNCentral", namespace, "ovn", published)
    waits_for("ChassisNotReady", "Waiting for OVNChassis late to publish the client Secret its pods mount")
    assert children(agent) == {}

    # On a shared cluster the central's Secret stands in for the chassis's.
    change("OVNCentral", "ovn", targetClusterRef=None)
    waits_for("ChassisNotReady", with_words(f"OVN client Secret {namespace}/client"))
    api.put_secret(namespace, "client", IDENTITY)
    agent.converge()
    resolved = "The agent runs on the nodes of OVNChassis late and reads OVNCentral ovn at ssl:10.0.0.1:6642"
    holds(agent, "ChassisReady", "ChassisResolved", resolved)
    holds(agent, "SecretsReady", "SecretsAvailable", "")
    holds(agent, "VPAReady", "VPANotRequired", "no workload opts into vertical autoscaling")
    assert "finalizers" not in agent.get()["metadata"]
    assert agent.events() == []


def test_credentials_nodes_and_restarts(sandbox, api, namespace, new_agent, faulty_pass):
    add_chassis(api, namespace, "picky", nodeSelector={"agent-test": namespace})
    nova = {"protocol": "https", "sharedSecretRef": {"name": "shared"}, "caBundleSecretRef": {"name": "ca"}}
    agent = new_agent(chassisRef={"name": "picky"}, novaMetadata=nova, messaging={"secretRef": {"name": "bus"}})
    for reason, words, secret, values in (
        ("WaitingForNovaSharedSecret", "shared secret ExternalSecret", "shared", {"shared_secret": "one"}),
        ("WaitingForNovaMetadataCA", 'Nova metadata CA bundle (key "ca.crt")', "ca", {"ca.crt": "one"}),
        ("WaitingForMessagingCredentials", "Secret", "bus", {"transport_url": "rabbit://u:one@bus/"}),
    ):
        agent.run()
        waits(agent, "SecretsReady", reason, with_words(words, f"{namespace}/{secret} not found"), 15)
        assert children(agent).keys() <= {"Secret/agent-neutronmetadataagent-digest-key"}
        api.put_secret(namespace, secret, values)

    faulty_pass(agent, "POST", "/configmaps")
    fails(agent, "SecretsReady", "ConfigError", with_words("creating config ConfigMap: ", "injected fault"))
    faulty_pass(agent, "PATCH", "/daemonsets/")
    fails(agent, "DaemonSetReady", "DaemonSetError", with_words("ensuring metadata-agent DaemonSet: ", "injected"))
    agent.converge()
    holds(agent, "DaemonSetReady", "DaemonSetReady", "The metadata-agent DaemonSet runs a ready pod on 0 nodes")
    assert not agent.status.keys() & {"desiredNumberScheduled", "numberReady"}

    def counted():
        return [agent.status.get(key) for key in ("desiredNumberScheduled", "numberReady", "installedImage")]

    with sandbox.stand_ins.node.added(namespace, {"agent-test": namespace}):
        with sandbox.stand_ins.hold(namespace, "DaemonSet"):
            agent.edit(image={"tag": "2026.1-p1"})
            agent.run_until(lambda _: agent.status.get("desiredNumberScheduled"), "the node")
            progress = "Waiting for the metadata-agent DaemonSet: 0 of 1 nodes run a ready pod"
            waits(agent, "DaemonSetReady", "DaemonSetProgressing", progress, 10)
            assert counted() == [1, None, "ghcr.io/c5c3/neutron:2026.1"]
        agent.converge()
        assert counted() == [1, 1, "ghcr.io/c5c3/neutron:2026.1-p1"]

        with sandbox.stand_ins.fail(namespace, "DaemonSet", message="no such bridge"):
            agent.reach("Stalled", "CrashLoopBackOff")
        assert "exited with 1: no such bridge" in agent.condition("Stalled")[2]
        agent.converge()

    for secret, values, rolls in (
        ("shared", {"shared_secret": "two"}, True),
        ("bus", {"transport_url": "rabbit://u:two@bus/"}, True),
        (CLIENT_SECRET, {"tls.key": "two"}, True),
        ("ca", {"ca.crt": "two"}, False),
    ):
        rotate(api, namespace, secret, values)
        assert (f"update {DAEMON_SET}" in changes(agent.run())) == rolls, secret
    api.delete("DaemonSet", namespace, "agent-metadata-agent")
    agent.edit(verticalAutoscaling={"updateMode": "Off"}, extraConfig={"agent": {"root_helper": "sudo"}})
    agent.converge()
    holds(agent, "VPAReady", "VPAReady", "VerticalPodAutoscalers are configured: agent-metadata-agent")
    says(agent, "ExtraConfigHealthy", "False", "OwnedKeysOverridden", with_words("[agent] root_helper"))
    is_silent(agent)
    assert [event[:2] for event in agent.events()] == [("Warning", "ExtraConfigOwnedKeyOverride")]

    faulty_pass(agent, "GET", "/verticalpodautoscalers/")
    fails(agent, "VPAReady", "VPAError", with_words("injected fault"))
    faulty_pass(agent, "GET", r"^/apis/autoscaling\.k8s\.io/v1$")
    fails(agent, "VPAReady", "CapabilityProbeFailed", with_words("injected fault"))
    faulty_pass(agent, "GET", r"^/apis/autoscaling\.k8s\.io/v1$", 404)
    waits(agent, "VPAReady", "VPANotInstalled", with_words("VerticalPodAutoscaler", "agent-metadata-agent"), None)
    agent.edit(verticalAutoscaling=None)
    assert changes(agent.run()) == ["delete VerticalPodAutoscaler/agent-metadata-agent"]

    agent.edit(novaMetadata={"host": "a\nb"}, image={"tag": "other"})
    assert (agent.run().outcome, agent.record.changes) == ("invalid", [])
    says(agent, "Ready", "False", "InvalidSpec", with_words("spec.novaMetadata.host"))


def test_a_neutron_of_the_same_name_keeps_its_transport_secret(api, new_agent, new_neutron):
    new_neutron().run()
    agent = new_agent(NAME, messaging={"secretRef": {"name": f"{NAME}-messaging"}})
    assert with_words(f"{NAME}-transport-url", f"Neutron {NAME} controls it").fullmatch(agent.run().msg)
    agent.edit(messaging=None)
    agent.converge()
    assert len(api.list("ConfigMap", agent.namespace)) == 2
    secrets = [volume.get("secret", {}) for volume in pod_of(agent.child("DaemonSet", "-metadata-agent"))["volumes"]]
    assert f"{CENTRAL}-client" in [secret.get("secretName") for secret in secrets]

import json
from pathlib import Path

import pytest
import urllib3
import yaml

from smalt_sandbox import ApiError, condition, manifest, wait_for


def template(name, **spec):
    containers = [{"name": "main", "image": "example:1"}]
    return {"metadata": {"labels": {"app": name}}, "spec": {"containers": containers, **spec}}


def workload(kind, namespace, name, **pod):
    return manifest(
        kind, namespace, name, spec={"selector": {"matchLabels": {"app": name}}, "template": template(name, **pod)}
    )


def job(namespace, name):
    return manifest("Job", namespace, name, spec={"backoffLimit": 4, "template": template(name, restartPolicy="Never")})


def wait_for_counts(api, kind, namespace, name, **counts):
    api.wait_for_object(kind, namespace, name, lambda obj: counts.items() <= obj["status"].items())


def test_a_held_rollout_keeps_the_old_pod(sandbox, api, namespace):
    api.create(workload("Deployment", namespace, "web"))
    wait_for_counts(api, "Deployment", namespace, "web", readyReplicas=1)
    with sandbox.stand_ins.hold(namespace, "Deployment", name="web"):
        api.apply(workload("Deployment", namespace, "web", hostname="new"))
        wait_for(lambda: [pod["status"]["phase"] for pod in api.list("Pod", namespace)] == ["Running"] * 2, "two pods")
        wait_for_counts(api, "Deployment", namespace, "web", replicas=2, updatedReplicas=1, readyReplicas=1)
    wait_for(
        lambda: [pod["spec"].get("hostname") for pod in api.list("Pod", namespace)] == ["new"], "the new pod alone"
    )

    with sandbox.stand_ins.fail(namespace, "Deployment"):
        api.wait_for_condition("Deployment", namespace, "web", "Available", "False")
    api.wait_for_condition("Deployment", namespace, "web", "Available")


def test_jobs_succeed_wait_and_fail_without_back_off(sandbox, api, namespace):
    sandbox.stand_ins.fail(namespace, "Job", "bad")
    held = sandbox.stand_ins.hold(namespace, "Job", "slow")
    for name in ("good", "bad-one", "slow-one"):
        api.create(job(namespace, name))
    api.wait_for_condition("Job", namespace, "good", "Complete")
    api.wait_for_condition("Job", namespace, "bad-one", "Failed", reason="BackoffLimitExceeded", timeout=9)
    assert api.get("Job", namespace, "slow-one")["status"]["active"] == 1
    held.release()
    api.wait_for_condition("Job", namespace, "slow-one", "Complete")


def test_a_daemon_set_runs_on_the_labelled_nodes(sandbox, api, namespace):
    with sandbox.stand_ins.node.added(namespace, {"chassis": namespace}):
        api.create(workload("DaemonSet", namespace, "agent", nodeSelector={"chassis": namespace}))
        wait_for_counts(api, "DaemonSet", namespace, "agent", desiredNumberScheduled=1, numberReady=1)
        assert [pod["spec"]["nodeName"] for pod in api.list("Pod", namespace)] == [namespace]


def test_the_neutron_api_answers_through_the_service_proxy(sandbox, api, namespace):
    api.create(workload("Deployment", namespace, "neutron"))
    service = {"selector": {"app": "neutron"}, "ports": [{"port": 9696}]}
    api.create(manifest("Service", namespace, "neutron", spec=service))

    def probe(timeout=10):
        return api.send("GET", f"/api/v1/namespaces/{namespace}/services/http:neutron:9696/proxy/", timeout=timeout)

    wait_for(lambda: probe().status == 200, "an answer")
    assert probe().json()["versions"][0]["id"] == "v2.0"
    with sandbox.stand_ins.fail(namespace, "NeutronAPI", name="neutron", code=500, message="broken"):
        assert (probe().status, probe().data) == (500, b"broken")
    with sandbox.stand_ins.stop(namespace, "NeutronAPI"):
        assert "connection refused" in probe().json()["message"]
    with sandbox.stand_ins.hold(namespace, "NeutronAPI"), pytest.raises(urllib3.exceptions.TimeoutError):
        probe(timeout=0.3)
    assert probe().status == 200


def test_a_schema_is_dropped_unless_its_policy_says_skip(sandbox, api, namespace):
    for name, policy in {"kept": {"cleanupPolicy": "Skip"}, "lost": {}}.items():
        api.create(manifest("Database", namespace, name, spec={"mariaDbRef": {"name": "openstack-db"}, **policy}))
        api.wait_for_condition("Database", namespace, name, "Ready", "False")
    sandbox.seed_neutron(namespace)
    for name in ("kept", "lost"):
        api.wait_for_condition("Database", namespace, name)
        api.delete("Database", namespace, name)
        api.wait_until_gone("Database", namespace, name)
    assert [name for scope, name in sandbox.stand_ins.schemas.dropped if scope == namespace] == ["lost"]
    assert (namespace, "kept") in sandbox.stand_ins.schemas.present


def test_a_rule_takes_effect_before_it_returns(sandbox, api, namespace):
    sandbox.seed_neutron(namespace)
    with sandbox.stand_ins.fail(namespace, "MariaDB", message="disk full"):
        assert condition(api.get("MariaDB", namespace, "openstack-db"), "Ready")["message"] == "disk full"
    assert condition(api.get("MariaDB", namespace, "openstack-db"), "Ready")["status"] == "True"
    with pytest.raises(ValueError, match="No stand-in plays Mariadb"):
        sandbox.stand_ins.hold(namespace, "Mariadb")


def test_rabbitmq_publishes_a_user_and_no_ready_condition(api, namespace):
    api.create(manifest("RabbitmqCluster", namespace, "bus", spec={"replicas": 1}))
    bus = api.wait_for_condition("RabbitmqCluster", namespace, "bus", "AllReplicasReady")
    assert condition(bus, "Ready") == {}
    user = api.secret(namespace, bus["status"]["defaultUser"]["secretReference"]["name"])
    assert set(user) == {"username", "password", "host", "port"}


def test_ovn_publishes_addresses_and_a_client_identity(api, namespace):
    api.create(manifest("OVNChassis", namespace, "nodes", spec={"centralRef": {"name": "ovn"}}))
    api.create(manifest("OVNCentral", namespace, "ovn", spec={"southbound": {"externallyReachable": True}}))
    chassis = api.wait_for_condition("OVNChassis", namespace, "nodes")["status"]
    central = api.get("OVNCentral", namespace, "ovn")["status"]
    assert set(central["northbound"]) == {"internalDbAddress"}
    assert set(central["southbound"]) == {"internalDbAddress", "dbAddress"}
    assert set(api.secret(namespace, chassis["clientSecretName"])) == {"tls.crt", "tls.key", "ca.crt"}


def test_the_gateway_accepts_a_route_after_a_delay(sandbox, api, namespace):
    def accepted(status):
        return lambda route: condition({"status": route["status"]["parents"][0]}, "Accepted")["status"] == status

    held = sandbox.stand_ins.hold(namespace, "HTTPRoute")
    api.create(manifest("HTTPRoute", namespace, "route", spec={"parentRefs": [{"name": "public"}]}))
    api.wait_for_object("HTTPRoute", namespace, "route", accepted("False"))
    sandbox.stand_ins.hold(namespace, "HTTPRoute", seconds=0.1)
    held.release()
    api.wait_for_object("HTTPRoute", namespace, "route", accepted("True"))


def test_the_fault_proxy_refuses_hangs_and_streams(sandbox, namespace):
    with sandbox.fault_proxy() as proxy:
        api = sandbox.api_for(proxy.kubeconfig)
        watch = api.send("GET", f"/api/v1/namespaces/{namespace}/configmaps?watch=1&resourceVersion=0", stream=True)
        fault = proxy.fail("POST", "/configmaps", 503, times=1)
        with pytest.raises(ApiError, match="503 injected fault"):
            api.create(manifest("ConfigMap", namespace, "a"))
        api.create(manifest("ConfigMap", namespace, "a"))
        assert fault.hits == 1
        assert json.loads(next(watch.stream()))["object"]["metadata"]["name"] == "a"

        with proxy.hang("GET", "/configmaps/a$"), pytest.raises(urllib3.exceptions.TimeoutError):
            api.send("GET", f"/api/v1/namespaces/{namespace}/configmaps/a", timeout=0.2)
        assert sandbox.kubectl("get", "cm/a", "-n", namespace, "-o", "name", kubeconfig=proxy.kubeconfig).stdout


def test_a_stalled_watch_stays_open_and_silent(sandbox, namespace):
    sandbox.api.create(manifest("ConfigMap", namespace, "before"))
    with sandbox.fault_proxy() as proxy:
        path = f"/api/v1/namespaces/{namespace}/configmaps?watch=1&resourceVersion=0&timeoutSeconds=2"
        events = sandbox.api_for(proxy.kubeconfig).send("GET", path, stream=True, timeout=3).stream()
        assert b"before" in next(events)
        proxy.stall_watches()
        sandbox.api.create(manifest("ConfigMap", namespace, "after"))
        with pytest.raises(urllib3.exceptions.ReadTimeoutError):
            next(events)


def test_a_neutron_is_played_only_on_request(sandbox, api, namespace):
    example = yaml.safe_load((Path(__file__).parents[2] / "examples/neutron.yaml").read_text())
    example["metadata"]["namespace"] = namespace
    api.create(example)
    # One worker takes objects in turn, so it has had its chance once a later one is ready.
    sandbox.seed_control_plane(namespace, "plane", ovn="ovn")
    assert "conditions" not in api.get("Neutron", namespace, "neutron-basic")["status"]
    sandbox.stand_ins.play_neutron(namespace)
    assert api.wait_for_condition("Neutron", namespace, "neutron-basic")["status"]["observedGeneration"] == 1

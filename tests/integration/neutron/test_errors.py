"""What goes wrong for a Neutron that was ready: failed requests, failed Jobs, a sick API and an invalid spec."""

import pytest

from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.neutrons import (
    NAME,
    OPTIONAL_CHILDREN,
    children,
    fails,
    holds,
    is_silent,
    remove_example_central,
    rotate,
    says,
    waits,
    with_words,
)


@pytest.fixture(scope="module")
def shared(sandbox, drive):
    with sandbox.namespace() as namespace:
        sandbox.seed_neutron(namespace)
        remove_example_central(sandbox.api, namespace)
        central = sandbox.api.apply(manifest("OVNCentral", namespace, "ovn", spec={}))
        spec = {**OPTIONAL_CHILDREN, "ovn": {"centralRef": {"name": central["metadata"]["name"]}}}
        yield drive(example("neutron.yaml", namespace, {"spec": spec}))


@pytest.fixture
def neutron(shared, api):
    shared.converge()
    return shared


def test_a_failed_request_shows_on_the_steps_condition(api, neutron, faulty_pass):
    namespace = neutron.namespace
    for method, pattern, kind, reason, message in (
        ("GET", "/ovncentrals/", "OVNEndpointsReady", "OVNCentralReadError", f"reading OVNCentral {namespace}/ovn"),
        (
            "GET",
            "/secrets/ovn-client",
            "OVNEndpointsReady",
            "OVNClientSecretReadError",
            f"reading OVN client Secret {namespace}/ovn-client",
        ),
        (
            "GET",
            r"^/apis/gateway\.networking\.k8s\.io/v1$",
            "HTTPRouteReady",
            "CapabilityProbeFailed",
            "Probing the target cluster for the HTTPRoute kind failed",
        ),
    ):
        faulty_pass(neutron, method, pattern)
        fails(neutron, kind, reason, f"{message}: injected fault")
    assert neutron.record.steps["NetworkPolicy"]["outcome"] == "done"

    for method, pattern, kind, reason, words in (
        ("GET", r"^/apis/autoscaling\.k8s\.io/v1$", "VPAReady", "CapabilityProbeFailed", "VerticalPodAutoscaler"),
        ("GET", r"/verticalpodautoscalers\?", "VPAReady", "VPAError", "listing verticalpodautoscalers"),
        ("GET", r"/configmaps\?", "SecretsReady", "ConfigError", "pruning config ConfigMaps: "),
    ):
        faulty_pass(neutron, method, pattern)
        fails(neutron, kind, reason, with_words(words, "injected fault"))

    owned = children(neutron)
    (config,) = (key for key in owned if key.startswith("ConfigMap/"))
    for child, method, kind, reason, words in (
        (f"VerticalPodAutoscaler/{NAME}-periodic-workers", "PATCH", "VPAReady", "VPAError", "-periodic-workers"),
        (config, "POST", "SecretsReady", "ConfigError", "creating config ConfigMap: "),
        (f"Secret/{NAME}-ovn-client", "POST", "OVNEndpointsReady", "OVNClientSecretMirrorFailed", f"{NAME}-ovn-client"),
    ):
        child_kind, name = child.split("/")
        api.delete(child_kind, namespace, name)
        faulty_pass(neutron, method, f"/{child_kind.lower()}s")
        fails(neutron, kind, reason, with_words(words, "injected fault"))

    assert neutron.run().ready, neutron.output
    assert children(neutron).keys() == owned.keys()


def test_an_error_without_a_condition_is_announced_once_and_heals(api, neutron, faulty_pass):
    namespace = neutron.namespace
    before = neutron.status["conditions"]
    for step, pattern, subject in (
        ("Secrets", "/secrets/neutron-db$", f"Secret {namespace}/neutron-db"),
        ("OVNDBSync", "/cronjobs/", f"CronJob {namespace}/{NAME}-ovn-db-sync"),
        ("Deployment", f"/services/{NAME}", f"Service {namespace}/{NAME}"),
        ("Workers", "/deployments/.*-worker$", f"Deployment {namespace}/{NAME}-ovn-maintenance-worker"),
        ("HPA", "/horizontalpodautoscalers/", f"HorizontalPodAutoscaler {namespace}/{NAME}"),
    ):
        record = faulty_pass(neutron, "GET", pattern)
        error = f"reading {subject}: injected fault"
        assert (record.outcome, record.requeue, record.errors) == ("failed", None, [error])
        assert [name for name, report in record.steps.items() if report["outcome"] == "failed"] == [step]
        assert list(record.steps)[-1] == ("NetworkPolicy" if step == "HPA" else step)
        assert neutron.events("ReconcileError")[-1] == ("Warning", "ReconcileError", f"{step}: {error}")
        assert neutron.status["conditions"][:-1] == before
        assert neutron.condition("Reconciling") == ("True", "ReconcileError", f"{step}: {error}")
    assert faulty_pass(neutron, "GET", "/horizontalpodautoscalers/").events == []
    assert neutron.run().outcome == "done"
    is_silent(neutron)

    url = api.secret(namespace, f"{NAME}-messaging")
    rotate(api, namespace, f"{NAME}-messaging", {"transport_url": "amqp://user:hunter2@bus/"})
    record = neutron.run()
    assert with_words(f"{namespace}/{NAME}-messaging", "rabbit://").fullmatch(record.msg)
    assert (record.outcome, record.changes) == ("failed", [])
    assert "hunter2" not in repr(record)
    assert neutron.status["conditions"][:-1] == before
    assert not neutron.run().is_stalled

    neutron.clock_offset = 121
    assert neutron.run().is_stalled
    neutron.clock_offset, neutron.memo = 0, ""
    assert neutron.run().is_stalled
    rotate(api, namespace, f"{NAME}-messaging", url)
    neutron.run()
    assert neutron.status["conditions"] == before


def test_the_health_probe(sandbox, neutron, faulty_pass):
    stand_ins, namespace = sandbox.stand_ins, neutron.namespace
    probes = stand_ins.neutron_api.requests

    def unhealthy(reason, message):
        waits(neutron, "NeutronAPIReady", reason, message, 10)

    neutron.memo = ""
    neutron.run()
    count = probes[namespace]
    with stand_ins.fail(namespace, "NeutronAPI", code=500, message="  no\ndatabase " + "x" * 300):
        assert neutron.run().ready
        assert probes[namespace] == count
        neutron.clock_offset += 30
        neutron.run()
    unhealthy("APIUnhealthy", "Neutron API returned HTTP 500: no database " + "x" * 242)
    with stand_ins.fail(namespace, "NeutronAPI", message=""):
        neutron.run()
    unhealthy("APIUnhealthy", "Neutron API returned HTTP 503")

    with stand_ins.stop(namespace, "NeutronAPI"):
        neutron.run()
    unhealthy("ConnectionFailed", with_words("connection failed: ", "refused", f"NetworkPolicy {NAME} may be blocking"))
    # A pass removes the policy after its probe, so the next one is the first without the hint.
    neutron.edit(networkPolicy=None)
    faulty_pass(neutron, "GET", "/proxy/", 503, message="error trying to reach service: EOF")
    with stand_ins.hold(namespace, "NeutronAPI"):
        neutron.run()
    unhealthy("HealthCheckTimeout", "health check timed out")
    faulty_pass(neutron, "GET", "/proxy/", 503, message="error trying to reach service: EOF")
    unhealthy("HealthCheckFailed", "health check failed: error trying to reach service: EOF")
    assert neutron.run().ready


def test_runs_of_the_ovn_sync(sandbox, api, neutron, faulty_pass):
    namespace = neutron.namespace

    def fire(name, ending):
        sandbox.kubectl("-n", namespace, "create", "job", name, f"--from=cronjob/{NAME}-ovn-db-sync")
        return api.wait_for_condition("Job", namespace, name, ending)

    def counted(record):
        return [(run["metric"], run["result"]) for run in record.job_runs]

    scheduled = 'OVN database synchronisation scheduled "0 0 29 2 *" in "log" mode'
    holds(neutron, "OVNDBSyncReady", "OVNDBSyncScheduled", scheduled)
    with sandbox.stand_ins.fail(namespace, "Job", "run-1"):
        failed = fire("run-1", "Failed")

    record = faulty_pass(neutron, "PATCH", rf"/neutrons/{NAME}\?")
    assert (counted(record), [event["reason"] for event in record.events]) == ([], ["OVNDBSyncMetricEmissionDeferred"])
    assert counted(neutron.run()) == [("ovn_db_sync", "failed")]
    failure = with_words("run-1", "Could not retrieve schema from <address>")
    waits(neutron, "OVNDBSyncReady", "OVNDBSyncJobFailed", failure, None)
    assert neutron.record.steps["NetworkPolicy"]["outcome"] == "done"
    annotations = neutron.get()["metadata"]["annotations"]
    assert annotations["cobaltcore.c5c3.io/last-ovn-db-sync-job-uid"] == failed["metadata"]["uid"]

    neutron.edit(ovnDBSync={"suspend": True, "syncMode": "repair", "schedule": None})
    assert counted(neutron.run()) == []
    holds(neutron, "OVNDBSyncReady", "OVNDBSyncSuspended", with_words('"0 * * * *"', '"repair"', "run-1", "failed"))
    assert neutron.record.ready
    assert neutron.child("CronJob", "-ovn-db-sync")["spec"]["suspend"] is True
    ((kind, _, message),) = neutron.events("OVNDBSyncJobFailed")
    assert (kind, bool(failure.fullmatch(message))) == ("Warning", True)

    neutron.edit(ovnDBSync={"suspend": None, "syncMode": None, "schedule": "0 0 29 2 *"})
    fire("run-2", "Complete")
    assert counted(neutron.run()) == [("ovn_db_sync", "succeeded")]
    holds(neutron, "OVNDBSyncReady", "OVNDBSyncScheduled", scheduled)


def test_an_invalid_spec_leaves_the_children_alone(sandbox, neutron):
    mark = sandbox.audit.mark()
    valid = {key: neutron.get()["spec"][key] for key in ("ovnDBSync", "gateway")}
    neutron.edit(ovnDBSync={"schedule": "never"}, region="One\n[DEFAULT]", gateway=None)
    for _ in range(2):
        record = neutron.run()
    assert (record.outcome, record.requeue, record.steps) == ("invalid", None, {})
    fields = with_words("spec.region", "newline", "spec.ovnDBSync.schedule", "invalid cron expression")
    says(neutron, "Ready", "False", "InvalidSpec", fields)
    assert [write.resource for write in neutron.writes_since(mark)] == ["neutrons", "events"]
    assert [event[0] for event in neutron.events("InvalidSpec")] == ["Warning"]
    neutron.edit(region=None, **valid)
    assert neutron.run().ready


def test_a_failed_db_sync_holds_the_rollout_back_until_it_is_retried(sandbox, api, neutron, faulty_pass):
    namespace = neutron.namespace
    generation = neutron.child("Deployment")["metadata"]["generation"]
    with sandbox.stand_ins.fail(namespace, "Job", f"{NAME}-db-sync"):
        neutron.edit(extraConfig={"DEFAULT": {"debug": "false", "dns_domain": "a."}, "ml2": {"path_mtu": "1400"}})
        neutron.reach("DatabaseReady", "DBSyncInProgress")
        api.wait_for_condition("Job", namespace, f"{NAME}-db-sync", "Failed")
    record = faulty_pass(neutron, "PATCH", rf"/neutrons/{NAME}\?")
    assert [event["reason"] for event in record.events] == ["DBSyncMetricEmissionDeferred", "DBSyncFailed"]
    assert [(run["metric"], run["result"]) for run in neutron.run().job_runs] == [("db_sync", "failed")]
    fails(neutron, "DatabaseReady", "DBSyncFailed", with_words("db_sync job failed: ", f"job/{NAME}-db-sync"))
    assert neutron.condition("Stalled")[2].endswith("exited with 1: The stand-in was told to fail")
    is_silent(neutron)
    assert neutron.events("DBSyncFailed") == [("Warning", "DBSyncFailed", neutron.condition("DatabaseReady")[2])]
    assert neutron.child("Deployment")["metadata"]["generation"] == generation

    api.delete("Job", namespace, f"{NAME}-db-sync")
    neutron.converge()
    assert neutron.child("Deployment")["metadata"]["generation"] == generation + 1
    overridden = with_words("[DEFAULT] debug", "; [DEFAULT] dns_domain")
    says(neutron, "ExtraConfigHealthy", "False", "OwnedKeysOverridden", overridden)
    message = neutron.condition("ExtraConfigHealthy")[2]
    assert "path_mtu" not in message
    assert neutron.events("ExtraConfigOwnedKeyOverride") == [("Warning", "ExtraConfigOwnedKeyOverride", message)]

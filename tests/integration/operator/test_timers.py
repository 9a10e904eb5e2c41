"""The operator polls only for what no watch would tell it."""

from smalt_sandbox import wait_for
from tests.support.driving import example
from tests.support.operating import RunningOperator

SYNC_PERIOD = 600


def test_a_pass_is_stable_only_if_it_changed_nothing_and_needed_no_probe_or_refused_request(sandbox, new_neutron):
    neutron = new_neutron()
    with sandbox.stand_ins.hold(neutron.namespace, "Job"):
        assert not neutron.run().stable
        neutron.run_until(lambda record: record.stable and record.changes == [], "a wait with nothing left to do")
        assert neutron.record.outcome == "waiting"
        neutron.api.patch_status("Neutron", neutron.namespace, neutron.name, {"observedGeneration": None})
        assert [neutron.run().stable, neutron.run().stable] == [False, True]
        with sandbox.fault_proxy(neutron.kubeconfig) as proxy, proxy.fail("GET", "/secrets/neutron-db", 403):
            assert [neutron.run(kubeconfig=proxy.kubeconfig).stable for _ in range(2)] == [False, False]
    with sandbox.stand_ins.fail(neutron.namespace, "NeutronAPI"):
        neutron.reach("NeutronAPIReady", "APIUnhealthy")
        assert [(neutron.run().stable, neutron.record.requeue) for _ in range(2)] == [(False, 10)] * 2


def test_a_sync_period_that_is_too_short_for_the_fleet_starves_no_resource(api, sandbox, namespace, smalt_kubeconfig):
    names = {f"n{index}" for index in range(4)}
    for name in names:
        # A paused one has the cheapest pass that asks for no requeue.
        metadata = {"name": name, "annotations": {"smalt/paused": "true"}}
        api.create(example("neutron.yaml", namespace, {"metadata": metadata}))
        api.patch_status("Neutron", namespace, name, {"observedGeneration": 1})
    with RunningOperator(sandbox, smalt_kubeconfig, "--sync-period=1ms", "--max-concurrent-reconciles=1") as operator:
        wait_for(lambda: len(operator.passes(namespace)) >= 12, "three rounds")
        assert {line["resource"] for line in operator.passes(namespace)} == names


def test_a_wait_is_polled_only_where_its_inputs_may_not_be_watched(sandbox, api, namespace, new_neutron):
    api.delete("Secret", namespace, "neutron-db")
    neutron = new_neutron()
    neutron.run_until(lambda record: record.stable, "the wait for the Secret")
    everything = {"apiGroups": ["*"], "resources": ["*"]}
    blind = [{**everything, "verbs": ["get", "list", "create", "update", "patch"]}]
    blind += [{"apiGroups": ["neutron.openstack.c5c3.io"], "resources": ["*"], "verbs": ["watch"]}]
    with RunningOperator(sandbox, sandbox.users.kubeconfig("blind", blind)) as operator:
        assert operator.wait_for_pass(namespace, bool, "a pass")["again_in"] == 15
    with RunningOperator(sandbox, neutron.kubeconfig) as operator:
        assert operator.wait_for_pass(namespace, bool, "a pass")["again_in"] == SYNC_PERIOD
        api.put_secret(namespace, "neutron-db", {"username": "neutron", "password": "at last"})
        wait_for(lambda: neutron.child("Secret", "-db-connection"), "the pass that the Secret wakes", timeout=10)

"""The operator learns of each change, even one that came during a pass or while its watches were down."""

import time
from contextlib import contextmanager

import pytest

from smalt_sandbox import Sandbox, wait_for
from smalt_sandbox.targets import deregister, register
from tests.support.driving import SMALT, example
from tests.support.neutrons import NAME
from tests.support.operating import RunningOperator

pytestmark = pytest.mark.exhaustive
# Longer than any test, so that no timer makes up for a change that was missed.
NO_RESYNC = "--sync-period=1h"


@pytest.fixture(scope="module")
def sandbox(real_schemas):
    """Its own, because a restart would leave the shared one with a cold controller manager."""
    with Sandbox(real_schemas) as running:
        yield running


@pytest.fixture(scope="module")
def proxy(sandbox):
    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as running:
        yield running


@pytest.fixture(scope="module")
def operator(sandbox, proxy):
    with RunningOperator(sandbox, proxy.kubeconfig, NO_RESYNC) as running:
        yield running


class Operated:
    def __init__(self, sandbox, operator):
        self.api, self._operator = sandbox.api, operator
        self.namespace = sandbox.create_namespace()
        self.address = ("Neutron", self.namespace, NAME)
        sandbox.seed_neutron(self.namespace)
        self.create(2)
        self.settles_with(2)

    def create(self, replicas):
        return self.api.create(
            example("neutron.yaml", self.namespace, {"spec": {"deployment": {"replicas": replicas}}})
        )

    def scale(self, replicas):
        self.api.patch(*self.address, {"spec": {"deployment": {"replicas": replicas}}})

    def settles_with(self, replicas):
        self.api.wait_for_object(
            "Deployment", self.namespace, NAME, lambda found: found["status"]["readyReplicas"] == replicas, timeout=120
        )
        self.api.wait_for_condition(*self.address, timeout=120)
        wait_for(lambda: self._operator.passes(self.namespace)[-1]["outcome"] == "done", "the last pass")
        assert self._operator.get("/healthz").status == 200

    @contextmanager
    def restores_its_service(self):
        self.api.delete("Service", self.namespace, NAME)
        yield
        self.api.wait_for_object("Service", self.namespace, NAME, timeout=90)


@pytest.fixture
def neutron(sandbox, operator, proxy):
    yield Operated(sandbox, operator)
    proxy.clear()


def test_an_edit_during_the_last_pass_gets_a_pass_of_its_own(neutron, proxy, chaos):
    def is_ready(call):
        return b"AllReady" in call.body.replace(b"NotAllReady", b"")

    race = proxy.before("PATCH", f"{neutron.namespace}/neutrons/", lambda: neutron.scale(4), times=1, where=is_ready)
    neutron.scale(3)
    neutron.settles_with(4)
    assert race.hits == 1
    chaos.count("faults")


def test_a_successor_that_is_created_during_a_pass_gets_its_own_children(neutron, proxy, chaos):
    def recreate():
        neutron.api.patch(*neutron.address, {"metadata": {"finalizers": None}})
        neutron.api.delete(*neutron.address)
        neutron.create(4)

    proxy.before("PATCH", f"{neutron.namespace}/deployments/", recreate, times=1, where=lambda call: call.is_write)
    neutron.scale(3)
    neutron.settles_with(4)
    (owner,) = neutron.api.get("Deployment", neutron.namespace, NAME)["metadata"]["ownerReferences"]
    successor = neutron.api.get(*neutron.address)["metadata"]
    assert (owner["uid"], successor["generation"]) == (successor["uid"], 1)
    chaos.count("faults")


def test_what_changed_before_the_watches_expired_is_noticed(neutron, proxy, chaos):
    proxy.stall_watches()
    with neutron.restores_its_service():
        assert proxy.expire_watches()
    proxy.stall_watches("/neutrons")
    neutron.scale(3)
    assert proxy.expire_watches("/neutrons")
    neutron.settles_with(3)
    chaos.count("faults", 2)


def test_the_deletion_of_the_last_object_of_a_kind_is_noticed_although_its_listing_is_empty(neutron, proxy, chaos):
    api, policy = neutron.api, ("NetworkPolicy", neutron.namespace, NAME)
    api.patch(*neutron.address, {"spec": {"networkPolicy": {"ingress": [{"namespaceSelector": {}}]}}})
    neutron.settles_with(2)
    # The second listing follows the first at once.
    for _ in range(2):
        proxy.stall_watches("/networkpolicies")
        assert api.delete(*policy)
        assert api.list("NetworkPolicy") == []
        assert proxy.expire_watches("/networkpolicies") == 1
        api.wait_for_object(*policy)
        wait_for(lambda: proxy.open_watches("/networkpolicies") - proxy.expired, "the new watch")
    chaos.count("faults", 2)


def test_a_resource_that_went_while_its_watch_was_down_loses_its_series(sandbox, operator, proxy, chaos):
    def has_series():
        return any(sample.labels.get("namespace") == namespace for sample in operator.samples())

    namespace = sandbox.create_namespace()
    sandbox.api.create(example("neutron.yaml", namespace))
    # Past the one timed pass that follows a status write.
    operator.wait_for_pass(namespace, lambda line: line["again_in"] == 3600, "a pass that leaves no early timer")
    assert has_series()
    proxy.stall_watches("/neutrons")
    sandbox.api.patch("Neutron", namespace, NAME, {"metadata": {"finalizers": None}})
    sandbox.api.delete("Neutron", namespace, NAME)
    assert proxy.expire_watches("/neutrons")
    wait_for(lambda: not has_series(), "its series to go")
    chaos.count("faults")


def test_a_registration_that_went_while_the_watch_was_down_is_no_longer_used(sandbox, operator, proxy, chaos):
    with sandbox.fault_proxy() as target:
        register(sandbox, "edge", target.kubeconfig)
        wait_for(lambda: target.open_watches("/secrets[?]"), "watches on the target")
        proxy.stall_watches("/secrets[?]")
        deregister(sandbox, "edge")
        assert proxy.expire_watches("/secrets[?]")

        def is_unwatched():
            # The proxy sees that a client has gone only when it has an event for it.
            sandbox.api.put_secret("default", "noise", {"at": str(time.time())})
            return not target.open_watches("/secrets[?]")

        wait_for(is_unwatched, "the target's watches to end")
    chaos.count("faults")


@pytest.mark.parametrize(("code", "retry_after"), [(410, None), (429, 1), (500, None)])
def test_a_watch_that_is_refused_starts_again(neutron, operator, proxy, chaos, code, retry_after):
    proxy.stall_watches("/services[?]")
    with neutron.restores_its_service():
        fault = proxy.fail("GET", r"/services\?.*watch=true", code, times=2, retry_after=retry_after)
        assert proxy.expire_watches("/services[?]")
        wait_for(lambda: fault.hits == 2, "both refusals", 40, seen=lambda: (fault.hits, operator.log[-2000:]))
    with neutron.restores_its_service():
        neutron.settles_with(2)
    chaos.count("faults")


def test_an_upgrade_goes_on_after_the_api_server_was_killed(sandbox, neutron, operator, chaos):
    api, namespace = sandbox.api, neutron.namespace
    with sandbox.stand_ins.hold(namespace, "Job", f"{NAME}-db-expand"):
        api.patch(*neutron.address, {"spec": {"openStackRelease": "2026.2", "image": {"tag": "2026.2"}}})
        expand = api.wait_for_object("Job", namespace, f"{NAME}-db-expand")
        with sandbox.api_server_down():
            wait_for(lambda: "Cannot hold the Lease" in operator.log, "the operator to notice")
    api.wait_for_object(*neutron.address, lambda found: found["status"]["installedRelease"] == "2026.2", timeout=180)
    with neutron.restores_its_service():
        neutron.settles_with(2)
    assert api.get("Job", namespace, f"{NAME}-db-expand")["metadata"]["uid"] == expand["metadata"]["uid"]
    chaos.count("faults")

"""One operator, and target clusters that are registered, rotated and silenced while it runs."""

import pytest

from smalt_sandbox import manifest, wait_for
from smalt_sandbox.targets import deregister, register
from tests.support.driving import example
from tests.support.operating import RunningOperator

PROMPTLY = 8


@pytest.fixture(scope="module")
def operator(sandbox, smalt_kubeconfig):
    with RunningOperator(sandbox, smalt_kubeconfig) as running:
        yield running


def placed(namespace, cluster, name="neutron-basic"):
    return example(
        "neutron.yaml", namespace, {"metadata": {"name": name}, "spec": {"targetClusterRef": {"name": cluster}}}
    )


def create_central(sandbox, namespace):
    spec = {"targetClusterRef": {"name": "edge"}}
    sandbox.api.create(manifest("OVNCentral", namespace, "neutron-basic-ovn", spec=spec))


def test_registrations_take_effect_at_once_and_drift_on_a_target_is_repaired(
    sandbox, target, namespace, drive, operator
):
    def says(status, reason=""):
        sandbox.api.wait_for_condition(
            "Neutron", namespace, neutron.name, "SecretsReady", status, reason=reason, timeout=PROMPTLY
        )

    def repairs_with(user):
        mark = target.audit.mark()
        register(sandbox, "edge", target.users.kubeconfig(user), namespaces=namespace)
        says("True")
        wait_for(
            lambda: target.audit.requests(mark, user=user, verb="watch", resource="services", namespace=namespace),
            "a watch",
        )
        sandbox.api.wait_for_condition("Neutron", namespace, neutron.name, timeout=90)
        target.api.delete("Service", namespace, neutron.name)
        target.api.wait_for_object("Service", namespace, neutron.name, bool, timeout=PROMPTLY)
        assert target.audit.writes(mark, kind="Service", verb="patch")[-1].user == user

    target.seed_neutron(namespace)
    create_central(sandbox, namespace)
    deregister(sandbox, "edge")
    neutron = drive(placed(namespace, "edge"))
    says("False", "TargetClusterUnavailable")
    repairs_with("first-token")
    repairs_with("second-token")

    deregister(sandbox, "edge")
    says("False", "TargetClusterUnavailable")
    assert target.api.get("Deployment", namespace, neutron.name)

    register(sandbox, "edge", target.users.kubeconfig("second-token"))
    sandbox.api.delete("Neutron", namespace, neutron.name)
    sandbox.api.wait_until_gone("Neutron", namespace, neutron.name, timeout=20)
    assert target.api.list("Deployment", namespace) == []


def test_a_deletion_before_the_watches_of_a_target_have_started_is_noticed(sandbox, target, namespace, drive, operator):
    target.seed_neutron(namespace)
    create_central(sandbox, namespace)
    with target.fault_proxy() as proxy:
        with proxy.hang("GET", r"^/api/v1/services\?") as listing:
            register(sandbox, "edge", proxy.kubeconfig)
            neutron = drive(placed(namespace, "edge"))
            operator.wait_for_pass(namespace, lambda line: line["outcome"] == "done", "a whole pass", timeout=90)
            operator.wait_until_idle()
            assert listing.hits
            target.api.delete("Service", namespace, neutron.name)
        target.api.wait_for_object("Service", namespace, neutron.name, bool, timeout=20)
        deregister(sandbox, "edge")


def test_neutrons_on_a_silent_target_do_not_hold_up_the_others(sandbox, target, namespace, drive, operator):
    with target.fault_proxy() as proxy:
        proxy.hang("*", ".")
        register(sandbox, "silent", proxy.kubeconfig)
        names = ["a", "b"]
        stuck = [drive(placed(namespace, "silent", name)) for name in names]
        wait_for(lambda: all(operator.passes(namespace, name) for name in names), "a timeout each")
        assert stuck[0].condition("SecretsReady")[1] == "TargetClusterUnavailable"
        assert operator.passes(namespace, "a")[0]["seconds"] < 20

        local = drive(example("neutron.yaml", namespace))
        sandbox.api.wait_for_condition("Neutron", namespace, local.name, "Ready", "False", timeout=PROMPTLY - 2)
        deregister(sandbox, "silent")

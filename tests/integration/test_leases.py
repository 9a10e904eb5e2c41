"""The ways in which a workstation pass could become a second writer."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine import leases
from ansible_collections.smalt.openstack.plugins.module_utils.engine.course import Step
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings
from ansible_collections.smalt.openstack.plugins.module_utils.engine.run import Pass
from ansible_collections.smalt.openstack.plugins.module_utils.engine.state import PassState
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from smalt_sandbox import manifest


def test_a_pause_counts_only_once_the_operator_has_confirmed_it(api, namespace, new_neutron):
    lease = manifest("Lease", namespace, "operator", spec=leases.held_by("an-operator", 600, {}))
    annotations = leases.operator_annotations(["Neutron"], Settings(watch_namespace=namespace))
    lease["metadata"] |= {"labels": leases.OPERATOR_LABELS, "annotations": annotations}
    api.create(lease)
    neutron = new_neutron()
    neutron.annotate({"smalt/paused": "true"})

    neutron.settings = None
    assert "an-operator has not yet confirmed the pause" in neutron.run().msg
    neutron.settings = Settings()
    assert neutron.run().outcome == "paused"
    neutron.settings = None
    assert neutron.run().changes


def test_an_expired_lease_is_not_revived(api, namespace, new_neutron, smalt_kubeconfig):
    client = Client.from_kubeconfig(str(smalt_kubeconfig))
    name = leases.take_pass_lease(client, new_neutron().get())["metadata"]["name"]
    overslept = api.patch("Lease", namespace, name, {"spec": {"renewTime": "2020-01-01T00:00:00.000000Z"}})
    with pytest.raises(leases.LeaseHeld, match="expired"):
        leases.renew_pass_lease(client, overslept)


@pytest.mark.parametrize(("age", "lost"), [(leases.PASS_LEASE_SECONDS / 2, False), (leases.PASS_LEASE_SECONDS, True)])
def test_a_task_checks_its_lease_once_it_has_logged_in(api, namespace, new_neutron, smalt_kubeconfig, age, lost):
    name = leases.take_pass_lease(Client.from_kubeconfig(str(smalt_kubeconfig)), new_neutron().get())["metadata"][
        "name"
    ]
    then = (datetime.now(UTC) - timedelta(seconds=age + 1)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    lease = api.patch("Lease", namespace, name, {"spec": {"renewTime": then}})
    run = Pass(PassState(kubeconfig=str(smalt_kubeconfig), lease=lease), Step("Secrets"), False, False)
    with pytest.raises(leases.LeaseHeld, match="expired") if lost else nullcontext():
        assert run.management.client
    assert (api.get("Lease", namespace, name)["spec"]["renewTime"] == then) == lost

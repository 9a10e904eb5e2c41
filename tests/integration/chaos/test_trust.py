"""Who can make Smalt read which Secret. docs/reliability.md states the rules."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.engine import leases
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.targets import ClusterNotFound
from smalt_sandbox import manifest
from tests.support.neutrons import remove_example_central
from tests.support.workstation import operator_lease


def test_a_neutron_reads_no_secret_of_another_namespace_but_its_centrals_client(sandbox, api, namespace, new_neutron):
    remove_example_central(api, namespace)
    with sandbox.namespace() as other:
        api.create(manifest("OVNCentral", other, "ovn", spec={}))
        api.wait_for_condition("OVNCentral", other, "ovn")
        neutron, mark = new_neutron(ovn={"centralRef": {"name": "ovn", "namespace": other}}), sandbox.audit.mark()
        assert neutron.run(check=True).ready
    read = {(one.namespace, one.name) for one in sandbox.audit.requests(mark, user="smalt", resource="secrets")}
    assert {one for one in read if one[0] != namespace} == {(other, "ovn-client")}


@pytest.mark.parametrize("setting", ["clusters_namespace", "barbican_operator_namespace"])
def test_a_lease_alone_cannot_tell_a_workstation_whom_to_trust(sandbox, namespace, new_neutron, monkeypatch, setting):
    neutron = new_neutron(targetClusterRef={"name": "edge"})
    neutron.settings, reader = None, Ref("Neutron", namespace, neutron.name)
    connection, mark = Connection(str(neutron.kubeconfig)), sandbox.audit.mark()
    with operator_lease(sandbox, namespace, **{setting: namespace}):
        advice = f"set SMALT_OPERATOR_NAMESPACE={namespace}"
        assert advice in neutron.run().errors[0]
        with pytest.raises(StepError, match=advice):
            connection.client_of("edge", reader)
        assert sandbox.audit.requests(mark, user="smalt", resource="secrets") == []

        monkeypatch.setenv("SMALT_OPERATOR_NAMESPACE", namespace)
        registered_in = namespace if setting == "clusters_namespace" else "c5c3-clusters"
        with pytest.raises(ClusterNotFound, match=f"no Secret {registered_in}/edge"):
            connection.client_of("edge", reader)


def test_an_operator_whose_settings_are_unreadable_still_keeps_a_workstation_out(api, sandbox, namespace, new_neutron):
    neutron = new_neutron()
    neutron.settings = None
    with operator_lease(sandbox, namespace, "operator-0_abc"):
        api.patch("Lease", namespace, leases.NEUTRON_LEASE, {"metadata": {"annotations": {"smalt/settings": "{"}}})
        assert neutron.run().outcome == "refused"

"""What the commands say of a resource that may be done all the same."""

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from tests.support.driving import example
from tests.support.planes import create_plane


def test_plan_and_status_name_a_service_whose_block_is_lost(smalt, sandbox, drive, namespace):
    plane = create_plane(sandbox, drive, namespace, services={"horizon": {}})
    plane.run_until(lambda _: plane.child("Horizon", "-horizon"), "its Horizon")
    lost = merged(example("controlplane-minimal.yaml", namespace), {"spec": {"services": {"horizon": None}}})
    said = f"spec.services.horizon is no longer declared, and Horizon {namespace}/cloud-horizon keeps running"
    assert f"Note on ControlPlane {namespace}/cloud: {said}" in smalt.run("plan", "-f", smalt.file(lost)).stdout
    plane.edit(services={"horizon": None})
    plane.run()
    assert f"Note:  {said}" in smalt.run("status", "-n", namespace).stdout
    assert [event[0] for event in plane.events("NoLongerDeclared")] == ["Warning"]

"""CobaltCore's watch table for a plane whose services all have another namespace, and for what users add beside it."""

import pytest

from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.services import full_plane, settle
from tests.support.stirring import AfterPass, failing

SERVICES = example("controlplane-full.yaml", "")["spec"]["services"]
CHILDREN = (
    *(name.title() for name in SERVICES),
    *("BarbicanSecretStore", "CinderBackend", "CinderBackupBackend", "GlanceBackend", "KeystoneService"),
    *("ExternalSecret", "MariaDB", "Memcached", "OpenBaoCluster"),
)
UNREADY = {"conditions": [{"type": "Ready", "status": "False"}]}
AGENT = {
    "openStackRelease": "2026.1",
    "image": {"repository": "neutron", "tag": "2026.1"},
    "chassisRef": {"name": "chassis"},
    "novaMetadata": {"sharedSecretRef": {"name": "theirs"}},
}


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    with sandbox.namespace() as home, sandbox.namespace() as tenant, sandbox.expected_namespace(f"{home}-far") as far:
        services = {name: {"namespace": {"name": far, "lifecycle": "Managed"}} for name in SERVICES}
        services["neutron"]["ovn"] = {"centralRef": {"namespace": home}}
        allowed = {"serviceRegistrations": {"allowedNamespaces": [tenant]}}
        plane = full_plane(sandbox, drive, home, services=services, korc=allowed)
        sandbox.stand_ins.play_neutron(far)
        plane.run_until(lambda _: sandbox.api.get("Namespace", "", far), "its namespace")
        catalog = {"controlPlaneRef": {"name": "cloud", "namespace": home}, "catalog": {"serviceType": "dns"}}
        for addition in (
            manifest("NovaCompute", far, "pool", spec={"novaRef": {"name": "cloud-nova"}}),
            manifest("NeutronMetadataAgent", home, "agent", spec=AGENT),
            manifest("KeystoneService", tenant, "designate", spec=catalog),
            manifest("KeystoneIdentityBackend", far, "staff", spec={"keystoneRef": {"name": "cloud-keystone"}}),
            manifest("KeystoneIdentityBackend", far, "foreign", spec={"keystoneRef": {"name": "another"}}),
        ):
            sandbox.api.create(addition)
        plane.far, plane.tenant, plane.after = far, tenant, AfterPass(settle(plane))
        yield plane


def marked(live, **metadata):
    return {**live, "metadata": live["metadata"] | metadata}


@pytest.mark.parametrize("kind", CHILDREN)
def test_a_childs_status_and_its_end_wake_the_plane(api, plane, kind):
    children = api.list(kind, plane.far, labels="c5c3.io/controlplane-name=cloud")
    assert children
    for child in children:
        name = child["metadata"]["name"]
        assert (plane.after.wakes(failing(child)), plane.after.wakes(child, deleted=True)) == (True, True), name


def test_the_end_of_its_namespace_wakes_the_plane(api, plane):
    namespace = api.get("Namespace", "", plane.far)
    assert plane.after.wakes(marked(namespace, deletionTimestamp="2026-01-01T00:00:00Z"))
    assert plane.after.wakes(namespace, deleted=True)
    assert not plane.after.wakes(api.get("Namespace", "", "default"), deleted=True)


@pytest.mark.parametrize("kind", ["NovaCompute", "NeutronMetadataAgent", "KeystoneService"])
def test_what_a_user_has_added_wakes_the_plane_by_its_end_and_not_by_its_status(api, plane, kind):
    namespaces = {"NovaCompute": plane.far, "NeutronMetadataAgent": plane.namespace, "KeystoneService": plane.tenant}
    (added,) = api.list(kind, namespaces[kind])
    assert plane.after.wakes(marked(added, deletionTimestamp="2026-01-01T00:00:00Z"))
    assert plane.after.wakes(added, deleted=True)
    assert not plane.after.wakes(added | {"status": UNREADY})


def test_of_an_agents_edits_another_secret_wakes_the_plane_and_another_image_does_not(api, plane):
    agent = api.get("NeutronMetadataAgent", plane.namespace, "agent")
    agent["spec"]["image"]["tag"] = "2026.2"
    assert not plane.after.wakes(agent)
    agent["spec"]["novaMetadata"]["sharedSecretRef"]["name"] = "cloud-nova-metadata-agent-secret"
    assert plane.after.wakes(agent)


def test_only_an_identity_backend_of_its_own_keystone_wakes_the_plane(api, plane):
    own, foreign = (api.get("KeystoneIdentityBackend", plane.far, name) for name in ("staff", "foreign"))
    assert [plane.after.wakes(one | {"status": UNREADY}) for one in (own, foreign)] == [True, False]
    assert plane.after.wakes(foreign | {"spec": own["spec"]})

"""Edits that would cut a plane off from its data or its login. Each is followed, or refused until it is taken back."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.lookup import ClusterLookup
from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.identity import (
    CREDENTIAL,
    add_admin,
    changes_of,
    cloud_of,
    expect,
    korc,
    latch,
    registration,
    revive,
    rotation,
    settled_external_plane,
)
from tests.support.services import reach

RECORD = "smalt/immutable-fields"
OWN_DATABASE = {"dedicatedBackingServices": {"database": {"clusterRef": {"name": "own"}}}}


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from settled_external_plane(sandbox, drive)


def replace_spec(plane, spec):
    plane.api.patch(plane.kind, plane.namespace, plane.name, [{"op": "add", "path": "/spec", "value": spec}])


def test_without_a_webhook_a_pass_refuses_to_move_data(api, drive, new_plane, namespace, other_namespace):
    plane = new_plane(infrastructure={"messaging": {"clusterRef": {"name": "bus"}}})
    plane.reach("InfrastructureReady", "InfrastructureReady")
    good, elsewhere = plane.get()["spec"], {"namespace": {"name": other_namespace}}
    for field, said, edit in (
        ("region", 'is "RegionOne"', "Two"),
        ("infrastructure.database.clusterRef.name", 'is "openstack-db"', "other"),
        ("infrastructure.database.database", 'is "keystone"', "other"),
        ("infrastructure.messaging.clusterRef.name", 'is "bus"', "other"),
        ("services.keystone.namespace.name", "is unset", other_namespace),
        ("services.keystone.dedicatedBackingServices.database.clusterRef.name", "is unset", "own"),
    ):
        for key in reversed(field.split(".")):
            edit = {key: edit}
        replace_spec(plane, merged(good, edit))
        record = plane.run()
        assert (record.outcome, record.changes, plane.condition("Ready")[1]) == ("invalid", [], "InvalidSpec"), field
        assert f"spec.{field}: is immutable, and {said}" in record.msg

    # What the webhook admits: the defaults spelt out, and a new service anywhere.
    replace_spec(plane, KINDS["ControlPlane"].default({**plane.get(), "spec": good})["spec"])
    plane.edit(services={"placement": elsewhere})
    assert plane.run(check=True).outcome != "invalid", plane.output

    replace_spec(plane, good | {"region": "Two"})
    annotations = {RECORD: plane.get()["metadata"]["annotations"][RECORD]}
    plane.annotate({RECORD: None})
    assert plane.run(check=True).outcome != "invalid", plane.output

    api.create(manifest("Namespace", "", other_namespace))
    patch = {"metadata": {"annotations": annotations}, "spec": {"region": "Two"}}
    copy = drive(example("controlplane-minimal.yaml", other_namespace, patch))
    assert copy.run(check=True).outcome != "invalid", copy.output


def test_a_brownfield_database_moves_only_with_consent_also_after_a_restore(api, drive, namespace):
    plane = drive(example("controlplane-brownfield.yaml", namespace))
    plane.run()
    stored, host = plane.get(), plane.get()["spec"]["infrastructure"]["database"]["host"]
    plane.edit(infrastructure={"database": {"port": 3306}})
    assert plane.run(check=True).outcome != "invalid", plane.output

    api.patch(plane.kind, namespace, plane.name, {"metadata": {"finalizers": None}})
    api.delete(plane.kind, namespace, plane.name)
    metadata = {key: stored["metadata"][key] for key in ("name", "namespace", "annotations")}
    drive(merged({**stored, "metadata": metadata}, {"spec": {"infrastructure": {"database": {"host": "other"}}}}))
    record = plane.run()
    assert (record.outcome, record.changes) == ("invalid", [])
    assert f'spec.infrastructure.database.host: is immutable, and is "{host}"' in record.msg
    plane.annotate({RECORD: None})
    assert plane.run(check=True).outcome != "invalid", plane.output


def test_without_a_webhook_a_dropped_service_comes_back_only_where_it_runs(api, new_plane, namespace, other_namespace):
    plane = new_plane(services={"placement": OWN_DATABASE})
    reach(plane, Placement="PlacementReady")
    plane.edit(services={"placement": None})
    plane.run()
    assert "placement is no longer declared" in plane.condition("UndeclaredServices")[2]
    for block, field in (
        ({}, "dedicatedBackingServices"),
        (OWN_DATABASE | {"namespace": {"name": other_namespace}}, "namespace.name"),
    ):
        plane.edit(services={"placement": block})
        record = plane.run()
        assert (record.outcome, record.changes) == ("invalid", [])
        assert f"spec.services.placement.{field}" in record.msg
    plane.edit(services={"placement": {"namespace": None}})
    assert plane.run(check=True).outcome != "invalid", plane.output

    plane.edit(services={"placement": None})
    api.delete("Placement", namespace, "cloud-placement")
    api.wait_until_gone("Placement", namespace, "cloud-placement")
    plane.edit(services={"placement": {}})
    assert plane.run(check=True).outcome != "invalid", "nothing is left to protect"


def test_a_webhook_that_refuses_the_record_holds_up_nothing(plane, proxy):
    plane.converge()
    plane.annotate({RECORD: None})
    with proxy.fail("PATCH", r"/controlplanes/cloud\?", 500):
        record = plane.run(kubeconfig=proxy.kubeconfig)
    assert (record.ready, record.errors, record.requeue, len(record.warnings)) == (True, [], 60, 1)
    plane.run()
    assert RECORD in plane.get()["metadata"]["annotations"]


def test_a_preserved_service_cannot_come_back_in_another_place(
    api, new_plane, namespace, other_namespace, smalt_kubeconfig
):
    stored, kind = new_plane().get(), KINDS["ControlPlane"]
    lookup = ClusterLookup(Client.from_kubeconfig(str(smalt_kubeconfig)))

    def refusals(block):
        new = merged(stored, {"spec": {"services": {"placement": block}}})
        old, new = (kind.default_from_cluster(kind.default(each), lookup) for each in (stored, new))
        return [str(error) for error in kind.validate(new, old, lookup).errors]

    moves = ({"namespace": {"name": other_namespace}}, OWN_DATABASE)
    api.create(manifest("Placement", namespace, "cloud-placement", spec={}))
    assert [refusals(move) for move in moves] == [[], []], "someone else's Placement is not the plane's to preserve"

    owner = {key: stored[key] for key in ("apiVersion", "kind")} | {"name": "cloud", "uid": stored["metadata"]["uid"]}
    api.patch("Placement", namespace, "cloud-placement", {"metadata": {"ownerReferences": [owner]}})
    assert refusals({}) == []
    for move in moves:
        (refusal,) = refusals(move)
        assert refusal.startswith(f"spec.services.placement.{next(iter(move))}")
        assert "cannot be added while the Placement" in refusal
        assert 'c5c3.io/allow-placement-deletion="true"' in refusal

    dedicated = merged(OWN_DATABASE["dedicatedBackingServices"], {"database": {"database": "placement"}})
    api.patch("Placement", namespace, "cloud-placement", {"spec": dedicated})
    assert refusals(OWN_DATABASE) == [], "that is where its data is"


def test_a_new_cloud_name_reaches_what_is_being_deleted_or_is_refused(api, drive, plane, namespace):
    plane.edit(korc={"serviceRegistrations": {"allowedNamespaces": [namespace]}})
    plane.converge()
    service = registration(drive, plane, namespace, catalog=True)
    service.converge()

    credential = {"cloudCredentialsRef": {"cloudName": "renamed"}, "applicationCredential": {"restricted": False}}
    plane.edit(korc={"serviceRegistrations": None, "adminCredential": credential})
    plane.converge()
    auth = cloud_of(api, plane.namespace, "k-orc-clouds-yaml", "renamed")["auth"]
    assert auth["application_credential_id"] == plane.keystone.one("ApplicationCredential")["id"]

    service.reach("CatalogReady", "NamespaceNotAllowed")
    service.delete()
    assert plane.keystone.find("Service", type="dns") == []


def test_another_admin_is_refused_until_the_old_import_is_deleted(api, plane):
    plane.converge()
    other = add_admin(plane.keystone, "other", plane.password)
    revoked = len(changes_of(plane.keystone, "delete", "ApplicationCredential"))
    for field, old, title in (("domainName", "Default", "Domain"), ("userName", "admin", "User")):
        plane.edit(korc={"adminCredential": {field: "other"}})
        assert plane.run().outcome == "failed"
        status, reason, message = plane.condition("KORCReady")
        assert (status, reason) == ("False", "AdminImportError")
        assert message.startswith(title) and f'has imported "{old}", and K-ORC would not look for "other"' in message
        plane.edit(korc={"adminCredential": {field: old}})
        plane.converge()
    assert len(changes_of(plane.keystone, "delete", "ApplicationCredential")) == revoked

    old = plane.keystone.one("ApplicationCredential")
    api.delete(korc("ApplicationCredential"), plane.namespace, CREDENTIAL)
    api.wait_until_gone(korc("ApplicationCredential"), plane.namespace, CREDENTIAL)
    api.delete(korc("User"), plane.namespace, "cloud-user-admin")
    plane.edit(korc={"adminCredential": {"userName": "other"}})
    plane.converge()
    new = plane.keystone.one("ApplicationCredential")
    assert (new["userID"], new["id"] != old["id"]) == (other["id"], True)


def test_an_import_follows_a_row_that_is_renamed_and_no_other(plane):
    def ask_for(name):
        plane.edit(services={"keystone": {"external": {"catalog": {"identityServiceName": name}}}})

    plane.converge()
    ask_for("renamed")
    expect(plane, "CatalogReady", "CatalogFailed", 'has imported "keystone"', '"renamed"')
    plane.keystone.update("Service", plane.keystone.one("Service", type="identity")["id"], name="identity")
    ask_for("identity")
    plane.converge()


def test_a_rotated_password_is_delivered_although_a_role_is_missing_and_the_project_has_failed(api, drive, plane):
    plane.converge()
    service = registration(drive, plane, account=True)
    service.converge()
    old = service.password()

    service.edit(account={"roles": ["service", "misspelt"]})
    latch(api, "Project", plane.namespace, f"{service.prefix}project", "bad name")
    assert rotation(drive, plane.namespace, of=service.name, reMint=True).run().ready
    service.run_until(lambda _: service.password() != old, "the delivery", timeout=30)
    assert plane.keystone.accepts(service.name, service.password())
    expect(service, "AccountReady", "ServiceAccountsFailed", "bad name")
    revive(api, "Project", plane.namespace, f"{service.prefix}project")
    expect(service, "AccountReady", "WaitingForServiceAccounts", "misspelt")

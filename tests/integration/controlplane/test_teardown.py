"""Each wait of the teardown, and the way out of it. test_whole_plane.py has the order of a teardown that goes well."""

import hashlib

from smalt_sandbox import manifest
from tests.support.driving import SMALT
from tests.support.identity import korc
from tests.support.planes import plane_labels

CREDENTIAL = "ApplicationCredential.openstack.k-orc.cloud"
PAST_THE_LAST_DEADLINE = 421


def is_gone(record):
    return record.outcome == "gone"


def warnings(plane):
    return [(reason, message) for kind, reason, message in plane.events() if kind == "Warning"]


def test_a_keystone_that_is_down_delays_the_teardown_and_is_reported(sandbox, api, new_plane, namespace):
    plane = new_plane(services={"placement": {}})
    plane.reach_true("CatalogReady", "PlacementReady")
    api.wait_for_object(CREDENTIAL, namespace, "cloud-admin-app-credential")
    held = api.get(CREDENTIAL, namespace, "cloud-admin-app-credential")["metadata"]["finalizers"]
    api.patch(
        CREDENTIAL, namespace, "cloud-admin-app-credential", {"metadata": {"finalizers": [*held, "example.com/keep"]}}
    )
    sandbox.stand_ins.keystones[namespace].set_outage()
    sandbox.stand_ins.hold(namespace, "PushSecret", "cloud-admin")
    sandbox.stand_ins.hold(namespace, "PushSecret", "cloud-placement")
    plane.drop_data()
    plane.begin_deletion()

    registration = f"KeystoneService {namespace}/cloud-placement"
    plane.expect("KORCReady", "FinalizingServiceRegistrations", f"Waiting for the deletion of {registration}", 10)
    plane.clock_offset = 90
    plane.expect("KORCReady", "FinalizingServiceRegistrations", f"Waiting for the deletion of {registration}", 10)
    assert "deletionTimestamp" not in api.get(CREDENTIAL, namespace, "cloud-admin-app-credential")["metadata"]
    assert plane.condition("Ready")[0] == "False"

    plane.clock_offset = 121
    rows = f"ApplicationCredential {namespace}/cloud-admin-app-credential"
    plane.expect("KORCReady", "FinalizingORC", f"Waiting for K-ORC to remove {rows} from Keystone", 10)
    assert plane.condition("AdminCredentialReady")[0] == "False"
    plane.clock_offset = 360
    plane.expect("KORCReady", "FinalizingORC", f"Waiting for K-ORC to remove {rows} from Keystone", 10)
    stalled = f"The teardown goes on after 2 minutes without waiting for {registration}"
    assert warnings(plane) == [("ServiceRegistrationTeardownStalled", stalled)]
    assert "deletionTimestamp" not in plane.child("Keystone", "-keystone")["metadata"]

    plane.clock_offset = PAST_THE_LAST_DEADLINE
    plane.run_until(is_gone, "its end")
    said = dict(warnings(plane))
    assert len(said) == len(warnings(plane))
    assert f"Domain {namespace}/cloud-domain-default" in said["ORCTeardownStalled"]
    assert said["ORCResourcesOrphaned"] == (
        f"Remove by hand what these leave in Keystone: ApplicationCredential {namespace}/cloud-admin-app-credential"
    )
    assert said["OpenBaoCleanupStalled"].endswith(f"at openstack/keystone/{namespace}/cloud/admin/app-credential")
    orphaned = said["ServiceRegistrationResourcesOrphaned"]
    assert f"OpenBao: openstack/keystone/{namespace}/cloud-placement/service-accounts/credentials." in orphaned
    assert "-registration-user" in orphaned
    assert "-registration-role-" not in orphaned
    assert plane.events("ServiceRegistrationChildrenReleased") == []
    assert api.get(CREDENTIAL, namespace, "cloud-admin-app-credential")["metadata"]["finalizers"] == [
        "example.com/keep"
    ]
    assert api.list("User.openstack.k-orc.cloud", namespace) == []


def test_a_late_pass_still_lets_each_operator_clean_up(sandbox, api, new_plane, namespace):
    """As when no operator ran for an hour after the deletion, and none runs the registration even now."""
    plane = new_plane(services={"placement": {}})
    plane.reach_true("CatalogReady", "PlacementReady")
    keystone = sandbox.stand_ins.keystones[namespace]
    plane.drop_data()
    plane.begin_deletion()
    plane.clock_offset = 3600

    def is_settled():
        """What the last pass deleted has gone, as it would within the 30 seconds that the moved clock skips."""
        managed = [
            each
            for kind in ("ApplicationCredential", "Endpoint", "Service", "User", "Project", "RoleAssignment")
            for each in api.list(f"{kind}.openstack.k-orc.cloud", namespace)
            if each["spec"]["managementPolicy"] == "managed"
        ]
        others = [
            each for kind in ("PushSecret", "Keystone", "Placement", "Database") for each in api.list(kind, namespace)
        ]
        return not any("deletionTimestamp" in each["metadata"] for each in (*managed, *others))

    while not is_gone(plane.run()):
        api.wait_for(is_settled, "the neighbours to finish")

    assert [reason for reason, _ in warnings(plane)] == ["ServiceRegistrationTeardownStalled"]
    assert len(plane.events("ServiceRegistrationChildrenReleased")) == 1
    assert keystone.find("ApplicationCredential") == keystone.find("User", name="placement") == []
    assert sandbox.stand_ins.vault.paths(namespace) == [f"bootstrap/{namespace}/cloud-keystone/admin"]


def test_a_double_that_k_orc_has_not_yet_dropped_is_named_for_removal(sandbox, api, new_plane, namespace):
    plane, service = new_plane(), (korc("Service"), namespace, "cloud-identity-service")
    with sandbox.stand_ins.stop(namespace, "K-ORC", service[2]) as stopped:
        plane.run_until(lambda _: api.get(*service), "the identity service")
        keystone = sandbox.stand_ins.keystones[namespace]
        with keystone.breaking("GET", "/services$", 500):
            stopped.release()
            api.wait_for_object(*service, lambda found: found["status"]["id"])
    assert len(keystone.find("Service", type="identity")) == 2

    with sandbox.stand_ins.stop(namespace, "K-ORC", service[2]):
        plane.run_until(lambda _: "deletionTimestamp" in api.get(*service)["metadata"], "the double's deletion")
        plane.begin_deletion()
        plane.run_until(is_gone, "its end")

    ((_, _, message),) = plane.events("ORCResourcesOrphaned")
    assert message.startswith("Remove by hand")
    assert f"Service {namespace}/{service[2]}" in message


def test_an_external_keystone_loses_only_the_credential(sandbox, api, new_plane, namespace):
    keystone = sandbox.stand_ins.keystones.external(namespace, "secret")
    api.put_secret(namespace, "keystone-admin", {"password": "secret"})
    external = {"authURL": keystone.url, "caBundleSecretRef": None}
    plane = new_plane("controlplane-external.yaml", services={"keystone": {"external": external}})
    plane.reach_true("CatalogReady")
    with sandbox.stand_ins.hold(namespace, "PushSecret"), sandbox.stand_ins.hold(namespace, "K-ORC", "cloud-domain"):
        plane.begin_deletion()
        plane.run_until(lambda record: "purge" in record.msg, "the purge")
        backup = f"PushSecret {namespace}/cloud-admin-app-credential-backup"
        purge = f"Waiting for External Secrets to purge OpenBao for {backup}"
        plane.expect("KORCReady", "FinalizingORC", purge, 10)
    plane.run_until(is_gone, "its end")

    assert [entry[:2] for entry in keystone.log] == [
        ("create", "ApplicationCredential"),
        ("delete", "ApplicationCredential"),
    ]
    ((kind, _, message),) = plane.events("ORCImportsReleased")
    assert (kind, f"Domain {namespace}/cloud-domain-default" in message) == ("Normal", True)
    assert warnings(plane) == []
    assert api.secret(namespace, "keystone-admin") == {"password": "secret"}


def test_keystone_the_broker_and_openbao_each_have_their_deadline(sandbox, api, new_plane, namespace):
    plane = new_plane(infrastructure={"messaging": {"clusterRef": {"name": "bus"}}})
    plane.reach("KeystoneReady", "WaitingForKeystone")
    plane.drop_data()
    owned = {"labels": plane_labels(plane)}
    api.create(manifest("OpenBaoCluster", namespace, "cloud-barbican-bao", metadata=owned, spec={}))
    digest = hashlib.sha256(f"{namespace}/cloud-barbican-bao".encode()).hexdigest()[:16]
    binding = f"cloud-barbican-bao-{digest}-auth-delegator"
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "system:auth-delegator"}
    api.create(manifest("ClusterRoleBinding", "", binding, metadata=owned, roleRef=role))
    children = {"Keystone": "cloud-keystone", "RabbitmqCluster": "bus", "OpenBaoCluster": "cloud-barbican-bao"}
    for kind, name in children.items():
        api.wait_for_object(kind, namespace, name, lambda child: child["metadata"].get("finalizers"))
        sandbox.stand_ins.stop(namespace, kind)
    keystone, bus, openbao = (f"{kind} {namespace}/{name}" for kind, name in children.items())
    plane.begin_deletion()

    with sandbox.fault_proxy(sandbox.users.kubeconfig(SMALT)) as proxy:
        proxy.fail("DELETE", "/clusterrolebindings/", 403, message="forbidden")
        waiting = f"Waiting for the deletion of {keystone}"
        plane.expect("KeystoneReady", "FinalizingKeystone", waiting, 15, kubeconfig=proxy.kubeconfig)
    refusal = f"Delete the binding by hand: deleting ClusterRoleBinding {binding}: forbidden"
    assert warnings(plane) == [("AuthDelegatorBindingNotReclaimed", refusal)]
    assert plane.condition("InfrastructureReady") == (
        "False",
        "FinalizingMessaging",
        f"Waiting for the deletion of {bus}",
    )
    assert plane.condition("BarbicanReady") == ("False", "FinalizingOpenBao", f"Waiting for the deletion of {openbao}")

    plane.clock_offset = 181
    assert plane.run().msg == f"Waiting for the deletion of {keystone}, {openbao}"
    assert api.get("ClusterRoleBinding", "", binding) is None
    assert plane.condition("InfrastructureReady") == (None, None, None)

    plane.clock_offset = PAST_THE_LAST_DEADLINE
    assert is_gone(plane.run())
    paths = f"openstack/keystone/{namespace}/cloud-keystone"
    assert warnings(plane)[1:] == [
        ("MessagingTeardownStalled", f"The teardown goes on after 3 minutes without waiting for {bus}"),
        (
            "KeystoneTeardownStalled",
            f"The teardown goes on after 7 minutes without waiting for {keystone};"
            f" OpenBao may keep {paths}/fernet-keys and {paths}/credential-keys",
        ),
        ("OpenBaoTeardownStalled", f"The teardown goes on after 7 minutes without waiting for {openbao}"),
    ]


def test_service_namespaces_go_by_their_lifecycle(sandbox, api, new_plane, namespace, other_namespace):
    with sandbox.namespace() as shared, sandbox.expected_namespace(f"{namespace}-disowned") as disowned:
        plane = new_plane(
            services={
                "keystone": {"namespace": {"name": shared, "lifecycle": "External"}},
                "horizon": {"namespace": {"name": other_namespace}},
                "placement": {"namespace": {"name": disowned}},
            }
        )
        plane.reach("KeystoneReady", "WaitingForKeystone")
        api.wait_for_condition("Keystone", shared, "cloud-keystone")
        api.create(manifest("Memcached", shared, "theirs", spec={}))
        api.put_secret(shared, "cloud-neutron-messaging", {"theirs": "too"})
        api.patch("Namespace", "", disowned, {"metadata": {"labels": dict.fromkeys(plane_labels(plane))}})
        sandbox.stand_ins.hold(shared, "Keystone")
        plane.begin_deletion()

        # Horizon's namespace holds no data.
        kept = {(each["action"], each["kind"], each["name"]) for each in plane.run(check=True).changes}
        assert (("delete", "MariaDB", "openstack-db") in kept, ("delete", "Namespace", other_namespace) in kept) == (
            False,
            True,
        )
        plane.drop_data()

        mark = sandbox.audit.mark()
        preview = {(each["action"], each["kind"], each["name"]) for each in plane.run(check=True).changes}
        assert preview >= {("delete", "MariaDB", "openstack-db"), ("delete", "Namespace", other_namespace)}
        assert plane.writes_since(mark) == []

        keystone = f"Keystone {shared}/cloud-keystone"
        plane.run_until(lambda record: record.msg.endswith(keystone), "the end of its Database")
        plane.expect("NamespacesReady", "FinalizingNamespaces", f"Waiting for the deletion of {keystone}", 15)
        assert api.get("SecretStore", shared, "openbao-tenant-store")
        assert api.get("Namespace", "", other_namespace)["status"]["phase"] == "Active"

        plane.clock_offset, mark = PAST_THE_LAST_DEADLINE, sandbox.audit.mark()
        assert is_gone(plane.run())
        assert warnings(plane) == [
            ("NamespaceTeardownStalled", f"The teardown goes on after 7 minutes without waiting for {keystone}"),
            (
                "NamespaceNotOwned",
                f"Not deleted, for lack of this ControlPlane's ownership marks: Namespace {disowned}",
            ),
        ]
        assert [write.name for write in plane.writes_since(mark, kind="Namespace")] == [other_namespace]
        deleted = [write.resource for write in plane.writes_since(mark, namespace=shared)]
        assert deleted.index("mariadbs") < deleted.index("externalsecrets") < deleted.index("secretstores")
        assert api.list("MariaDB", shared) == api.list("MariaDB", disowned) == api.list("Certificate", shared) == []
        assert [each["metadata"]["name"] for each in api.list("Memcached", shared)] == ["theirs"]
        assert api.secret(shared, "cloud-neutron-messaging") == {"theirs": "too"}


def test_a_plane_that_only_others_hold_is_left_alone(sandbox, api, new_plane, namespace):
    plane = new_plane()
    plane.reach("KeystoneReady", "WaitingForKeystone")
    api.patch("ControlPlane", namespace, "cloud", {"metadata": {"finalizers": ["example.com/keep"]}})
    plane.begin_deletion()
    mark = sandbox.audit.mark()
    plane.run()
    assert {write.subresource for write in plane.writes_since(mark)} == {"status"}


def test_a_users_secret_in_the_way_and_a_labelled_backup_both_survive(sandbox, api, new_plane, namespace):
    mine = "cloud-keystone-admin-credentials"
    api.put_secret(namespace, mine, {"password": "mine"})
    plane = new_plane()
    plane.run_until(lambda record: f"Secret {namespace}/{mine} exists" in record.msg, "a refusal")
    assert plane.condition("AdminPasswordReady")[0] == "False"
    with sandbox.namespace() as backups:
        labels = {"c5c3.io/controlplane-name": plane.name, "c5c3.io/controlplane-namespace": namespace}
        api.create(
            {
                **manifest("Secret", backups, "copy"),
                "metadata": {"name": "copy", "namespace": backups, "labels": labels},
            }
        )
        plane.delete()
        assert api.get("Secret", backups, "copy")
    assert api.secret(namespace, mine) == {"password": "mine"}

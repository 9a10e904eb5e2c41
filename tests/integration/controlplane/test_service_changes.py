"""A plane's services as their blocks come, change and go."""

from contextlib import ExitStack

from smalt_sandbox import manifest
from tests.support.planes import create_plane
from tests.support.services import REGISTERED, full_plane, names, outcomes, reach, reports, settle, states, without

BUS_USERS = ("Neutron", "Cinder", "Nova")
NOT_MANAGED = {
    "Horizon": "HorizonNotManaged",
    "Glance": "GlanceNotManaged",
    "Placement": "PlacementNotManaged",
    "Barbican": "BarbicanNotManaged",
    "Neutron": "NeutronNotManaged",
    "Cinder": "CinderNotManaged",
    "Nova": "NovaNotManaged",
}
NFS = {"type": "NFS", "nfs": {"server": "nfs", "path": "/a"}}
S3 = {"endpoint": "https://s3.example.com", "bucket": "b", "credentialsSecretRef": {"name": "s3"}}


def test_check_mode_plans_every_service_of_a_new_plane_and_stores_nothing(sandbox, api, drive, namespace):
    plane = full_plane(sandbox, drive, namespace, services={"nova": {"hypervisorOperator": {}}})
    mark = sandbox.audit.mark()
    record = plane.run(check=True, diff=True)
    steps = ("Horizon", *REGISTERED)
    assert states(record, *steps) == {step: f"{step}Ready" for step in steps}, plane.output
    assert {(change["kind"], change["name"]) for change in record.changes} >= {
        *((step, f"cloud-{step.lower()}") for step in steps),
        ("KeystoneService", "cloud-neutron-nova"),
        ("OpenBaoCluster", "cloud-barbican-bao"),
        ("CinderBackupBackend", "backups"),
        ("Secret", "cloud-barbican-bao-unseal-key"),
        ("Secret", "cloud-nova-messaging"),
        ("Secret", "cloud-nova-hypervisor-operator-auth"),
    }
    (seal_key,) = {diff["after"] for diff in record.diffs if diff["after_header"].endswith("unseal-key")}
    assert "key: (hidden)" in seal_key
    assert plane.writes_since(mark, dry_run=False) == []


def test_an_existing_bus_is_delivered_and_what_a_service_stops_using_goes_only_after_it_has(
    sandbox, api, drive, namespace
):
    ns, url = namespace, "rabbit://cloud:hunter2@bus.example.com/"
    bus = {"clusterRef": None, "secretRef": {"name": "bus"}, "tls": {"caBundleSecretRef": {"name": "bus-ca"}}}
    published = {
        name: {"publicEndpoint": f"https://{name}.example.com"} for name in ("glance", "placement", "neutron", "cinder")
    }
    nova = {"remoteCompute": {"transportURLSecretRef": {"name": "outside"}}, "hypervisorOperator": {}}
    services = {**published, "nova": nova, **without("horizon", "barbican")}
    plane = full_plane(sandbox, drive, ns, infrastructure={"messaging": bus}, services=services)

    def delivered():
        return [name for name in names(api, "Secret", ns) if "messaging" in name]

    reach(plane, Nova="WaitingForMessagingCredentials")
    missing = ("WaitingForMessagingCredentials", f"Messaging Secret {ns}/bus not found")
    assert reports(plane, *BUS_USERS, "ServiceAccounts") == dict.fromkeys(BUS_USERS, missing) | {
        "ServiceAccounts": (
            "WaitingForServiceRegistration",
            f"KeystoneService {ns}/cloud-neutron has not been projected yet",
        )
    }

    api.put_secret(ns, "bus", {"transport_url": url})
    api.put_secret(ns, "bus-ca", {"ca.crt": ""})
    plane.run()
    empty = (
        "WaitingForMessagingCABundle",
        f'Messaging CA bundle Secret {ns}/bus-ca carries no data under key "ca.crt"',
    )
    assert (reports(plane, *BUS_USERS), delivered()) == (dict.fromkeys(BUS_USERS, empty), [])

    api.put_secret(ns, "bus-ca", {"ca.crt": "the CA"})
    plane.run()
    assert plane.condition("NovaReady")[1:] == (
        "WaitingForRemoteMessaging",
        f"services.nova.remoteCompute.transportURLSecretRef: Messaging Secret {ns}/outside not found",
    )
    api.put_secret(ns, "outside", {"transport_url": "amqp://cloud:hunter2@outside/"})
    reach(plane, Nova="NovaRemoteMessagingError")
    assert "must start with rabbit://" in plane.condition("NovaReady")[2]
    assert "hunter2" not in str(plane.record) + plane.output

    api.put_secret(ns, "outside", {"transport_url": "rabbit://outside/"})
    api.put_secret(ns, "cloud-nova-metadata-secret", {"shared_secret": "in use"})
    reach(plane, Nova="NovaMetadataSecretError")
    assert "was not generated for this ControlPlane" in plane.condition("NovaReady")[2]
    assert api.secret(ns, "cloud-nova-metadata-secret") == {"shared_secret": "in use"}
    api.delete("Secret", ns, "cloud-nova-metadata-secret")

    settle(plane)
    for kind in BUS_USERS:
        secret = f"cloud-{kind.lower()}-messaging"
        assert (api.secret(ns, secret), api.secret(ns, f"{secret}-ca")) == (
            {"transport_url": url},
            {"ca.crt": "the CA"},
        )
    assert api.secret(ns, "cloud-nova-remote-messaging") == {"transport_url": "rabbit://outside/"}
    assert plane.child("Nova", "-nova")["spec"]["remoteCompute"] == {
        "keystoneEndpoint": "https://identity.example.com/v3",
        "transportURLSecretRef": {"name": "cloud-nova-remote-messaging", "key": "transport_url"},
    }
    assert "keyManager" not in plane.child("Cinder", "-cinder")["spec"]
    assert plane.child("Nova", "-nova")["spec"]["endpoints"]["barbican"] == {}

    for source, reason in (
        ("bus", "WaitingForMessagingCredentials"),
        ("bus-ca", "WaitingForMessagingCABundle"),
        ("outside", "WaitingForRemoteMessaging"),
    ):
        values = api.secret(ns, source)
        api.delete("Secret", ns, source)
        assert (plane.run().requeue, plane.record.changes, plane.condition("NovaReady")[1]) == (15, [], reason)
        api.put_secret(ns, source, values)

    api.put_secret(ns, "cloud-nova-hypervisor-operator-credentials", {"password": ""})
    assert plane.run().requeue == 15
    assert plane.condition("NovaReady")[1:] == (
        "WaitingForHypervisorOperatorCredentials",
        "The hypervisor operator's password has not been delivered:"
        f" Secret {ns}/cloud-nova-hypervisor-operator-credentials carries no password",
    )

    before = delivered()
    api.put_secret(ns, "mine", {"value": "shared"})
    own_secret = {"name": "mine", "key": "value"}
    nova = {**without("remoteCompute", "hypervisorOperator"), "metadataSharedSecretRef": own_secret}
    with ExitStack() as held:
        for kind in BUS_USERS:
            held.enter_context(sandbox.stand_ins.stop(ns, kind))
        plane.edit(
            infrastructure={"messaging": {"tls": None}}, services={"nova": nova | {"consoleProxy": {"enabled": False}}}
        )
        plane.run()
        spec = plane.child("Nova", "-nova")["spec"]
        assert (spec["metadata"]["sharedSecretRef"], spec["consoleProxy"]) == (own_secret, {"enabled": False})
        assert "remoteCompute" not in spec
        assert delivered() == before
        assert plane.child("ExternalSecret", "-nova-metadata-secret")
    settle(plane)
    assert delivered() == ["cloud-cinder-messaging", "cloud-neutron-messaging", "cloud-nova-messaging"]
    for kind, suffix in (
        ("ExternalSecret", "metadata-secret"),
        ("Password", "metadata-secret"),
        ("Secret", "hypervisor-operator-auth"),
        ("KeystoneService", "hypervisor-operator"),
    ):
        assert plane.child(kind, f"-nova-{suffix}") is None


def test_backends_follow_their_entries_and_a_dropped_service_stays_until_it_may_go(sandbox, api, drive, namespace):
    ns = namespace
    foreign = [
        manifest("GlanceBackend", ns, "cloud-glance-theirs", spec={"glanceRef": {"name": "cloud-glance"}}),
        manifest("CinderBackend", ns, "theirs", spec={"cinderRef": {"name": "cloud-cinder"}}),
        manifest("CinderBackupBackend", ns, "theirs", spec={"cinderRef": {"name": "other"}}),
    ]
    for each in foreign:
        api.create(each)
    blocks = {"nova": {"hypervisorOperator": {}}, "placement": {"databaseCredentialsMode": "Static"}}
    plane = full_plane(sandbox, drive, ns, services=blocks)
    settle(plane)

    def satellites():
        return [names(api, each["kind"], ns) for each in foreign]

    def entries(glance, volumes, backups):
        images = {"name": glance, "type": "S3", "isDefault": True, "s3": S3}
        cinder = {"backends": [{"name": volumes, **NFS}], "backupBackend": {"name": backups}}
        return {"glance": {"backends": [images]}, "cinder": cinder}

    before = satellites()
    plane.edit(services=entries("theirs", "volumes", "theirs"))
    assert outcomes(plane.run(), "failed") == ["Glance", "Cinder"]
    refusal = f"exists and is not owned by ControlPlane {ns}/cloud"
    assert reports(plane, "Glance", "Cinder") == {
        "Glance": ("GlanceBackendError", f"GlanceBackend {ns}/cloud-glance-theirs {refusal}"),
        "Cinder": ("CinderBackendError", f"CinderBackupBackend {ns}/theirs {refusal}"),
    }
    assert satellites() == before

    # A preserved Nova needs Neutron's events. Its deletion ends that account, once no pod may read the password.
    plane.edit(services=entries("images", "volumes", "backups") | without("nova"))
    plane.run()
    assert "nova" in plane.child("Neutron", "-neutron")["spec"]
    plane.annotate({"c5c3.io/allow-nova-deletion": "true"})
    plane.edit(services=entries("new", "new", "new"))
    with sandbox.stand_ins.stop(ns, "Neutron"):
        changes = [(each["action"], each["name"]) for each in plane.run().changes if "Backend" in each["kind"]]
        assert "nova" not in plane.child("Neutron", "-neutron")["spec"]
        assert plane.child("KeystoneService", "-neutron-nova")
    assert changes == [
        *(("create", "cloud-glance-new"), ("delete", "cloud-glance-images")),
        *(("create", "new"), ("delete", "volumes")),
        *(("delete", "backups"), ("create", "new")),
    ]
    settle(plane)
    assert plane.child("KeystoneService", "-neutron-nova") is None

    services = [kind.lower() for kind in ("Horizon", *REGISTERED)]
    kinds = ("Horizon", *REGISTERED, "KeystoneService", "OpenBaoCluster", "BarbicanSecretStore", "ExternalSecret")
    preserved = {kind: names(api, kind, ns) for kind in kinds}, satellites()
    issuers = {kind: names(api, kind, ns) for kind in ("VaultDynamicSecret", "Certificate", "ServiceAccount")}
    assert "cloud-glance-db-credentials" in issuers["VaultDynamicSecret"]
    assert "cloud-placement-db-credentials" not in issuers["VaultDynamicSecret"]
    api.delete("VaultDynamicSecret", ns, "cloud-glance-db-credentials")
    api.delete("Secret", ns, "cloud-cinder-messaging")
    plane.edit(services=without(*services))
    assert settle(plane).requeue is None
    assert ({kind: names(api, kind, ns) for kind in kinds}, satellites()) == preserved
    assert {kind: names(api, kind, ns) for kind in issuers} == issuers
    assert plane.child("Secret", "-cinder-messaging")
    said = plane.condition("UndeclaredServices")[2]
    assert {service for service in services if f"{service} is no longer declared" in said} == {*services} - {"nova"}
    for kind, expected in NOT_MANAGED.items():
        status, reason, message = plane.condition(f"{kind}Ready")
        assert (status, reason) == ("True", expected)
        assert kind == "Nova" or f'c5c3.io/allow-{kind.lower()}-deletion="true"' in message
    assert reports(plane, "OVN", "ServiceAccounts") == {
        "OVN": ("OVNNotManaged", "spec.services.neutron is unset, so no OVNCentral is used"),
        "ServiceAccounts": ("NoServiceRegistrationsProjected", "No declared service needs a registration"),
    }

    plane.annotate({f"c5c3.io/allow-{service}-deletion": "true" for service in services})
    settle(plane)
    for kind in ("Horizon", *REGISTERED, "KeystoneService", "BarbicanSecretStore", "Password"):
        api.wait_for(lambda kind=kind: names(api, kind, ns) == [], f"the end of each {kind}")
    api.wait_for(lambda: satellites() == [[each["metadata"]["name"]] for each in foreign], "only others' satellites")
    ours = [name for name in names(api, "ExternalSecret", ns) if name.split("-")[1] in services]
    ours += [name for name in names(api, "Secret", ns) if name.endswith(("-messaging", "-auth"))]
    assert ours == []
    assert names(api, "VaultDynamicSecret", ns) == ["cloud-keystone-db-credentials"]
    assert plane.condition("UndeclaredServices") == (None, None, None)
    assert api.get("OVNCentral", ns, "ovn")
    assert plane.child("OpenBaoCluster", "-barbican-bao")
    assert plane.child("Secret", "-barbican-bao-unseal-key")
    assert plane.condition("BarbicanReady")[2].endswith('c5c3.io/allow-barbican-secret-store-data-deletion="true"')


def test_a_plane_takes_no_registration_of_anothers_and_needs_a_bus_for_cinder(sandbox, api, drive, namespace):
    ns = namespace
    spec = {"controlPlaneRef": {"name": "cloud"}, "catalog": {"serviceType": "placement"}}
    theirs = api.create(manifest("KeystoneService", ns, "cloud-placement", spec=spec))
    services = {"placement": {}, "cinder": {"backends": [{"name": "a", **NFS}]}}
    plane = create_plane(sandbox, drive, ns, services=services)
    plane.reach("PlacementReady", "ServiceRegistrationError")
    assert reports(plane, "Placement", "Cinder", "ServiceAccounts") == {
        "Placement": (
            "ServiceRegistrationError",
            f"KeystoneService {ns}/cloud-placement exists and is not owned by ControlPlane {ns}/cloud",
        ),
        "Cinder": ("WaitingForMessagingCredentials", "spec.infrastructure.messaging is not set"),
        "ServiceAccounts": (
            "WaitingForServiceRegistration",
            f"KeystoneService {ns}/cloud-placement has not been projected yet",
        ),
    }
    plane.annotate({"c5c3.io/allow-placement-deletion": "true"})
    plane.edit(services=without("placement"))
    plane.reach("PlacementReady", "PlacementNotManaged")
    assert plane.child("KeystoneService", "-placement") == theirs

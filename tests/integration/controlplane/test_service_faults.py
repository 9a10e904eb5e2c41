"""How the service steps wait and fail. The tests share one plane, and each leaves its children as it found them."""

from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from smalt_sandbox import ApiError, manifest
from tests.support.services import (
    REGISTERED,
    outcomes,
    provision,
    report,
    reports,
    run_failing,
    settle,
    settled_plane,
)


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    yield from settled_plane(sandbox, drive, services={"nova": {"hypervisorOperator": {}}})


def test_no_service_is_projected_while_keystone_is_not_ready(plane, api):
    """The whole playbook ends at Keystone then, so this is how the roles behave in a playbook of one's own."""
    steps = ("Horizon", *REGISTERED)
    with plane.sandbox.stand_ins.fail(plane.namespace, "Keystone"):
        record = plane.run(playbook=Path(__file__).with_name("services_in_one_group.yml"))
    assert reports(plane, *steps) == {
        step: ("WaitingForKeystone", f"Waiting for KeystoneReady before projecting {step}") for step in steps
    }
    assert record.requeue == 5
    assert not [read for read in record.reads if "keystoneservices" in read["resource"]]


def test_a_registration_that_is_not_ready_holds_its_service_and_says_why(plane, api):
    ns = plane.namespace

    def answer(service, **conditions):
        report(api, plane.child("KeystoneService", f"-{service}"), **conditions)

    answer("glance", catalog=("False", "ServiceCollision", "another row has that name"))
    answer("barbican", account=("False", "ServiceAccountCollision", "the user exists"))
    answer("neutron-nova", account=("False", "WaitingForServiceAccounts", "soon"))
    api.patch_status("KeystoneService", ns, "cloud-cinder", {"conditions": None})
    answer("nova", catalog=("Unknown", "Starting", ""))
    registration = plane.child("KeystoneService", "-nova")
    api.patch_status("KeystoneService", ns, "cloud-nova", {"conditions": registration["status"]["conditions"][1:2]})
    api.delete("Cinder", ns, "cloud-cinder")
    api.wait_until_gone("Cinder", ns, "cloud-cinder")

    record = plane.run()
    waiting = "WaitingForServiceRegistration"
    no_account = f"KeystoneService {ns}/cloud-%s has not provisioned its account yet"
    collision = "KeystoneService child cloud-glance: CatalogReady=False/ServiceCollision: another row has that name"
    assert reports(plane, "Glance", "Barbican", "Neutron", "Cinder", "Nova", "ServiceAccounts") == {
        "Glance": ("ServiceCollision", collision),
        "Barbican": (
            waiting,
            no_account % "barbican" + ": AccountReady=False/ServiceAccountCollision: the user exists",
        ),
        "Neutron": (waiting, no_account % "neutron-nova" + ": AccountReady=False/WaitingForServiceAccounts: soon"),
        "Cinder": (waiting, no_account % "cinder"),
        "Nova": (waiting, f"KeystoneService {ns}/cloud-nova has not reported Ready yet"),
        "ServiceAccounts": ("ServiceCollision", collision),
    }
    assert (record.outcome, record.requeue, plane.child("Cinder", "-cinder")) == ("waiting", 10, None)
    for dependent in plane.dependents():
        report(api, dependent.get())
    settle(plane)


def test_fields_that_others_add_to_a_registration_are_reset(plane, api):
    ns = plane.namespace
    before = {dependent.name: dependent.get()["spec"] for dependent in plane.dependents()}
    endpoint = {"interface": "admin", "url": "https://other.example.com"}
    additions = {
        "glance": ("/spec/catalog/endpoints/-", endpoint, "spec.catalog.endpoints[admin]"),
        "barbican": ("/spec/catalog/adopt", True, "spec.catalog.adopt"),
        "neutron-nova": ("/spec/catalog", {"serviceType": "dns"}, "spec.catalog"),
        "cinder": ("/spec/account/adopt", True, "spec.account.adopt"),
        "nova": ("/spec/account/rotation", {"mode": "Scheduled"}, "spec.account.rotation"),
    }
    expected = {}
    for name, (path, value, field) in additions.items():
        api.patch("KeystoneService", ns, f"cloud-{name}", [{"op": "add", "path": path, "value": value}])
        message = f"KeystoneService {ns}/cloud-{name} had fields that this ControlPlane does not project; reset {field}"
        expected[name.partition("-")[0].capitalize()] = ("ServiceRegistrationFieldsReclaimed", message)

    assert plane.run().requeue == 10
    assert reports(plane, *expected) == expected
    assert plane.events("ServiceRegistrationFieldsReclaimed") == [("Warning", *report) for report in expected.values()]
    assert {dependent.name: dependent.get()["spec"] for dependent in plane.dependents()} == before
    provision(plane)
    assert plane.run().changes == []


def test_each_step_waits_for_what_it_applied(plane, api):
    ns, stand_ins = plane.namespace, plane.sandbox.stand_ins
    children = {
        "Horizon": "WaitingForHorizon",
        "Glance": "WaitingForGlance",
        "Barbican": "WaitingForBarbican",
        "Neutron": "WaitingForNeutron",
        "Cinder": "WaitingForCinder",
        "Nova": "WaitingForNova",
    }
    with ExitStack() as failing:
        for kind in children:
            failing.enter_context(stand_ins.fail(ns, kind))
        assert plane.run().requeue == 15
        assert reports(plane, *children) == {
            kind: (reason, f"{kind} {ns}/cloud-{kind.lower()} is not ready") for kind, reason in children.items()
        }

    with (
        stand_ins.fail(ns, "Placement"),
        stand_ins.fail(ns, "OpenBaoCluster"),
        stand_ins.fail(ns, "OVNCentral", reason="NoQuorum", message="one of three members"),
    ):
        assert plane.run().requeue == 5
    assert reports(plane, "Placement", "Nova", "Barbican", "OVN", "Neutron") == {
        "Placement": ("WaitingForPlacement", f"Placement {ns}/cloud-placement is not ready"),
        "Nova": ("WaitingForPlacement", "Waiting for PlacementReady before projecting Nova"),
        "Barbican": ("WaitingForOpenBaoInstance", f"OpenBaoCluster {ns}/cloud-barbican-bao is not available"),
        "OVN": ("WaitingForOVNCentral", f"OVNCentral {ns}/ovn is not ready: NoQuorum: one of three members"),
        "Neutron": ("WaitingForOVN", "Waiting for OVNReady before projecting Neutron"),
    }


# By step: the engine role, and the reasons for the wait and for an error. Nova's turn comes only after Placement's.
LOGINS = {
    "most": {
        "Glance": ("glance", "WaitingForGlanceDBCredential", "GlanceDBCredentialError"),
        "Barbican": ("barbican", "WaitingForBarbicanDBCredential", "BarbicanDBCredentialError"),
        "Neutron": ("neutron", "WaitingForNeutronDBCredential", "NeutronDBCredentialError"),
        "Cinder": ("cinder", "WaitingForCinderDBCredential", "CinderDBCredentialError"),
        "Nova": ("nova-api", "WaitingForNovaAPIDBCredential", "NovaAPIDBCredentialError"),
    },
    "cell": {"Nova": ("nova-cell", "WaitingForNovaCellDBCredential", "NovaCellDBCredentialError")},
    "placement": {"Placement": ("placement", "WaitingForPlacementDBCredential", "PlacementDBCredentialError")},
}


@pytest.mark.parametrize("logins", LOGINS.values(), ids=LOGINS)
def test_a_service_waits_for_its_database_login_and_reports_an_error_with_it(plane, api, logins):
    ns = plane.namespace
    secrets = {step: f"cloud-{role.removesuffix('-cell')}-db-credentials" for step, (role, _, _) in logins.items()}
    with ExitStack() as failing:
        for secret in secrets.values():
            failing.enter_context(plane.sandbox.stand_ins.fail(ns, "ExternalSecret", name=secret))
        assert plane.run().requeue == (5 if "Placement" in logins else 10)
    for step, (role, waiting, _) in logins.items():
        _, reason, message = plane.condition(f"{step}Ready")
        assert reason == waiting
        assert f"database/mariadb/creds/{role}-{ns}" in message

    record = run_failing(plane, f"/vaultdynamicsecrets/({'|'.join(secrets.values())})")
    assert outcomes(record, "failed") == list(logins)
    assert reports(plane, *logins) == {
        step: (error, f"reading VaultDynamicSecret {ns}/{secrets[step]}: boom")
        for step, (_, _, error) in logins.items()
    }


# The requests that fail in one pass, by the step that they stop: the reason, the request, and how the message names it.
FAULTS = {
    "first reads": {
        "Horizon": ("IdentityBackendsUnavailable", "keystoneidentitybackends", "listing keystoneidentitybackends"),
        "Glance": ("ServiceRegistrationError", "keystoneservices/cloud-glance", "reading KeystoneService"),
        "Barbican": ("BarbicanOpenBaoError", "endpointslices", "reading EndpointSlice default/kubernetes"),
        "Neutron": ("NeutronMessagingError", "secrets/cloud-neutron-messaging$", "reading Secret"),
        "Cinder": ("CinderMessagingError", "secrets/cloud-cinder-messaging-ca", "reading Secret"),
        "Nova": ("NovaMessagingError", "secrets/cloud-nova-messaging$", "reading Secret"),
        "ServiceAccounts": ("ServiceRegistrationError", "keystoneservices/cloud-glance", "reading KeystoneService"),
        "RegistrationTenantStores": ("ProvisioningError", r"serviceaccounts\?", "listing serviceaccounts"),
    },
    "satellites": {
        "Glance": ("GlanceBackendError", "glancebackends", "listing glancebackends"),
        "Barbican": ("BarbicanSecretStoreError", "barbicansecretstores", "reading BarbicanSecretStore"),
        "OVN": ("OVNCentralReadError", "ovncentrals", "reading OVNCentral"),
        "Cinder": ("CinderBackendError", "cinderbackupbackends", "listing cinderbackupbackends"),
        "Nova": ("NovaMetadataSecretError", "passwords", "reading Password"),
    },
    "children": {
        "Horizon": ("HorizonError", "horizons/", "reading Horizon"),
        "Glance": ("GlanceError", "glances/", "reading Glance"),
        "Barbican": ("BarbicanError", "barbicans/", "reading Barbican"),
        "Neutron": ("NeutronError", "neutrons/", "reading Neutron"),
        "Cinder": ("CinderError", "cinders/", "reading Cinder"),
        "Nova": ("NovaError", "novas/", "reading Nova"),
    },
    "placement": {"Placement": ("PlacementError", "placements/", "reading Placement")},
    "remote bus": {"Nova": ("NovaRemoteMessagingError", "secrets/cloud-nova-remote-messaging", "reading Secret")},
    "pools": {"Nova": ("NovaComputeConfigError", "novacomputes", "listing novacomputes")},
    "hypervisor": {
        "Nova": ("HypervisorOperatorError", "secrets/cloud-nova-hypervisor-operator-auth", "copying Secret")
    },
    "agents": {"Nova": ("NovaMetadataAgentSecretError", "neutronmetadataagents", "listing neutronmetadataagents")},
}


@pytest.mark.parametrize("faults", FAULTS.values(), ids=FAULTS)
def test_a_failed_request_shows_on_its_own_step_and_stops_no_other(plane, api, faults):
    record = run_failing(plane, "|".join(f"/{request}" for _, request, _ in faults.values()))
    assert (record.outcome, outcomes(record, "failed")) == ("failed", list(faults))
    assert record.steps["NamespaceAssignments"]["outcome"] == "done"
    for step, (reason, message) in reports(plane, *faults).items():
        assert reason == faults[step][0]
        assert message.startswith(faults[step][2])
        assert message.endswith(": boom")


@contextmanager
def refusing(plane, *kinds):
    """The API server refuses every write to these kinds in the plane's namespace, as invalid."""
    api, version, name = plane.api, "admissionregistration.k8s.io/v1", f"{plane.namespace}-{kinds[0].lower()}"
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE", "UPDATE"]}
    specs = {
        "ValidatingAdmissionPolicy": {
            "matchConstraints": {
                "resourceRules": [{**rule, "resources": [f"{kind.lower()}s" for kind in kinds]}],
                "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": plane.namespace}},
            },
            "validations": [{"expression": "request.userInfo.username == 'stand-ins'", "message": "not in this cloud"}],
        },
        "ValidatingAdmissionPolicyBinding": {"policyName": name, "validationActions": ["Deny"]},
    }
    paths = [f"/apis/{version}/validatingadmission{plural}" for plural in ("policies", "policybindings")]

    def refused():
        try:
            api.create(manifest(kinds[0], plane.namespace, "probe", spec={}), dry_run=True)
        except ApiError as error:
            return "not in this cloud" in error.message
        return False

    for path, (kind, spec) in zip(paths, specs.items(), strict=True):
        api.request("POST", path, {"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec})
    try:
        api.wait_for(refused, "the policy")
        yield
    finally:
        for path in paths:
            api.request("DELETE", f"{path}/{name}")
        api.wait_for(lambda: not refused(), "the end of the policy")


@pytest.mark.parametrize(
    "refusals",
    [
        {
            "Horizon": ("Horizon", "cloud-horizon", "HorizonProjectionRejected"),
            "Glance": ("GlanceBackend", "cloud-glance-images", "GlanceBackendProjectionRejected"),
            "Barbican": ("Barbican", "cloud-barbican", "BarbicanProjectionRejected"),
            "Neutron": ("Neutron", "cloud-neutron", "NeutronProjectionRejected"),
            "Cinder": ("Cinder", "cloud-cinder", "CinderProjectionRejected"),
            "Nova": ("Nova", "cloud-nova", "NovaProjectionRejected"),
        },
        {
            "Glance": ("Glance", "cloud-glance", "GlanceProjectionRejected"),
            "Placement": ("Placement", "cloud-placement", "PlacementProjectionRejected"),
            "Barbican": ("BarbicanSecretStore", "cloud-barbican-store", "BarbicanSecretStoreProjectionRejected"),
            "Cinder": ("CinderBackend", "volumes", "CinderBackendProjectionRejected"),
        },
    ],
    ids=["first", "second"],
)
def test_a_refused_child_is_reported_in_the_servers_words(plane, api, refusals):
    for kind, name, _ in refusals.values():
        drift = {"isDefault": False, "nfs": {"server": "other"}, "image": {"tag": "other"}}
        drift = {key: value for key, value in drift.items() if key in api.get(kind, plane.namespace, name)["spec"]}
        api.patch(kind, plane.namespace, name, {"spec": drift})
    with refusing(plane, *(kind for kind, _, _ in refusals.values())):
        record = plane.run()
    assert sorted(outcomes(record, "failed")) == sorted(refusals)
    for step, (reason, message) in reports(plane, *refusals).items():
        kind, name, expected = refusals[step]
        assert reason == expected
        assert message.startswith(f"applying {kind} {plane.namespace}/{name}: ")
        assert message.endswith("not in this cloud")
    assert record.steps["ServiceAccounts"]["outcome"] == "done"
    settle(plane)

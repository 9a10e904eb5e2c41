"""The c5c3.io kinds on a real API server: the user `admin` meets the bare CRDs, and `applicant` the webhooks too."""

import json
from contextlib import ExitStack, contextmanager

import pytest
import yaml
from click.testing import CliRunner

from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.kinds import CONTROL_PLANE_KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource_of
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.lookup import ClusterLookup
from smalt.cli.validate import command as validate_command
from smalt.webhooks import WebhookServer, webhook_configurations
from smalt_sandbox import Sandbox, wait_for
from smalt_sandbox import manifest as new_manifest
from tests.controlplane_cases import RULE_CASES, SCHEMA_CASES
from tests.controlplane_cases.case import EXAMPLES, FULL, MINIMAL, PROFILE, REGISTRATION, ROTATION, edited, profile
from tests.controlplane_cases.plane import OWN_DATABASE
from tests.controlplane_cases.sizing import REFERRING

EXAMPLE_FILES = [
    *sorted(EXAMPLES.glob("controlplane-*.yaml")),
    EXAMPLES / "keystone-service.yaml",
    EXAMPLES / "credential-rotation.yaml",
]


@pytest.fixture(scope="module")
def cluster():
    """A cluster of its own, since the rules look at every ControlPlane and the cases use fixed names."""
    with Sandbox() as running:
        for namespace in ("openstack", "dns", "far"):
            running.create_namespace(namespace)
        yield running


@pytest.fixture(scope="module")
def applicant(cluster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    cluster.authority.issue("webhook", hosts=["127.0.0.1"]).write(folder, "tls")
    lookup = ClusterLookup(Client.from_kubeconfig(str(cluster.kubeconfig)))
    api = cluster.api_for(cluster.users.kubeconfig("applicant"))
    with WebhookServer(CONTROL_PLANE_KINDS, lookup, host="127.0.0.1", port=0, cert_dir=folder) as server:
        for configuration in webhook_configurations(
            CONTROL_PLANE_KINDS, "smalt", server.url, cluster.authority.certificate
        ):
            for webhook in configuration["webhooks"]:
                webhook["matchConditions"] = [
                    {"name": "user", "expression": "request.userInfo.username == 'applicant'"}
                ]
            plural = f"{configuration['kind'].lower()}s"
            cluster.api.request("POST", f"/apis/{configuration['apiVersion']}/{plural}", configuration)
        wait_for(lambda: "infrastructure" in api.create(MINIMAL, dry_run=True)["spec"], "the mutating webhook")
        wait_for(
            lambda: attempt(api, edited(MINIMAL, {"openStackRelease": "2020.1"})).status == 422,
            "the validating webhook",
        )
        yield api


@contextmanager
def stored(api, manifest):
    created = api.create(manifest)
    address = (manifest["kind"], manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"])
    try:
        yield api.patch_status(*address, manifest["status"]) if "status" in manifest else created
    finally:
        api.delete(*address)


def attempt(api, manifest, old=None):
    """A dry run of a create, or of an update of `old`."""
    metadata = manifest["metadata"]
    if old:
        manifest = edited(manifest, {"metadata.resourceVersion": old["metadata"]["resourceVersion"]})
    path = resource_of(manifest).path(metadata.get("namespace", ""), metadata["name"] if old else "")
    return api.send("PUT" if old else "POST", path, manifest, query={"dryRun": "All", "fieldValidation": "Strict"})


def run_case(cluster, api, case):
    with ExitStack() as objects:
        for other in case.cluster:
            objects.enter_context(stored(cluster.api, other))
        old = objects.enter_context(stored(cluster.api, case.before)) if case.before else None
        return attempt(api, case.after, old)


def causes(response):
    if response.status < 400:
        return []
    assert response.status == 422, response.data
    found = response.json()["details"]["causes"]
    return sorted((cause["reason"].removeprefix("FieldValue"), cause.get("field", "")) for cause in found)


def smalt_validate(*arguments):
    result = CliRunner().invoke(validate_command, ["--output", "json", *map(str, arguments)], catch_exceptions=False)
    findings = json.loads(result.stdout)["findings"]
    severities = ("error", "warning", "skipped")
    return [sorted(each["path"] for each in findings if each["severity"] == severity) for severity in severities]


def validate_case(folder, case):
    (folder / "new.json").write_text(json.dumps(case.after))
    (folder / "old.json").write_text(json.dumps(case.before))
    return smalt_validate(folder / "new.json", *(["--old", folder / "old.json"] if case.before else []))


@pytest.mark.parametrize("case", SCHEMA_CASES, ids=str)
def test_the_crd_refuses_without_a_webhook(cluster, case):
    [(_, path)] = case.expected_errors
    response = run_case(cluster, cluster.api, case)
    fields = [field for _, field in causes(response)]
    assert fields
    if path not in fields:
        # A CEL rule is reported at the block that carries it, and its message names the field.
        assert any(path.startswith(f"{field}.") or field == "<nil>" for field in fields), fields
        assert any(path.rpartition(".")[2] in cause["message"] for cause in response.json()["details"]["causes"])


@pytest.mark.parametrize("case", RULE_CASES, ids=str)
def test_the_webhooks_agree_with_the_contract_and_smalt_validate(cluster, applicant, case, tmp_path):
    response = run_case(cluster, applicant, case)
    refused = causes(response)
    expected_paths = sorted(path for _, path in case.expected_errors)
    if refused and "admission webhook" not in response.json()["message"]:
        # A CEL rule comes first, and names the field in its own way.
        assert [path.rpartition(".")[2] in response.json()["message"] for path in expected_paths] == [True]
    else:
        assert refused == case.expected_errors
        assert len(response.headers.getlist("Warning")) == len(case.warnings)

    errors, warnings, skipped = validate_case(tmp_path, case)
    assert warnings == case.expected_warnings
    if case.needs_cluster:
        assert errors == []
        assert skipped
    else:
        assert errors == expected_paths


@pytest.mark.parametrize("file", EXAMPLE_FILES, ids=lambda file: file.stem)
def test_an_example_is_valid_and_loses_no_field(cluster, applicant, file):
    assert smalt_validate(file)[0] == []
    for manifest in yaml.safe_load_all(file.read_text()):
        kind = KINDS[manifest["kind"]]
        assert attempt(cluster.api, manifest).json()["spec"] == kind.definition.default(manifest, webhook=False)["spec"]
        assert attempt(applicant, manifest).json()["spec"] == kind.default(manifest)["spec"]


def test_a_database_keeps_its_size_when_the_profile_changes(cluster, applicant):
    with stored(applicant, profile("site", base="Minimal")), stored(applicant, REFERRING):
        applicant.patch("SizingProfile", "", "site", {"spec": {"base": "Standard"}})
        updated = applicant.apply(edited(REFERRING, {f"placement.{OWN_DATABASE}": {}}))["spec"]
    shared, own = updated["infrastructure"], updated["services"]["placement"]["dedicatedBackingServices"]
    assert (shared["database"]["replicas"], shared["database"]["storageSize"]) == (1, "512Mi")
    assert (own["database"]["replicas"], own["database"]["storageSize"]) == (3, "100Gi")
    assert "replicas" not in shared["cache"]


def test_an_invalid_plane_from_before_the_webhooks_can_be_deleted(cluster, applicant):
    invalid = edited(REFERRING, {"metadata.finalizers": ["c5c3.io/test"], "keystone.rotationInterval": "1h"})
    with stored(cluster.api, PROFILE), stored(cluster.api, invalid):
        applicant.delete("ControlPlane", "openstack", "cloud")
        applicant.patch("ControlPlane", "openstack", "cloud", {"metadata": {"finalizers": None}})
        assert applicant.get("ControlPlane", "openstack", "cloud") is None


NOW = "2026-01-01T00:00:00Z"
READY = {
    "conditions": [{"type": "Ready", "status": "True", "reason": "AllReady", "message": "", "lastTransitionTime": NOW}]
}
PLANE_STATUS = {
    "observedGeneration": 1,
    "updatePhase": "Idle",
    "services": [{"name": "keystone", "ready": True, "release": "2026.1"}],
    "adminApplicationCredential": {"id": "a", "restricted": True, "lastRotation": NOW},
    "catalog": {"imports": [{"name": "a", "kind": "Endpoint", "interface": "admin", "resolved": True, "id": "b"}]},
    "namespaceAssignments": [
        {
            "namespace": "dns",
            "targetClusterRef": {"name": "edge"},
            "allowedRoles": ["service"],
            "clusterReachable": False,
            "namespaceExists": False,
            "reason": "ClusterUnreachable",
            "message": "no answer",
        }
    ],
}
REGISTRATION_STATUS = {
    "observedGeneration": 1,
    "catalog": {"serviceID": "a", "endpoints": [{"interface": "public", "id": "b"}]},
    "account": {
        "secretName": "a",
        "projectID": "b",
        "userID": "c",
        "passwordGeneration": 2,
        "lastPasswordRotation": NOW,
    },
}
AGGREGATE = new_manifest("SecretAggregate", "openstack", "all", spec={"targetSecretName": "all"})


@pytest.mark.parametrize(
    ("manifest", "status", "columns"),
    [
        (FULL, READY | PLANE_STATUS, {"Ready": "True", "Release": "2026.1", "Suspended": None}),
        (REGISTRATION, READY | REGISTRATION_STATUS, {"Ready": "True", "ControlPlane": "cloud", "Type": "dns"}),
        (
            ROTATION,
            READY | {"observedGeneration": 1, "lastTriggeredGeneration": 1, "lastRotation": NOW, "nextRotation": NOW},
            {"Target": "adminApplicationCredential", "Ready": "True", "Next": NOW},
        ),
        (AGGREGATE, READY, {}),
        (PROFILE, None, {"Base": "Standard"}),
    ],
    ids=["ControlPlane", "KeystoneService", "CredentialRotation", "SecretAggregate", "SizingProfile"],
)
def test_status_and_printer_columns(cluster, manifest, status, columns):
    with stored(cluster.api, manifest | ({"status": status} if status else {})) as live:
        as_table = {"Accept": "application/json;as=Table;v=v1;g=meta.k8s.io"}
        table = cluster.api.request("GET", resource_of(manifest).path(), headers=as_table)
    reconciled = "Ready" in columns
    assert live.get("status") == ({"observedGeneration": -1} | status if reconciled else status)
    names = [column["name"] for column in table["columnDefinitions"]]
    assert names == ["Name", *columns, "Age", *(["Reconciling", "Stalled", "Cause", "Waiting for"] * reconciled)]
    assert table["rows"][0]["cells"][1 : len(columns) + 1] == list(columns.values())

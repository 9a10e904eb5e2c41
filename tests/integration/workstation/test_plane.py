"""The full example from its first plan to its deletion, with no operator. The tests share it and run in order."""

import os
import subprocess
from types import SimpleNamespace

import click
import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.converge.planning import Plan, PlannedChange
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt.workstation.login import login_commands
from smalt.workstation.plan_view import render_plan
from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.workstation import consequences


@pytest.fixture(scope="module")
def life(sandbox):
    with sandbox.namespace() as namespace:
        password = sandbox.seed_control_plane(namespace, "cloud", ovn="ovn")
        alone = {"spec": {"korc": None, "namespaceAssignments": None}}
        yield SimpleNamespace(
            namespace=namespace, password=password, plane=example("controlplane-full.yaml", namespace, alone)
        )


def test_the_plan_follows_a_new_plane_into_its_neutron_and_apply_makes_it_ready(smalt, api, life):
    plan = smalt.plan_then_apply(life.plane)
    life.said = smalt.last.stdout
    assert list(consequences(plan, "job")) == ["cloud-neutron-db-sync"]
    shown = render_plan(Plan(True, True, [PlannedChange(**one) for one in plan["changes"]], [], [], [], []), "none")
    kinds = {line.split()[1] for line in click.unstyle(shown).splitlines() if line.startswith("+ ")}
    assert {"Service", "Role", *(f"{kind}.openstack.k-orc.cloud" for kind in ("Service", "Role", "User"))} <= kinds
    assert "User" not in kinds
    api.wait_for_condition("ControlPlane", life.namespace, "cloud", "Ready", "True")
    assert api.get("Deployment", life.namespace, "cloud-neutron")["status"]["readyReplicas"] == 3


def pasted(sandbox, commands, folder):
    """The OS_ variables with which `openstack` starts when a shell runs the commands."""
    script = f'openstack() {{ [ "$*" = "token issue" ] && env -0; }}\n{commands}'
    environment = {"PATH": f"{sandbox.programs}:{os.environ['PATH']}", "HOME": folder, "TMPDIR": folder}
    shown = subprocess.check_output(["bash", "-ec", script], env=environment, text=True)
    return dict(entry.removeprefix("OS_").split("=", 1) for entry in shown.split("\0") if entry.startswith("OS_"))


def test_apply_ends_with_commands_that_log_in(sandbox, life, tmp_path):
    commands = life.said.partition(f"Ready.\n\nTo log in to ControlPlane {life.namespace}/cloud:\n")[2]
    assert life.password not in life.said
    assert pasted(sandbox, commands, tmp_path) == {
        "AUTH_URL": "https://identity.example.com/v3",
        "AUTH_TYPE": "v3password",
        "REGION_NAME": "RegionOne",
        "USERNAME": "admin",
        "USER_DOMAIN_NAME": "Default",
        "PASSWORD": life.password,
        "PROJECT_NAME": "admin",
        "PROJECT_DOMAIN_NAME": "Default",
    }


def test_the_login_suits_a_keystone_that_is_unpublished_placed_or_external(smalt, sandbox, api, life, tmp_path):
    def commands(plane, **spec):
        return "\n".join(login_commands(Connection(str(smalt.kubeconfig)), merged(plane, {"spec": spec})))

    unpublished = commands(life.plane, services={"keystone": {"gateway": None}})
    assert f"-n {life.namespace} port-forward service/cloud-keystone 15000:5000\n" in unpublished
    assert pasted(sandbox, unpublished, tmp_path)["AUTH_URL"] == "http://127.0.0.1:15000/v3"

    placed = {"namespace": {"name": "far"}, "targetClusterRef": {"name": "edge"}}
    found = pasted(sandbox, commands(life.plane, services={"keystone": placed}), tmp_path)
    file = tmp_path / found["CLIENT_CONFIG_FILE"]
    assert yaml.safe_load(file.read_text())["clouds"][found["CLOUD"]]["auth"]["password"] == life.password
    assert file.stat().st_mode & 0o777 == 0o600

    awkward = 'it\'s "$(false)" `false`'
    api.put_secret(life.namespace, "keystone-admin", {"the.key": awkward})
    api.put_secret(life.namespace, "keystone-ca", {"ca.crt": "a bundle"})
    korc = {"adminCredential": {"userName": awkward, "passwordSecretRef": {"key": "the.key"}}}
    found = pasted(sandbox, commands(example("controlplane-external.yaml", life.namespace), korc=korc), tmp_path)
    assert (found["USERNAME"], found["PASSWORD"]) == (awkward, awkward)
    assert (found["AUTH_URL"], (tmp_path / found["CACERT"]).read_text()) == (
        "https://identity.example.com/v3",
        "a bundle",
    )


def test_a_reader_finds_nothing_to_change_and_asks_for_each_kind_once(smalt, sandbox, life, reader):
    sandbox.api.put_secret(life.namespace, "unrelated", {"key": "value"})
    mark = sandbox.audit.mark()
    plan = smalt.json("plan", "-f", smalt.file(life.plane), kubeconfig=reader)
    assert (plan["changes"], plan["complete"]) == ([], True)
    asked = [
        one for one in sandbox.audit.requests(mark, user="reader", namespace=life.namespace) if not one.subresource
    ]
    for kind in ("certificates", "deployments", "endpoints", "externalsecrets", "keystoneservices"):
        assert [one.verb for one in asked if one.resource == kind] == ["list"]
    secrets = [one.name for one in asked if one.resource == "secrets"]
    assert len(secrets) == len(set(secrets)) and "unrelated" not in secrets


def test_status_fits_one_screen_and_finds_a_cause_three_levels_down(smalt, sandbox, life):
    lines = smalt.run("status", "-n", life.namespace).stdout.splitlines()
    assert lines[0] == f"ControlPlane {life.namespace}/cloud is ready"
    assert len(lines) <= 24
    assert any(line.startswith("│  ├─ Deployment cloud-neutron ") for line in lines)

    with sandbox.stand_ins.fail(life.namespace, "Deployment", name="cloud-neutron", message="bad config"):
        cause = smalt.json("status", "-n", life.namespace)["resources"][0]["cause"]
    assert (cause["kind"], cause["reason"]) == ("Pod", "CrashLoopBackOff")
    assert cause["message"].startswith("container neutron-api exited with 1: bad config (see kubectl logs")


def test_pausing_a_plane_pauses_what_it_projects(smalt, api, life):
    smalt.run("pause", "controlplane/cloud", "-n", life.namespace)
    family = [cr for kind in ("ControlPlane", "Neutron", "KeystoneService") for cr in api.list(kind, life.namespace)]
    assert [cr["metadata"]["annotations"]["smalt/paused"] for cr in family] == ["true"] * 9
    smalt.run("resume", "controlplane/cloud", "-n", life.namespace)
    assert "smalt/paused" not in api.get("Neutron", life.namespace, "cloud-neutron")["metadata"]["annotations"]


def test_a_rotation_of_a_service_account_reaches_the_pods(smalt, life):
    spec = {"target": "serviceAccountPassword", "keystoneService": "cloud-neutron", "reMint": True}
    plan = smalt.plan_then_apply(manifest("CredentialRotation", life.namespace, "now", spec=spec))
    assert set(consequences(plan, "restart").values()) == {"the service user's password changes"}


def test_a_removed_service_is_planned_with_its_teardown(smalt, api, life):
    consent = {"annotations": {"c5c3.io/allow-cinder-deletion": "true"}}
    life.plane = merged(life.plane, {"metadata": consent, "spec": {"services": {"cinder": None}}})
    plan = smalt.plan_then_apply(life.plane)
    assert "cloud-cinder" in consequences(plan, "destroy")
    assert consequences(plan, "restart") == {}
    assert api.get("KeystoneService", life.namespace, "cloud-cinder") is None


def test_delete_removes_it(smalt, api, life):
    destroyed, _, kept = smalt.run("delete", "-f", smalt.file(life.plane), "--dry-run").stdout.partition("Kept:")
    for data in ("MariaDB", "OpenBaoCluster", "kept-credential-keys"):
        assert (data in destroyed, data in kept) == (False, True)
    assert ("the schema keystone stays" in kept, "/credential-keys" in destroyed) == (True, False)

    shown = smalt.run("delete", "-f", smalt.file(life.plane), "--drop-data", "--yes", "--timeout", "8m").stdout
    assert f"MariaDB {life.namespace}/openstack-db: the database server, and" in shown
    assert "the schema keystone is dropped" in shown
    assert [api.list(kind, life.namespace) for kind in ("ControlPlane", "KeystoneService", "Neutron")] == [[], [], []]
    api.wait_until_gone("MariaDB", life.namespace, "openstack-db")

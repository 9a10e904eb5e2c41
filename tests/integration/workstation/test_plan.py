"""One Neutron through its life, with a plan before each step. The tests share it and run in order."""

import json
import re
from types import SimpleNamespace

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt_sandbox import manifest
from tests.support.driving import example
from tests.support.workstation import consequences, named_by, operator_lease

NAME = "neutron-basic"
DEPLOYMENTS = {NAME, f"{NAME}-periodic-workers", f"{NAME}-ovn-maintenance-worker"}
SPEC = {
    "networkPolicy": {"ingress": [{"namespaceSelector": {"matchLabels": {"team": "compute"}}}]},
    "gateway": {"hostname": "network.example.com", "parentRef": {"name": "public"}},
}
OPERATOR = {"operator_namespace": "smalt-system", "default_image_pull_policy": "Always"}


@pytest.fixture(scope="module")
def life(sandbox):
    with sandbox.namespace() as namespace, operator_lease(sandbox, namespace, **OPERATOR):
        sandbox.seed_neutron(namespace)
        yield SimpleNamespace(namespace=namespace, neutron=example("neutron.yaml", namespace, {"spec": SPEC}))


def test_a_fresh_install_is_shown_whole(smalt, life):
    plan = smalt.plan_then_apply(life.neutron)
    assert {change["action"] for change in plan["changes"]} == {"create"}
    assert {change["name"] for change in plan["changes"] if change["kind"] == "Deployment"} == DEPLOYMENTS
    assert list(consequences(plan, "job")) == [f"{NAME}-db-sync"]
    assert consequences(plan, "restart") == {}


def test_a_converged_neutron_has_an_empty_plan_under_the_operators_settings(smalt, api, life, reader):
    assert "smalt-system" in json.dumps(api.get("NetworkPolicy", life.namespace, NAME)["spec"])
    pod = api.get("Deployment", life.namespace, NAME)["spec"]["template"]["spec"]
    assert pod["containers"][0]["imagePullPolicy"] == "Always"
    # A status that a pass would repair is no change.
    api.patch_status("Neutron", life.namespace, NAME, {"endpoint": "http://stale"})
    for kubeconfig in (None, reader):
        result = smalt.run("plan", "-f", smalt.file(life.neutron), "--exit-code", kubeconfig=kubeconfig)
        assert result.stdout == "No changes.\n"


def test_applying_again_changes_nothing(smalt, sandbox, life):
    smalt.run("apply", "-f", smalt.file(life.neutron))
    mark = sandbox.audit.mark()
    result = smalt.json("apply", "-f", smalt.file(life.neutron))
    assert (result["changed"], result["changes"], result["error"]) == (False, [], "")
    assert smalt.writes(mark) == []


def test_a_resource_that_changes_during_a_plan_is_read_again(smalt, sandbox, api, life):
    def report():
        api.patch_status("Neutron", life.namespace, NAME, {"endpoint": "http://meanwhile"})

    file = smalt.file(merged(life.neutron, {"metadata": {"labels": {"team": "network"}}}))
    with (
        sandbox.fault_proxy(smalt.kubeconfig) as proxy,
        proxy.before("PUT", "/neutrons/", report, times=1) as overtaken,
    ):
        plan = smalt.json("plan", "-f", file, kubeconfig=proxy.kubeconfig)
    assert (overtaken.hits, plan["complete"]) == (1, True)
    assert ("neutrons", life.namespace, NAME) in named_by(plan)


def test_a_config_edit_shows_as_ini_lines_also_to_a_reader(smalt, api, life, reader):
    life.neutron = merged(life.neutron, {"spec": {"extraConfig": {"DEFAULT": {"dns_domain": "{{ 7*7 }}"}}}})
    file = smalt.file(life.neutron)
    text = smalt.run("plan", "-f", file, kubeconfig=reader).stdout
    assert re.search(r"\[DEFAULT\]\n +- +dns_domain = cobaltcore.local.\n +\+ +dns_domain = \{\{ 7\*7 \}\}\n", text)
    as_reader = smalt.json("plan", "-f", file, kubeconfig=reader)
    plan = smalt.plan_then_apply(life.neutron)
    assert named_by(as_reader) == named_by(plan)
    assert consequences(as_reader, "restart") == dict.fromkeys(DEPLOYMENTS, "the config changes")
    assert consequences(plan, "restart") == consequences(as_reader, "restart")


def test_a_password_rotation_names_the_restarts_and_shows_no_value_or_digest(smalt, api, life):
    old = api.secret(life.namespace, "neutron-db")
    secret = manifest("Secret", life.namespace, "neutron-db", stringData={**old, "password": "n3w-pa55word"})
    plan = smalt.plan_then_apply(secret, life.neutron)
    assert consequences(plan, "restart") == dict.fromkeys(DEPLOYMENTS, "the database login changes")
    shown = json.dumps(plan)
    assert "password: (hidden, changed)" in shown
    assert not re.search(f"n3w-pa55word|bjN3LXBhNTV3b3Jk|{re.escape(old['password'])}|[0-9a-f]{{64}}", shown)
    assert "n3w-pa55word" in api.secret(life.namespace, f"{NAME}-db-connection")["connection"]


def test_an_upgrade_is_simulated_phase_by_phase(smalt, api, life):
    life.neutron = merged(life.neutron, {"spec": {"openStackRelease": "2026.2", "image": {"tag": "2026.2"}}})
    plan = smalt.plan_then_apply(life.neutron)
    assert list(consequences(plan, "job")) == [f"{NAME}-db-{job}" for job in ("expand", "migrate", "contract", "sync")]
    assert set(consequences(plan, "restart")) == DEPLOYMENTS
    assert api.get("Neutron", life.namespace, NAME)["status"]["installedRelease"] == "2026.2"


def test_a_plan_that_would_fail_says_why(smalt, life):
    older = merged(life.neutron, {"spec": {"openStackRelease": "2026.1", "image": {"tag": "2026.1"}}})
    result = smalt.run("plan", "-f", smalt.file(older), "--exit-code", exit_code=1)
    assert "would fail: DowngradeNotSupported" in result.stderr


def test_a_field_that_another_tool_wrote_goes_with_the_file(smalt, api, life):
    api.patch("Neutron", life.namespace, NAME, {"spec": {"logging": {"debug": True}}})
    life.neutron = merged(life.neutron, {"spec": {"gateway": None}})
    plan = smalt.plan_then_apply(life.neutron)
    assert [change["kind"] for change in plan["changes"] if change["action"] == "delete"] == ["HTTPRoute"]
    assert not api.get("Neutron", life.namespace, NAME)["spec"].get("logging", {}).get("debug")


def test_the_preview_of_a_deletion_tells_whether_the_schema_stays(smalt, sandbox, life):
    command = ("delete", f"neutron/{NAME}", "-n", life.namespace)
    assert "the schema neutron_basic stays" in smalt.run(*command, "--dry-run").stdout
    command += ("--drop-data",)
    mark = sandbox.audit.mark()
    refused = smalt.run(*command, exit_code=1)
    assert "the schema neutron_basic is dropped" in refused.stdout
    assert "pass --yes" in refused.stderr
    assert smalt.writes(mark) == []

    smalt.run(*command, "--yes")
    assert sandbox.api.get("Neutron", life.namespace, NAME) is None
    sandbox.api.wait_for(lambda: (life.namespace, "neutron_basic") in sandbox.stand_ins.schemas.dropped, "the drop")
    assert smalt.run(*command, "--yes").stdout == "Nothing to delete.\n"


def test_what_depends_on_a_neighbour_in_the_file_is_marked_unknown(smalt, api, neutron):
    namespace = neutron["metadata"]["namespace"]
    central = {"apiVersion": "ovn.openstack.c5c3.io/v1alpha1", "kind": "OVNCentral"}
    central |= {"metadata": {"namespace": namespace, "name": "new"}}
    central["spec"] = api.get("OVNCentral", namespace, "neutron-basic-ovn")["spec"]
    neutron = merged(neutron, {"metadata": {"name": "second"}, "spec": {"ovn": {"centralRef": {"name": "new"}}}})

    waiting = smalt.run("plan", "-f", smalt.file(neutron)).stdout
    assert re.search(r"Not known yet:\n.*OVNCentralNotFound", waiting)
    assert waiting.endswith("so far.\n")
    plan = smalt.json(
        "plan", "-f", "-", input=json.dumps({"apiVersion": "v1", "kind": "List", "items": [central, neutron]})
    )
    assert plan["complete"]
    assert [change["kind"] for change in plan["changes"] if change["name_unknown"]] == ["ConfigMap"]

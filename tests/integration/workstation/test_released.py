"""Whatever the last release showed its users still works. tests/released holds the list."""

import re
import shlex
import subprocess

import click
import pytest
import yaml
from click.testing import CliRunner
from prometheus_client import CollectorRegistry

from smalt.cli.main import main
from smalt.shim.controllers import CONTROLLERS
from smalt.shim.metrics import ControllerMetrics, ProcessMetrics
from smalt_sandbox.programs import HELM, ensure_programs
from tests.support.driving import ROOT, example
from tests.support.stock import ansible_playbook

RELEASED = ROOT / "tests" / "released"
SHOWN = yaml.safe_load((RELEASED / "shown.yaml").read_text())
TUTORIAL = re.findall(r"(?m)^\$ (smalt .*)", (ROOT / "docs" / "tutorial.md").read_text())


@pytest.mark.parametrize("line", SHOWN["commands"] + TUTORIAL)
def test_a_command_takes_its_arguments(line):
    _, name, *arguments = shlex.split(line)
    command = main.get_command(click.Context(main), name)
    assert command.make_context(name, arguments).args == []


def test_the_manifests_are_valid(tmp_path):
    files = sorted(RELEASED.glob("examples/*.yaml"))
    for index, spec in enumerate(SHOWN["plane_snippets"]):
        files.append(tmp_path / f"{index}.yaml")
        files[-1].write_text(yaml.safe_dump(example("controlplane-full.yaml", "openstack", {"spec": spec})))
    for file in (*files, *(ROOT / "examples" / name for name in SHOWN["examples"])):
        result = CliRunner().invoke(main, ["validate", str(file)])
        assert result.exit_code == 0, result.output


def test_the_make_targets_and_the_scenarios_are_there():
    dry_run = subprocess.run(["make", "--dry-run", *SHOWN["make"]], cwd=ROOT, capture_output=True, text=True)
    assert dry_run.returncode == 0, dry_run.stderr
    assert set(SHOWN["molecule"]) <= {file.parent.name for file in ROOT.glob("molecule/*/molecule.yml")}


@pytest.mark.parametrize("values", SHOWN["chart_values"])
def test_the_chart_takes_the_values(values):
    chart, defaults = ROOT / "charts" / "smalt", RELEASED / "values.yaml"
    command = [ensure_programs(HELM) / "helm", "template", "smalt", chart, f"--values={defaults}", "--values=-"]
    result = subprocess.run(command, input=yaml.safe_dump(values), capture_output=True, text=True)
    assert (result.returncode, "kind: Deployment" in result.stdout) == (0, True), result.stderr


def test_the_metrics_keep_their_names():
    process = ProcessMetrics(CollectorRegistry())
    for controller in CONTROLLERS.values():
        ControllerMetrics(controller, process, lambda: True)
    served = {family.name + "_total" * (family.type == "counter") for family in process.registry.collect()}
    assert set(SHOWN["metrics"]) <= served


def test_the_playbooks_keep_their_tags_and_the_roles_their_options(tmp_path):
    imports = [{"import_playbook": f"smalt.openstack.{name}"} for name in SHOWN["playbooks"]]
    (tmp_path / "all.yml").write_text(yaml.safe_dump(imports))
    result = ansible_playbook(tmp_path / "all.yml", "/absent", "--list-tags")
    assert result.returncode == 0, result.stdout
    listed = re.findall(r"TASK TAGS: \[(.*)\]", result.stdout)
    for (name, tags), found in zip(SHOWN["playbooks"].items(), listed, strict=True):
        assert set(tags) <= set(found.split(", ")), name
    for role, options in SHOWN["roles"].items():
        spec = yaml.safe_load((ROOT / "roles" / role / "meta" / "argument_specs.yml").read_text())["argument_specs"]
        assert {f"{role}_{option}" for option in options} <= spec["main"].get("options", {}).keys()


def test_the_variables_of_converge_and_the_playbook_of_the_docs_work(smalt, api, namespace, neutron, tmp_path):
    neutron["metadata"] = {"name": "neutron"}
    config = yaml.safe_load(smalt.kubeconfig.read_text())
    context = config.pop("current-context")
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    variables = {"smalt_kubeconfig": tmp_path / "config", "smalt_context": context, "smalt_namespace": namespace}
    api.delete("Secret", namespace, "keystone-admin")
    stuck = ansible_playbook(
        "smalt.openstack.converge", "/absent", smalt_file=smalt.file(neutron), smalt_timeout=1, **variables
    )
    assert "timed out after 1s" in stuck.stdout

    (tmp_path / "own.yml").write_text(SHOWN["own_playbook"].replace("namespace: openstack", f"namespace: {namespace}"))
    mark = smalt.sandbox.audit.mark()
    result = ansible_playbook(tmp_path / "own.yml", smalt.kubeconfig)
    assert (result.returncode, "is ready" in result.stdout) == (0, False), result.stdout
    written = [one.name for one in smalt.writes(mark) if one.resource == "secrets"]
    assert written == ["neutron-db-connection", "neutron-neutron-digest-key"]
    assert api.secret(namespace, "neutron-db-connection")["connection"].startswith("mysql+pymysql://neutron:")

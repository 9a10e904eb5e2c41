"""The JSON Schemas, the health check for Argo CD, and Kustomize."""

import json
import os
import subprocess

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.engine.steps import PLAYBOOKS
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt.cli.main import main
from smalt_sandbox.programs import Bundle, ensure_programs
from tests.support.driving import ROOT, example

SCHEMAS = ROOT / "schemas"
HEALTH = yaml.safe_load((ROOT / "examples/argocd-health.yaml").read_text())["data"]


@pytest.fixture(scope="module")
def errors():
    files = {str(path.relative_to(SCHEMAS)): json.loads(path.read_text()) for path in SCHEMAS.rglob("*.json")}
    registry = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in files.items())
    validator = Draft7Validator(files["all.json"], registry=registry)
    return lambda manifest: [(error.json_path, error.validator) for error in validator.iter_errors(manifest)]


def test_the_schemas_accept_the_examples(errors):
    examples = read_manifests(*(ROOT / "examples").glob("*.yaml"))
    assert [error for manifest in examples for error in errors(manifest)] == []
    neutron = example("neutron.yaml", "ns")
    assert errors(neutron | {"spec": neutron["spec"] | {"logging": None}}) == []


@pytest.mark.parametrize(
    ("spec", "error"),
    [
        ({"deployment": {"replica": 2}}, ("$.spec.deployment", "additionalProperties")),
        ({"openStackRelease": 2026.1}, ("$.spec.openStackRelease", "type")),
        ({"database": None}, ("$.spec", "required")),
    ],
)
def test_the_schemas_refuse_a_slip(errors, spec, error):
    assert errors(example("neutron.yaml", "ns", {"spec": spec})) == [error]


def lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={lua(item)}" for key, item in value.items()) + "}"
    return "{" + ",".join(map(lua, value)) + "}" if isinstance(value, list) else json.dumps(value)


@pytest.mark.parametrize(
    ("seen", "conditions", "health"),
    [
        (None, {}, "Progressing"),
        (2, {"Ready": "True"}, "Healthy AsReady: why"),
        (1, {"Ready": "True"}, "Progressing"),
        (1, {"Ready": "False", "Stalled": "True"}, "Progressing"),
        (2, {"Ready": "False"}, "Progressing AsReady: why"),
        (2, {"Ready": "True", "Reconciling": "True"}, "Progressing AsReconciling: why"),
        (2, {"Ready": "True", "Stalled": "True"}, "Degraded AsStalled: why"),
        (2, {"Ready": "True", "Paused": "True"}, "Suspended AsPaused: why"),
        (2, {"Ready": "True", "Suspended": "True"}, "Suspended AsSuspended: why"),
    ],
)
def test_argo_cd_reads_the_progress(seen, conditions, health):
    keys = {f"resource.customizations.health.{KINDS[kind].resource.group}_{kind}" for kind in PLAYBOOKS}
    [script] = set(HEALTH.values())
    assert HEALTH.keys() == keys
    stored = [
        {"type": kind, "status": status, "reason": f"As{kind}", "message": "why", "observedGeneration": seen}
        for kind, status in conditions.items()
    ]
    status = {"status": {"observedGeneration": seen, "conditions": stored}} if seen else {}
    # Argo CD opens no library but the basic one.
    program = f"obj={lua({'metadata': {'generation': 2}, **status})} string,table,math=nil "
    program += f"local health=(function() {script} end)() print(health.status..' '..health.message)"
    interpreter = ensure_programs(Bundle(("lua",), ("lua",))) / "lua"
    assert subprocess.check_output([interpreter, "-e", program], text=True).startswith(health)


def test_kustomize_builds_a_folder_and_its_errors_are_named(tmp_path):
    with_kubectl = f"{ensure_programs()}:{os.environ['PATH']}"

    def validate(path=with_kubectl):
        result = CliRunner().invoke(main, ["validate", "-k", str(tmp_path)], env={"PATH": path}, catch_exceptions=False)
        return result.exit_code, result.output

    code, said = validate()
    assert (code, "kubectl kustomize failed: unable to find one of 'kustomization.yaml'" in said) == (1, True)
    (tmp_path / "neutron.yaml").write_text((ROOT / "examples/neutron.yaml").read_text())
    patch = {"target": {"kind": "Neutron"}, "patch": '[{"op": "add", "path": "/spec/regoin", "value": "a"}]'}
    (tmp_path / "kustomization.yaml").write_text(yaml.safe_dump({"resources": ["neutron.yaml"], "patches": [patch]}))
    code, said = validate()
    assert (code, "spec.regoin: unknown field" in said) == (1, True)
    assert "cannot run kubectl" in validate(path=str(tmp_path))[1]

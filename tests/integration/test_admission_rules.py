"""Each rule, as `kubectl apply` meets it with and without the webhooks, and as `smalt validate` reports it."""

import json
import re
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from smalt.cli.validate import command
from tests.support.admission_cases import CASES
from tests.support.webhooks import serving_webhooks

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)


class Applied(NamedTuple):
    admitted: set
    # kubectl's complaint, by case.
    refusals: dict
    warnings: str


class Outcomes(NamedTuple):
    webhooks_down: Applied
    webhooks_up: Applied
    offline: list


def dry_run(sandbox, folder):
    result = sandbox.kubectl("apply", "--dry-run=server", "--output=name", "--filename", folder, check=False)
    parts = re.split(r"(?m)^(?=Error from server|Warning: )", result.stderr)
    errors = [part for part in parts if part.startswith("Error")]
    return Applied(
        {line.partition("/")[2] for line in result.stdout.split()},
        {re.search(r'/([-\w]+)\.json"', error)[1]: error for error in errors},
        "".join(part for part in parts if part.startswith("Warning")),
    )


@pytest.fixture(scope="module")
def outcomes(sandbox, tmp_path_factory):
    new, old, certificates = (tmp_path_factory.mktemp(name) for name in ("new", "old", "certificates"))
    kinds = [KINDS["Neutron"], KINDS["NeutronMetadataAgent"]]
    with sandbox.namespace() as namespace, serving_webhooks(sandbox, kinds, certificates) as switch_on:
        for case in CASES:
            (new / f"{case.id}.json").write_text(json.dumps(case.manifest(namespace)))
            if case.old is not None:
                (old / f"{case.id}.json").write_text(json.dumps(case.manifest(namespace, case.old)))
        sandbox.kubectl("apply", "--filename", old)
        stored = sandbox.kubectl("get", "neutrons,neutronmetadataagents", "-n", namespace, "-o", "yaml").stdout
        down = dry_run(sandbox, new)
        switch_on(namespace)
        up = dry_run(sandbox, new)
    offline = CliRunner().invoke(command, [str(new), "--old", "-", "-o", "json"], stored, catch_exceptions=False)
    return Outcomes(down, up, json.loads(offline.stdout)["findings"])


@each_case
def test_with_the_webhooks_down(outcomes, case):
    applied = outcomes.webhooks_down
    assert ((case.name or case.id) in applied.admitted) == (not case.schema), applied.refusals.get(case.id)
    assert case.schema in applied.refusals.get(case.id, "")


@each_case
def test_with_the_webhooks_up(outcomes, case):
    applied = outcomes.webhooks_up
    refusal = applied.refusals.get(case.id, "")
    assert ((case.name or case.id) in applied.admitted) == (not case.errors), refusal
    if case.schema and case.errors:
        assert case.schema in refusal
        return
    for path, message in (case.errors or {}).items():
        assert path.partition("\r")[0] in refusal
        assert message in refusal
    for message in (case.warnings or {}).values():
        assert message in applied.warnings


@each_case
def test_with_smalt_validate(outcomes, case):
    findings = [finding for finding in outcomes.offline if finding["file"].endswith(f"/{case.id}.json")]
    for severity, expected in (("error", case.errors or {}), ("warning", case.warnings or {})):
        found = [finding for finding in findings if finding["severity"] == severity]
        assert sorted(finding["path"] for finding in found) == sorted(expected)
        for finding in found:
            assert expected[finding["path"]] in finding["message"]

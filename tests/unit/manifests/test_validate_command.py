import copy
import json

import pytest
from click.testing import CliRunner

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.offline import review_offline
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt.cli.main import main
from tests.support.admission_cases import CASES
from tests.support.driving import ROOT

# The folders there hold Ansible's files.
EXAMPLES = sorted(ROOT.glob("examples/*.yaml"))
EXAMPLE = (ROOT / "examples/neutron.yaml").read_text()
PLACED = EXAMPLE + "  targetClusterRef: {name: edge}\n"
LAST_LINE = PLACED.count("\n")
SUBJECT = "Neutron openstack/neutron-basic"


def validate(*arguments, stdin=""):
    return CliRunner().invoke(main, ["validate", *map(str, arguments)], stdin, catch_exceptions=False)


def test_the_examples_are_valid():
    result = validate(*EXAMPLES)
    assert result.exit_code == 0, result.output


def test_every_finding_comes_at_once_with_file_line_and_path():
    broken = EXAMPLE.replace('Release: "2026.1"', "Release: 2026.1").replace("replicas: 2", "replica: 2")
    result = validate("-", stdin=broken + '  region: "a\\nb"\n  jobs: {priorityClassName: low}\n')

    lines = result.output.splitlines()
    assert result.exit_code == 1
    assert [line.split(": ")[:4] for line in lines[:-1]] == [
        ["<stdin>:7", "error", SUBJECT, "spec.openStackRelease"],
        ["<stdin>:9", "error", SUBJECT, "spec.deployment.replica"],
        [f"<stdin>:{LAST_LINE}", "error", SUBJECT, "spec.region"],
        [f"<stdin>:{LAST_LINE + 1}", "skipped", SUBJECT, "spec.jobs.priorityClassName"],
    ]
    assert lines[-1] == "1 object checked: 3 errors, 0 warnings, 1 rule skipped for lack of a cluster"


def test_json_output_goes_on_past_an_unreadable_file(tmp_path):
    result = validate(tmp_path / "absent", "-", "-o", "json", stdin=EXAMPLE)
    subject = {"kind": "Neutron", "namespace": "openstack", "name": "neutron-basic"}
    unreadable = {"severity": "error", "file": str(tmp_path / "absent"), "line": None}
    unreadable |= {"message": "cannot read it: No such file or directory"} | dict.fromkeys(["path", *subject], "")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == {
        "valid": False,
        "objects": [{"file": "<stdin>", "line": 1, **subject, "operation": "create", "valid": True}],
        "findings": [unreadable],
    }


@pytest.mark.parametrize(
    ("before", "after", "code", "said"),
    [
        ("neutron.openstack.c5c3.io/v1alpha1\nkind: Neutron", "v1\nkind: Secret", 0, "note: Secret openstack/"),
        ("kind: Neutron", "kind: neutron", 1, 'did you mean "Neutron"?'),
        ("v1alpha1", "v1", 1, "the apiVersion of a Neutron is neutron.openstack.c5c3.io/v1alpha1"),
        ("  name: neutron-basic\n", "", 1, "metadata.name: name must be set"),
        ("name: neutron-basic\n", "name: Basic\n", 1, "is not a valid name"),
        ("metadata:\n", "metadata:\n  labels: {a: 1}\n", 1, "metadata.labels[a]: must be a string"),
        ("spec:\n", "status: {a: b}\nspec:\n", 0, "0 errors"),
        ("spec:\n", 'spec:\n  "\\e[2J\\n": a\n', 1, "spec.\\x1b[2J\\n: unknown field"),
        (EXAMPLE, "# nothing\n", 1, "no objects"),
        (EXAMPLE, f"{EXAMPLE}---\n{EXAMPLE}", 0, "also defined at <stdin>:1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_surrounds_the_spec(before, after, code, said):
    result = validate("-", stdin=EXAMPLE.replace(before, after))
    assert result.exit_code == code
    assert said in result.output


def in_namespace(text, namespace):
    return text.replace("  namespace: openstack\n", f"  namespace: {namespace}\n" if namespace else "")


@pytest.mark.parametrize(
    ("stored", "new", "options", "said"),
    [
        (["a"], "a", [], "targetClusterRef is immutable"),
        (["a"], "b", [], "not in --old"),
        (["a"], "", [], "targetClusterRef is immutable"),
        (["a"], "", ["-n", "b"], "not in --old"),
        (["a", "b"], "", [], "several namespaces"),
        (["a", "b"], "", ["-n", "b"], "targetClusterRef is immutable"),
    ],
)
def test_old_pairs_by_kind_namespace_and_name(tmp_path, stored, new, options, said):
    (tmp_path / "old.yaml").write_text("---\n".join(in_namespace(EXAMPLE, namespace) for namespace in stored))
    result = validate("-", "--old", tmp_path, *options, stdin=in_namespace(PLACED, new))
    assert said in result.output
    assert result.exit_code == (0 if said == "not in --old" else 1)


@pytest.mark.parametrize("arguments", [[], ["-", "--old", "-"], ["-", "-o", "xml"]])
def test_wrong_usage(arguments):
    assert validate(*arguments).exit_code == 2


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def test_no_value_in_any_place_crashes_a_review():
    samples = [case.manifest("a") for case in CASES]
    samples += (manifest for file in EXAMPLES for manifest in read_manifests(file))
    distinct = {(each["kind"], *at): each for each in samples if each["kind"] in KINDS for at in places(each)}
    assert len(distinct) > 300
    for (kind, *parents, key), sample in distinct.items():
        for junk in (None, "", -1, {}, [{}]):
            holder = broken = copy.deepcopy(sample)
            for parent in parents:
                holder = holder[parent]
            holder[key] = junk
            if parents[:1] == ["spec"]:
                # The mutating webhook sees a spec before any check has.
                KINDS[kind].default(broken)
            review_offline(KINDS[kind], broken, sample if junk else None)

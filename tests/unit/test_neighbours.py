import re
from pathlib import Path

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.neighbours import NEIGHBOURS, provider_of
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt.workstation.login import login_commands

ROOT = Path(__file__).parents[2]


def test_every_kind_of_another_operator_has_one_to_install():
    theirs = [kind for kind in RESOURCES if kind.kind not in KINDS and re.search(r"(?<!\.k8s)\.\w+$", kind.group)]
    assert len(theirs) > 30
    assert [kind.kind for kind in theirs if not provider_of(kind.qualified_name)] == []


def test_the_prerequisites_give_the_versions_that_preflight_asks_for():
    page = (ROOT / "docs/prerequisites.md").read_text().lower()
    rows = [f"| {one.name} | {one.oldest} | {one.because} |" for one in NEIGHBOURS if one.oldest]
    assert [row for row in rows if row.lower() not in page] == []


def test_the_first_cloud_shows_the_login_that_apply_prints():
    commands = login_commands(Connection(), read_manifests(ROOT / "examples/controlplane-minimal.yaml")[0])
    assert "\n".join(commands) in (ROOT / "docs/first-cloud.md").read_text()


def test_messages_cite_only_files_that_ship():
    sources = [
        file for pattern in ("roles/**/*.yml", "plugins/**/*.py", "operator/**/*.py") for file in ROOT.glob(pattern)
    ]
    cited = {name for file in sources for name in re.findall(r"examples/[-\w]+\.yaml|[-\w/]+\.sh\b", file.read_text())}
    assert cited
    assert [name for name in cited if not (ROOT / name).exists()] == []

"""Writes the CRDs, JSON Schemas, reference pages and chart rules. With --check, fails if they are out of date."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml
from chart_data import controller_data
from json_schemas import schema_files
from plugin_files import Plugins
from reference import index_page, kind_page
from role_files import Roles
from service_steps import with_service_steps

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.services import SERVICES

ROOT = Path(__file__).parents[1]
CRDS = ROOT / "charts/smalt/crds"
CHART_DATA = ROOT / "charts/smalt/generated/controllers.yaml"
REFERENCE = ROOT / "docs/reference"
PLANE_PLAYBOOK = ROOT / "playbooks/controlplane.yml"
SCHEMAS = ROOT / "schemas"
MARK = "Written by `make generate`"
NOTICE = f"{MARK} from plugins/module_utils/api. Do not edit."


def generated_files() -> Iterator[tuple[Path, str]]:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    for name, kind in KINDS.items():
        crd = yaml.dump(kind.crd(), Dumper=dumper, sort_keys=False, explicit_start=True, width=10_000)
        yield CRDS / f"{kind.resource.qualified_name}.yaml", f"# {NOTICE}\n{crd}"
        yield REFERENCE / f"{name.lower()}.md", f"<!-- {NOTICE} -->\n\n{kind_page(kind.definition)}"
    for path, schema in schema_files(KINDS.values()):
        yield SCHEMAS / path, json.dumps({"$comment": NOTICE, **schema}, separators=(",", ":")) + "\n"
    controllers = yaml.dump(controller_data(), Dumper=dumper, sort_keys=False, default_flow_style=None, width=120)
    yield (
        CHART_DATA,
        f"# Written by `make generate` from operator/smalt/shim/controllers.py. Do not edit.\n{controllers}",
    )
    yield REFERENCE / "README.md", f"<!-- {NOTICE} -->\n\n{index_page([kind.definition for kind in KINDS.values()])}"


def collection_files() -> Iterator[tuple[Path, str]]:
    roles, plugins = Roles(ROOT / "roles"), Plugins(ROOT / "plugins")
    if problems := roles.problems + plugins.problems:
        sys.exit("\n".join(problems))
    yield from roles.files()
    yield from plugins.files.items()
    yield REFERENCE / "collection.md", f"<!-- {MARK}. Do not edit. -->\n\n{plugins.page(roles)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    checking = parser.parse_args().check

    # First, because much of the rest follows from the playbook.
    playbook = PLANE_PLAYBOOK.read_text()
    if (complete := with_service_steps(playbook, SERVICES.values())) != playbook:
        if checking:
            sys.exit(f"A service has no step in {PLANE_PLAYBOOK.relative_to(ROOT)}; run `make generate`")
        PLANE_PLAYBOOK.write_text(complete)
    wanted = dict([*generated_files(), *collection_files()])
    found = {file for folder in (CRDS, CHART_DATA.parent, REFERENCE, SCHEMAS) for file in folder.rglob("*")}
    present = {file: file.read_text() for file in {*wanted, *found, *ROOT.glob("plugins/*/*.yml")} if file.is_file()}
    stale = [file for file, text in wanted.items() if present.get(file) != text]
    stale += [file for file, text in present.items() if file not in wanted and MARK in text]
    if checking and stale:
        sys.exit("Out of date; run `make generate`:" + "".join(f"\n  {file.relative_to(ROOT)}" for file in stale))
    for file in stale:
        if file in wanted:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(wanted[file])
        else:
            file.unlink()


if __name__ == "__main__":
    main()

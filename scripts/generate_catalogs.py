"""Writes the option catalog of each Neutron release from the real packages.

    python scripts/generate_catalogs.py [RELEASE...] [--environments FOLDER]

`scripts/catalogs/<release>.txt` pins the packages of a release, since the libraries bring options too.
"""

import argparse
import json
import subprocess
import tempfile
import venv
from collections import defaultdict
from pathlib import Path
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.api.options import CATALOGS, TRAITS, section_name

PINS = Path(__file__).parent / "catalogs"
PROGRAMS = ("server", "agent")

Sections = dict[str, dict[str, dict[str, Any]]]


def registrations(release: str, environment: Path) -> dict[str, list[Any]]:
    """By source. An environment that exists is taken to hold the pinned packages."""
    if not environment.exists():
        venv.create(environment, with_pip=True)
        install = ["install", "--quiet", "--no-deps", "--requirement", str(PINS / f"{release}.txt")]
        subprocess.run([environment / "bin/pip", *install], check=True)
    found = {}
    for source in (*PROGRAMS, "listed", "auth"):
        command = [str(environment / "bin/python"), str(Path(__file__).with_name("registered_options.py")), source]
        asked = subprocess.run(command, capture_output=True, text=True)
        if asked.returncode:
            raise SystemExit(asked.stderr)
        found[source] = json.loads(asked.stdout)
    return found


def sections_of(found: dict[str, list[Any]]) -> Sections:
    sections: Sections = defaultdict(dict)
    aliases: Sections = defaultdict(dict)
    readers = {program: {_address(option) for option in found[program]} for program in PROGRAMS}
    for option in (option for options in found.values() for option in options):
        section, name = address = _address(option)
        entry = option["type"] | {trait: True for trait in ("secret", "multi") if option[trait]}
        read_by = [program for program in PROGRAMS if address in readers[program]]
        entry |= {"only": read_by[0]} if len(read_by) == 1 else {}
        sections[section].setdefault(name, entry | ({"deprecated": ""} if option["for_removal"] else {}))
        replacement = "" if option["for_removal"] else f"[{section}] {name}"
        for old_section, old_name in option["aliases"]:
            alias = entry | {"deprecated": replacement}
            aliases[section_name(old_section)].setdefault(old_name.replace("-", "_"), alias)
    return {name: dict(sorted((aliases[name] | sections[name]).items())) for name in sorted({*sections, *aliases})}


def _address(option: Any) -> tuple[str, str]:
    return section_name(option["section"]), option["name"]


def as_text(generated_from: str, sections: Sections) -> str:
    """JSON with one option on each line."""
    blocks = (
        f' "{section}": {{\n' + ",\n".join(f'  "{name}": {json.dumps(one)}' for name, one in options.items()) + "\n }"
        for section, options in sections.items()
    )
    return f'{{"generatedFrom": "{generated_from}", "sections": {{\n' + ",\n".join(blocks) + "\n}}\n"


def traits() -> dict[str, list[str]]:
    """What a pass must know of the options, from all releases together."""
    catalogs = [json.loads((CATALOGS / f"{pins.stem}.json").read_bytes())["sections"] for pins in PINS.glob("*.txt")]
    options = [
        (f"{section}.{name}", entry)
        for catalog in catalogs
        for section, entries in catalog.items()
        for name, entry in entries.items()
    ]
    return {trait: sorted({name for name, entry in options if trait in entry}) for trait in ("secret", "multi")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("releases", nargs="*", default=sorted(pins.stem for pins in PINS.glob("*.txt")))
    parser.add_argument("--environments", type=Path, help="keep a virtual environment for each release in this folder")
    arguments = parser.parse_args()
    for release in arguments.releases:
        neutron = next(pin for pin in (PINS / f"{release}.txt").read_text().split() if pin.startswith("neutron=="))
        with tempfile.TemporaryDirectory() as scratch:
            sections = sections_of(registrations(release, Path(arguments.environments or scratch, release)))
        (CATALOGS / f"{release}.json").write_text(as_text(neutron, sections))
        print(f"{release}: {sum(map(len, sections.values()))} options in {len(sections)} sections")
    TRAITS.write_text(json.dumps(traits(), indent=1) + "\n")


if __name__ == "__main__":
    main()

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

from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron.catalog import CATALOGS

PINS = Path(__file__).parent / "catalogs"

# The namespaces behind neutron.conf, ml2_conf.ini and neutron_ovn_metadata_agent.ini.
NAMESPACES = """
    neutron neutron.agent neutron.db neutron.experimental neutron.extensions neutron.ml2 neutron.ml2.ovn
    neutron.ovn.metadata.agent nova.auth ironic.auth placement.auth designate.auth oslo.log oslo.cache oslo.db
    oslo.policy oslo.privsep oslo.concurrency oslo.messaging oslo.reports oslo.versionedobjects oslo.middleware.cors
    oslo.middleware.healthcheck oslo.middleware.http_proxy_to_wsgi oslo.service.periodic_task oslo.service.service
    keystonemiddleware.auth_token osprofiler
"""
FURTHER_NAMESPACES = {"2026.1": "oslo.service.wsgi"}


def describe_options(release: str, environment: Path) -> Any:
    """oslo-config-generator's output. An environment that exists is taken to hold the pinned packages."""
    if not environment.exists():
        venv.create(environment, with_pip=True)
        install = ["install", "--quiet", "--no-deps", "--requirement", str(PINS / f"{release}.txt")]
        subprocess.run([environment / "bin/pip", *install], check=True)
    namespaces = f"{NAMESPACES} {FURTHER_NAMESPACES.get(release, '')}".split()
    command = [str(environment / "bin/oslo-config-generator"), "--format=json"]
    command += [f"--namespace={namespace}" for namespace in namespaces]
    generated = subprocess.run(command, capture_output=True, text=True)
    # A namespace that fails to load is only logged, and would leave its options out.
    if generated.returncode or "Could not load" in generated.stderr:
        raise SystemExit(generated.stderr)
    return json.loads(generated.stdout)


def sections_of(described: Any) -> dict[str, Any]:
    live: dict[str, set[str]] = defaultdict(set)
    deprecated: dict[str, dict[str, str]] = defaultdict(dict)
    for section, group in described["options"].items():
        for option in group["opts"]:
            name = option["dest"]
            if option["deprecated_for_removal"]:
                deprecated[section][name] = ""
            else:
                live[section].add(name)
            for alias in option["deprecated_opts"]:
                old_name = (alias["name"] or name).replace("-", "_")
                replacement = "" if option["deprecated_for_removal"] else f"[{section}] {name}"
                deprecated[alias["group"] or section].setdefault(old_name, replacement)
    return {
        section: {
            "options": " ".join(sorted(live[section])),
            "deprecated": {old: new for old, new in sorted(deprecated[section].items()) if old not in live[section]},
        }
        for section in sorted({*live, *deprecated})
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("releases", nargs="*", default=sorted(pins.stem for pins in PINS.glob("*.txt")))
    parser.add_argument("--environments", type=Path, help="keep a virtual environment for each release in this folder")
    arguments = parser.parse_args()
    for release in arguments.releases:
        pins = (PINS / f"{release}.txt").read_text().split()
        with tempfile.TemporaryDirectory() as scratch:
            sections = sections_of(describe_options(release, Path(arguments.environments or scratch, release)))
        catalog = {"generatedFrom": next(pin for pin in pins if pin.startswith("neutron==")), "sections": sections}
        (CATALOGS / f"{release}.json").write_text(json.dumps(catalog, indent=1) + "\n")
        print(f"{release}: {len(sections)} sections")


if __name__ == "__main__":
    main()

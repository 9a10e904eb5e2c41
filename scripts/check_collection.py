"""Builds the collection, and fails on what Galaxy's importer would refuse or leave undocumented.

The importer itself pins other versions than constraints.txt does, and takes several times as long.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
_REQUIRED = ("namespace", "name", "version", "readme", "authors", "repository", "license")
_DOCUMENTED = {"module": "modules", "filter": "filter", "test": "test", "lookup": "lookup", "callback": "callback"}


def problems_of(folder: Path) -> Iterator[str]:
    build = ["ansible-galaxy", "collection", "build", "--output-path", str(folder), str(ROOT)]
    subprocess.run(build, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    built = folder / "ansible_collections/smalt/openstack"
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extractall(built, filter="data")
    described = json.loads((built / "MANIFEST.json").read_text())["collection_info"]
    yield from (f"galaxy.yml: {key} is empty" for key in _REQUIRED if not described.get(key))
    files = [described["readme"], "meta/runtime.yml", "CHANGELOG.md"]
    files += (f"roles/{role.name}/README.md" for role in built.glob("roles/*"))
    yield from (f"{file} is missing" for file in files if not (built / file).is_file())

    command = ["ansible-doc", "--metadata-dump", "--no-fail-on-errors", "smalt.openstack"]
    environment = os.environ | {"ANSIBLE_COLLECTIONS_PATH": str(folder), "ANSIBLE_COLLECTIONS_SCAN_SYS_PATH": "false"}
    dump = subprocess.run(command, check=True, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    found = json.loads(dump.stdout)["all"]
    for kind, plugins in _DOCUMENTED.items():
        if not found[kind] and any(built.glob(f"plugins/{plugins}/[a-z]*.py")):
            yield f"ansible-doc finds no {kind}"
        for name, entry in found[kind].items():
            if not entry.get("doc"):
                yield f"{kind} {name}: {entry.get('error', 'it has no documentation')}"
    yield from (f"role {name}: {entry['error']}" for name, entry in found["role"].items() if "error" in entry)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit("\n".join(problems_of(Path(temporary))) or None)

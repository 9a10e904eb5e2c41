"""Running the code of an earlier revision."""

import os
import subprocess

from tests.support.driving import ROOT


def environment_of(revision, folder):
    """Makes this checkout's programs run that revision's code."""
    collection = folder / "ansible_collections/smalt/openstack"
    collection.mkdir(parents=True)
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, check=False, capture_output=True)
    assert not archive.returncode, (
        f"this clone lacks {revision}; try `git fetch --unshallow`: {archive.stderr.decode()}"
    )
    subprocess.run(["tar", "-xC", collection], input=archive.stdout, check=True)
    paths = os.pathsep.join(map(str, (folder, collection / "operator")))
    return {"PYTHONPATH": paths, "ANSIBLE_COLLECTIONS_PATH": str(folder)}

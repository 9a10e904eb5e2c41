"""Every Molecule scenario, staged on the shared sandbox so that it need not boot its own."""

import os
import subprocess

import pytest

from smalt_sandbox.stages import staged
from tests.support.driving import ROOT
from tests.support.operating import BIN

SCENARIOS = sorted(path.parent.name for path in ROOT.glob("molecule/*/molecule.yml"))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(sandbox, request, tmp_path, scenario):
    environment = {
        **os.environ,
        "PATH": f"{BIN}:{os.environ['PATH']}",
        "MOLECULE_EPHEMERAL_DIRECTORY": str(tmp_path),
        "NO_COLOR": "1",
    }
    with staged(sandbox, scenario, tmp_path, lambda: request.getfixturevalue("second_sandbox")):
        ran = subprocess.run(
            [BIN / "molecule", "test", "--scenario-name", scenario],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    assert ran.returncode == 0, ran.stdout[-6000:]
    assert "idempotence: Executed: Successful" in ran.stdout

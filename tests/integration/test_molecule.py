"""Every Molecule scenario, staged on the shared sandbox so that it need not boot its own."""

import os
import subprocess

import pytest

from smalt_sandbox.stages import staged
from tests.conftest import TWO_CLUSTERS
from tests.support.driving import ROOT
from tests.support.operating import BIN

SCENARIOS = sorted(path.parent.name for path in ROOT.glob("molecule/*/molecule.yml"))
WITH_TWO_CLUSTERS = pytest.mark.xdist_group(TWO_CLUSTERS)


@pytest.mark.parametrize(
    "scenario", [pytest.param(name, marks=[WITH_TWO_CLUSTERS] if name == "placed" else []) for name in SCENARIOS]
)
def test_scenario(sandbox, request, tmp_path, scenario):
    environment = {
        **os.environ,
        "PATH": f"{BIN}:{os.environ['PATH']}",
        "MOLECULE_EPHEMERAL_DIRECTORY": str(tmp_path),
        "NO_COLOR": "1",
    }
    # On a staged sandbox, create and destroy have nothing to do. One scenario runs them all the same.
    shortened = tmp_path / "shortened.yml"
    shortened.write_text("scenario: {test_sequence: [prepare, converge, idempotence, verify]}")
    configs = [ROOT / ".config/molecule/config.yml", *([] if scenario == SCENARIOS[0] else [shortened])]
    with staged(sandbox, scenario, tmp_path, lambda: request.getfixturevalue("second_sandbox")):
        ran = subprocess.run(
            [BIN / "molecule", *(f"--base-config={config}" for config in configs), "test", "--scenario-name", scenario],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    assert ran.returncode == 0, ran.stdout[-6000:]
    assert "idempotence: Executed: Successful" in ran.stdout
    assert "verify: Executed: Successful" in ran.stdout

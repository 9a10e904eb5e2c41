"""The first act of `smalt demo`, and what Ctrl-C leaves behind. test_whole_plane.py covers its ControlPlane."""

import os
import signal
import subprocess
from pathlib import Path

import psutil

from smalt_sandbox import wait_for
from tests.support.operating import BIN, heed_ctrl_c


def test_it_shows_a_neutron_and_a_rotation_and_ctrl_c_leaves_nothing():
    shown = []
    as_at_a_terminal = {"start_new_session": True, "preexec_fn": heed_ctrl_c}
    with subprocess.Popen([BIN / "smalt", "demo"], stdout=subprocess.PIPE, text=True, **as_at_a_terminal) as demo:
        for line in demo.stdout:
            shown.append(line)
            if "controlplane-full.yaml" in line:
                break
        started = psutil.Process(demo.pid).children(recursive=True)
        (keeper,) = psutil.Process(demo.pid).children()
        folder = Path(keeper.cmdline()[-2])
        assert (folder / "smalt.log").exists()
        os.killpg(demo.pid, signal.SIGINT)
        assert "The sandbox is removed" in demo.stdout.read()
    assert demo.returncode == 130
    assert ["Ready", "True", "AllReady"] in [line.split()[1:] for line in shown]
    assert "  All 4 pods are replaced.\n" in shown
    assert "Stand-ins:" in shown[1]

    def running():
        return [each for each in started if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]

    wait_for(lambda: not running(), "its processes to end", seen=running)
    assert not folder.exists()

import subprocess
import sys

import pytest


@pytest.mark.parametrize("absent", ["platformdirs", "smalt_sandbox"])
def test_without_the_sandbox_the_help_works_and_the_demo_says_what_it_lacks(absent):
    """As after a plain `pip install`, and as in the image."""

    def smalt(*arguments):
        script = f"import sys; sys.modules[{absent!r}] = None; from smalt.cli.main import main; main()"
        return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)

    listed, demo = smalt("--help"), smalt("demo", "--keep")
    assert (listed.returncode, "Apply manifests" in listed.stdout) == (0, True), listed.stderr
    assert (demo.returncode, demo.stderr.startswith(f"Error: Needs the Python module {absent}")) == (1, True)

"""The main job outside the checkout, in a new virtual environment, after each way of installing."""

import os
import subprocess
import sys

import pytest

from tests.support.driving import ROOT
from tests.support.operating import BIN

pytestmark = [pytest.mark.installation, pytest.mark.timeout(1800)]
PIP_INSTALL = ("pip", "install", "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt")


@pytest.fixture
def run(smalt, tmp_path):
    """Runs a program of the new environment, and returns its output."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE", "PYTHON"))}
    environment |= {"KUBECONFIG": str(smalt.kubeconfig), "ANSIBLE_HOME": str(tmp_path / "ansible")}

    def call(program, *arguments, exit_code=0):
        command = [tmp_path / "venv" / "bin" / program, *arguments]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        result = subprocess.run(command, cwd=tmp_path, env=environment, text=True, **streams)
        assert result.returncode == exit_code, result.stdout
        return result.stdout

    return call


def main_job(run, file, namespace):
    assert "to create" in run("smalt", "plan", "-f", file)
    assert run("smalt", "apply", "-f", file).endswith("Ready.\n")
    assert "neutron-basic is ready" in run("smalt", "status", "-n", namespace)


def test_the_wheel(run, smalt, namespace, neutron, tmp_path):
    run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ROOT)
    run(*PIP_INSTALL, *(tmp_path / "dist").glob("smalt-*.whl"))
    carried = {crd.name for crd in tmp_path.glob("venv/lib/*/site-packages/ansible_collections/**/crds/*.yaml")}
    assert carried == {crd.name for crd in (ROOT / "charts/smalt/crds").iterdir()}
    main_job(run, smalt.file(neutron), namespace)


def test_a_git_url(run, smalt, namespace, neutron):
    run(*PIP_INSTALL, f"git+{ROOT.as_uri()}")
    main_job(run, smalt.file(neutron), namespace)


def test_the_collection_alone(run, smalt, api, namespace, neutron, tmp_path):
    build = [BIN / "ansible-galaxy", "collection", "build", "--output-path", tmp_path, ROOT]
    subprocess.run(build, check=True, stdin=subprocess.DEVNULL, capture_output=True)
    run(*PIP_INSTALL, "ansible-core")
    run("ansible-galaxy", "collection", "install", "--offline", *tmp_path.glob("smalt-openstack-*.tar.gz"))
    converge = ("ansible-playbook", "smalt.openstack.converge", f"-esmalt_file={smalt.file(neutron)}")

    refusal = run(*converge, exit_code=2)
    assert "Failed to import the required Python library (jmespath, kubernetes" in refusal
    assert "Traceback" not in refusal

    collection = tmp_path / "ansible/collections/ansible_collections/smalt/openstack"
    run(*PIP_INSTALL, "--requirement", collection / "meta/ee-requirements.txt")
    assert "changed=1" in run(*converge)
    api.wait_for_condition("Neutron", namespace, "neutron-basic", "Ready", "True")
    assert "changed=0" in run(*converge, "--check")

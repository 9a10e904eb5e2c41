"""Whole commands under a credential plugin, which starts once for each."""

import pytest

from tests.support.driving import example
from tests.support.logins import (
    BEHIND,
    PEM,
    PIPED,
    at_a_terminal,
    plugin,
    running_world,
    starts,
    through_a_pipe,
    written,
)
from tests.support.operating import BIN, RunningOperator

pytestmark = pytest.mark.exhaustive


@pytest.fixture(scope="module")
def world(sandbox, tmp_path_factory):
    with running_world(sandbox, tmp_path_factory.mktemp("logins")) as running:
        yield running


def test_applying_a_plane_asks_for_one_code(world, api, namespace, tmp_path):
    world.sandbox.seed_control_plane(namespace, "cloud")
    plane = example("controlplane-minimal.yaml", namespace)
    at_a_terminal(world, tmp_path, BIN / "smalt", "apply", "-f", written(tmp_path, plane))
    api.wait_for_condition("ControlPlane", namespace, plane["metadata"]["name"])


@pytest.mark.parametrize("playbook", ["converge", "neutron"])
def test_a_stock_playbook_asks_for_one_code(world, namespace, tmp_path, playbook):
    world.sandbox.seed_neutron(namespace)
    neutron = example("neutron.yaml", namespace)
    given = {"file": written(tmp_path, neutron), "namespace": namespace, "name": neutron["metadata"]["name"]}
    flags = [f"-esmalt_{name}={value}" for name, value in given.items()]
    at_a_terminal(world, tmp_path, BIN / "ansible-playbook", f"smalt.openstack.{playbook}", "--check", "-vvv", *flags)


@pytest.mark.parametrize("warm", ["true", "false"])
def test_an_operator_watches_through_socks_as_another_user(world, namespace, new_neutron, tmp_path, warm):
    sandbox, user = world.sandbox, {**plugin(PEM), "as": "bob", "as-groups": ["one", "system:masters"]}
    kubeconfig = world.kubeconfig(tmp_path, user, {**BEHIND, "proxy-url": "socks5://$socks"})
    with RunningOperator(sandbox, kubeconfig, f"--namespace={namespace}", f"--warm={warm}") as operator:
        new_neutron()
        assert operator.wait_for_pass(namespace, bool, "the first pass")["changes"]
    assert len(starts(tmp_path)) == 1


@pytest.mark.parametrize("line", PIPED.values(), ids=PIPED)
def test_a_kubeconfig_from_a_pipe_reaches_the_passes(world, namespace, tmp_path, line):
    world.sandbox.seed_neutron(namespace)
    file = written(tmp_path, example("neutron.yaml", namespace))
    assert "Deployment" in through_a_pipe(world, tmp_path, line, BIN / "smalt", "plan", "-f", file)

from pathlib import Path

import pytest

from smalt.runner.passes import PassRunner
from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import Sandbox
from smalt_sandbox.targets import deregister, register
from tests.support.driving import SMALT, Driven, example


@pytest.fixture(scope="session")
def runner():
    with PassRunner(list(PLAYBOOKS.values())) as running:
        assert running.warm
        yield running


@pytest.fixture(scope="session")
def smalt_kubeconfig(sandbox):
    return sandbox.users.kubeconfig(SMALT)


@pytest.fixture(scope="session")
def drive(sandbox, runner, smalt_kubeconfig):
    """Creates a resource from a manifest, and returns it ready to be driven."""

    def create(manifest):
        metadata = sandbox.api.create(manifest)["metadata"]
        return Driven(sandbox, runner, smalt_kubeconfig, manifest["kind"], metadata["namespace"], metadata["name"])

    return create


@pytest.fixture
def new_neutron(sandbox, namespace, drive):
    """Creates the example Neutron, with these spec fields merged in, in a namespace that has all it needs."""
    sandbox.seed_neutron(namespace)
    return lambda **spec: drive(example("neutron.yaml", namespace, {"spec": spec}))


@pytest.fixture(scope="session")
def second_sandbox(real_schemas):
    with Sandbox(real_schemas, smalt_crds=False) as running:
        yield running


@pytest.fixture
def target(sandbox, second_sandbox, namespace):
    """A second cluster, registered as `edge`, that has the test's namespace too."""
    sandbox.stand_ins.add_target_cluster("edge", second_sandbox.stand_ins)
    register(sandbox, "edge", Path(second_sandbox.users.kubeconfig(SMALT)))
    with second_sandbox.namespace(namespace):
        yield second_sandbox
    deregister(sandbox, "edge")

from functools import partial

import pytest

from tests.support.driving import Driven, example
from tests.support.workstation import READ_ONLY, Workstation


@pytest.fixture(scope="module")
def smalt(sandbox, runner, tmp_path_factory):
    return Workstation(sandbox, runner, tmp_path_factory.mktemp("workstation"))


@pytest.fixture(scope="session")
def reader(sandbox):
    return sandbox.users.kubeconfig("reader", READ_ONLY)


@pytest.fixture
def neutron(sandbox, namespace):
    """The example's manifest, in a namespace that has all it needs."""
    sandbox.seed_neutron(namespace)
    return example("neutron.yaml", namespace)


@pytest.fixture
def driven_as(sandbox, runner, smalt_kubeconfig):
    """Takes the kind, namespace and name of a resource that is stored by other means."""
    return partial(Driven, sandbox, runner, smalt_kubeconfig)

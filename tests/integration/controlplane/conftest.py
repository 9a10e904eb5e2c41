from functools import partial

import pytest

from tests.support.planes import create_plane


@pytest.fixture
def new_plane(sandbox, api, drive, namespace):
    """Creates an example plane, the minimal one unless `file` names another, with these spec fields merged in."""
    return partial(create_plane, sandbox, drive, namespace)


@pytest.fixture
def other_namespace(sandbox, namespace):
    """The name of a namespace that does not exist yet."""
    with sandbox.expected_namespace(f"{namespace}-other") as name:
        yield name


@pytest.fixture
def proxy(sandbox, smalt_kubeconfig):
    with sandbox.fault_proxy(smalt_kubeconfig) as running:
        yield running

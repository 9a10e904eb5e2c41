import secrets

import pytest

from smalt_sandbox import manifest
from smalt_sandbox.bao_server import BaoServer
from tests.support.bootstrapping import Bootstrapper


def _bootstrapper(sandbox, folder):
    with BaoServer(sandbox.processes, sandbox.authority, name=f"openbao-{secrets.token_hex(4)}") as bao:
        yield Bootstrapper(sandbox, bao, folder)


@pytest.fixture
def empty(sandbox, tmp_path):
    """On an empty server of the test's own."""
    yield from _bootstrapper(sandbox, tmp_path)


@pytest.fixture
def store_namespace(sandbox):
    """Of the shared store's account."""
    with sandbox.expected_namespace("external-secrets") as name:
        sandbox.api.apply(manifest("Namespace", "", name))
        yield name


@pytest.fixture(scope="module")
def shared(sandbox, tmp_path_factory):
    """On one server for the file's tests."""
    yield from _bootstrapper(sandbox, tmp_path_factory.mktemp("bootstrap"))

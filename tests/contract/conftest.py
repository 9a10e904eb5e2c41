"""These tests run on both sides: against the stand-ins, and with `--real` against the programs."""

import pytest


@pytest.fixture(scope="session")
def prepared_openbao(sandbox):
    """The mounts, roles and policies that serve every namespace."""
    with sandbox.namespace() as namespace:
        sandbox.seed_control_plane(namespace, "cloud")

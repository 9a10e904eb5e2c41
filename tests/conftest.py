import gc
import os
from contextlib import suppress
from pathlib import Path

import pytest

REAL_SCHEMAS = Path(__file__).parents[2] / "shared" / "crds"


def pytest_addoption(parser):
    parser.addoption("--real", action="store_true", help="run tests/contract and tests/real against the real programs")


def pytest_configure(config):
    """A worker's processes wake each other for every request. As batch jobs they interrupt nobody for that."""
    if hasattr(config, "workerinput") and hasattr(os, "SCHED_BATCH"):
        with suppress(PermissionError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def pytest_ignore_collect(collection_path, config):
    """The scenario needs the real programs, and the integration tests need the stand-ins."""
    if collection_path == Path(__file__).parent / ("integration" if config.getoption("real") else "real"):
        return True
    return None


@pytest.fixture(scope="session")
def real(request):
    return request.config.getoption("real")


@pytest.fixture(scope="session")
def real_schemas():
    """The neighbours' real CRDs, where a folder of them lies beside the checkout; else None."""
    return REAL_SCHEMAS if REAL_SCHEMAS.is_dir() else None


@pytest.fixture(scope="session")
def sandbox(real_schemas, real):
    # Imported here, so that unit tests do not pay for the Kubernetes client.
    if real:
        from smalt_sandbox.real.sandbox import RealSandbox as Sandbox
    else:
        from smalt_sandbox import Sandbox

    with Sandbox(real_schemas) as running:
        yield running


@pytest.fixture
def namespace(sandbox):
    with sandbox.namespace() as name:
        yield name


@pytest.fixture
def api(sandbox, caplog):
    """The administrator's client. The test fails if a stand-in broke or was refused meanwhile."""
    yield sandbox.api
    assert [record.getMessage() for record in caplog.get_records("call") if "stand_ins" in record.name] == []


# Files go to the workers in order, so the long ones come first and no worker is left alone with one at the end.
# The second cluster runs to the end, so it starts after the others.
TWO_CLUSTERS = "two-clusters"
FIRST_GROUPS = (
    *("chaos/test_soak.py", "chaos/test_crashes.py", "chaos/test_restores.py"),
    *("test_molecule.py", "test_stock_playbook.py", "test_whole_plane.py", "integration/workstation/", TWO_CLUSTERS),
)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """A file's tests stay together. One worker gets all that need a second cluster, which is dear even when idle."""
    sharing = {item.path for item in items if "second_sandbox" in item.fixturenames}
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            group = TWO_CLUSTERS if item.path in sharing else item.nodeid.partition("::")[0]
            item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=_turn)
    return (yield)


def _turn(item):
    (group,) = item.get_closest_marker("xdist_group").args
    return next((turn for turn, part in enumerate(FIRST_GROUPS) if part in group), len(FIRST_GROUPS))


def pytest_collection_finish():
    """Modules and test items live to the end, so no collection of garbage needs to look at them."""
    gc.freeze()

"""Neutrons and ControlPlanes come and go for --soak-minutes, and the operator stays the size that it was."""

import time
from types import SimpleNamespace

import pytest

from tests.support.operating import RunningOperator
from tests.support.soaking import ALLOWED_GROWTH, come_and_go, grown, idle_footprint, levels

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(0)]
SHARE_OF_A_CORE = 0.25


@pytest.fixture(scope="module")
def soak(request, sandbox, smalt_kubeconfig, tmp_path_factory):
    temporary, footprints = tmp_path_factory.mktemp("operator"), []
    settings = {"controllers": "neutron,controlplane", "environment": {"TMPDIR": str(temporary)}}
    # Short watches, so that each is renewed many times.
    with RunningOperator(sandbox, smalt_kubeconfig, "--watch-timeout=60s", **settings) as operator:
        began, cpu_before = time.monotonic(), operator.cpu_seconds()
        end = began + 60 * request.config.getoption("soak_minutes")
        while len(footprints) < 3 or time.monotonic() < end:
            come_and_go(sandbox, with_plane=len(footprints) % 2 == 0)
            footprints.append(idle_footprint(operator, temporary))
            cpu = operator.cpu_seconds() - cpu_before
            # This sets the pace, and waits for nothing.
            time.sleep(max(min(began + cpu / SHARE_OF_A_CORE, end) - time.monotonic(), 0))
        seconds, passes = time.monotonic() - began, operator.passes()
        healthy = operator.get("/healthz").status == 200
    return SimpleNamespace(footprints=footprints, seconds=seconds, cpu=cpu, passes=passes, healthy=healthy)


def test_the_operator_stays_healthy(soak, chaos):
    failed = sum(line["outcome"] == "failed" for line in soak.passes)
    chaos.note(
        f"soak: {soak.seconds / 60:.1f} minutes, {len(soak.footprints)} rounds, {len(soak.passes)} passes"
        f" of which {failed} failed, {soak.cpu / soak.seconds:.2f} of a core"
    )
    assert soak.healthy
    assert [line["message"] for line in soak.passes if "the pass crashed" in line["message"]] == []


@pytest.mark.parametrize("measure", ALLOWED_GROWTH)
def test_it_is_level(soak, chaos, measure):
    early, late = levels(soak.footprints)[measure]
    chaos.note(f"soak: {measure}: {early:g} early, {late:g} late")
    assert measure not in grown(soak.footprints), [each[measure] for each in soak.footprints]

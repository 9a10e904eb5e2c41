"""A crash after any write changes nothing about how a resource ends."""

from itertools import zip_longest

import pytest

from tests.support.disturbances import AtEach, AtWrite, Crash
from tests.support.lives import FullPlaneLife, NeutronLife, PlaneUpgradeLife, RotatingPlaneLife, SmallPlaneLife, live
from tests.support.trials import side_by_side
from tests.support.upgrades import ORDER

pytestmark = [pytest.mark.usefixtures("api"), pytest.mark.timeout(1800)]
COLLECTED = ("DELETE secrets/k-orc-clouds-yaml", "DELETE databases/cloud-")


def crash_once_in_each_stage(new_trial, undisturbed, chaos, life, only=()):
    """A stage ends in the same state whatever happened in it, so one run can serve a crash point of each."""
    expected = undisturbed(life)

    def run(points):
        crashes = {stage: Crash(AtWrite(point)) for stage, point in zip(life.stages, points, strict=True) if point}
        with new_trial() as trial:
            met = live(trial, life, crashes, like=expected).met
        return [(point, met[stage]) for stage, point in zip(life.stages, points, strict=True) if point]

    runs = zip_longest(
        *(chaos.sample(expected.writes(stage) if stage in (only or life.stages) else (), 1) for stage in life.stages)
    )
    results = [result for results in side_by_side(run, runs) for result in results]
    missed = [point for point, met in results if not met]
    # How often a write is repeated, such as that of the status, depends on how fast the neighbours are.
    assert [what for what, number in missed if number == 1] == []
    chaos.count("crash points", len(results) - len(missed))
    chaos.note(f"{life.__name__}, one crash a stage: {len(results) - len(missed)} of {len(results)} writes reached")


def test_one_crash_in_a_neutrons_install_upgrade_and_deletion(new_trial, undisturbed, chaos):
    crash_once_in_each_stage(new_trial, undisturbed, chaos, NeutronLife)


@pytest.mark.exhaustive
def test_one_crash_in_a_planes_install_remint_and_teardown(new_trial, undisturbed, chaos):
    crash_once_in_each_stage(new_trial, undisturbed, chaos, SmallPlaneLife)


@pytest.mark.exhaustive
def test_one_crash_in_a_scheduled_rotation(new_trial, undisturbed, chaos):
    crash_once_in_each_stage(new_trial, undisturbed, chaos, RotatingPlaneLife, only=("rotation", "end_of_grace"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("life", [NeutronLife, FullPlaneLife, RotatingPlaneLife])
def test_a_crash_after_every_write_of_one_run(new_trial, undisturbed, chaos, life):
    expected = undisturbed(life)
    with new_trial() as trial:
        lived = live(trial, life, {stage: Crash(AtEach()) for stage in life.stages}, like=expected)
    for stage in life.stages:
        # A patch, such as one of the status, may be needless by the time that a pass gets so far.
        needed = {what for what, _ in expected.writes(stage) if not what.startswith("PATCH")}
        # After a crash the garbage collector is quicker with what the deletion of an ExternalSecret or a service frees.
        needed = {what for what in needed if not what.startswith(COLLECTED)}
        assert needed, stage
        assert needed - {*lived.disturbances[stage].met} == set(), stage
    chaos.count("crash points", sum(lived.met.values()))
    chaos.note(f"{life.__name__}, a crash after every write: {lived.met}")


@pytest.mark.exhaustive
def test_a_crash_after_every_write_of_a_planes_upgrade(new_trial, undisturbed, chaos):
    expected = undisturbed(PlaneUpgradeLife)
    with new_trial() as trial:
        lived = live(trial, PlaneUpgradeLife, {"upgrade": Crash(AtEach())}, like=expected)
    # How often the status is written depends on how fast the services are.
    needed = {what for what, _ in expected.writes("upgrade") if not what.endswith("/status")}
    assert len(needed) >= len(ORDER)
    assert needed - {*lived.disturbances["upgrade"].met} == set()
    chaos.count("crash points", lived.met["upgrade"])
    chaos.note(f"A plane's upgrade, a crash after every write: {lived.met['upgrade']}")

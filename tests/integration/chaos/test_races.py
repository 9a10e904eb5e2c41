"""A pass that acts on a spec that has been edited since, or on a resource that has been replaced."""

import pytest

from tests.support.edits import NeutronEdits, PlaneEdits
from tests.support.neutrons import OPTIONAL_CHILDREN
from tests.support.races import Race
from tests.support.trials import side_by_side

pytestmark = [pytest.mark.usefixtures("api"), pytest.mark.exhaustive]


@pytest.fixture(scope="module")
def neutron_race(new_trial):
    first = {**OPTIONAL_CHILDREN, "extraConfig": {"quotas": {"quota_port": "5"}}}
    return Race(new_trial, NeutronEdits, first, {"deployment": {"replicas": 1}, "logging": {"debug": True}})


def run_races(chaos, race, points):
    reached = side_by_side(race, points)
    assert [point for point, met in zip(points, reached, strict=True) if not met and point[1] == 1] == []
    chaos.count("faults", sum(reached))
    chaos.note(f"{race.__name__}: {sum(reached)} of {len(points)} writes reached")


def one_of_each_sort(points):
    """The first write with each method to each kind, and to a subresource."""
    sorts = {}
    for what, number in points:
        sorts.setdefault((what.partition("/")[0], what.endswith("/status")), (what, number))
    return [*sorts.values()]


def test_a_neutron_is_edited_during_a_pass(neutron_race, chaos):
    run_races(chaos, neutron_race.edit_before, one_of_each_sort(neutron_race.points))


def test_a_neutron_is_deleted_and_recreated_during_a_pass(neutron_race, chaos):
    run_races(chaos, neutron_race.recreate_before, one_of_each_sort(neutron_race.points))


def test_a_plane_is_edited_or_recreated_during_a_pass(new_trial, chaos):
    race = Race(new_trial, PlaneEdits, {"regionDescription": "First"}, {"sizing": {"cache": {"replicas": 2}}})
    points = one_of_each_sort(race.points)
    run_races(chaos, race.edit_before, chaos.random.sample(points, 4))
    # Later, taking the finalizer away by force would strand K-ORC's objects.
    keystone = next(index for index, (what, _) in enumerate(points) if what.startswith("PATCH keystones/"))
    run_races(chaos, race.recreate_before, [points[0], *chaos.random.sample(points[1:keystone], 3)])

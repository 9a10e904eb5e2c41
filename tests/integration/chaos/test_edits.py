"""The end state follows from the last spec, and not from the specs before it."""

import pytest

from tests.support.edits import NeutronEdits, PlaneEdits, check_sequences, random_patches

pytestmark = [pytest.mark.usefixtures("api"), pytest.mark.timeout(1800)]


def routes(chaos, edits, number):
    """From each spec through all the others. Each bad edit comes once, and is then taken back."""
    every = [[start, *chaos.random.sample([*{*range(number)} - {start}], number - 1)] for start in range(number)]
    chosen = chaos.sample(every, 1)
    for index, reason in enumerate(chaos.sample(edits.bad, 1)):
        route = chosen[index % len(chosen)]
        route += [reason, route[-1]]
    return chosen


@pytest.mark.parametrize(
    ("edits", "specs"), [(NeutronEdits, 4), pytest.param(PlaneEdits, 3, marks=pytest.mark.exhaustive)]
)
def test_edits_end_as_a_fresh_install_of_the_last_good_spec(new_trial, chaos, edits, specs):
    number = specs if chaos.exhaustive else 2
    patches = random_patches(edits, chaos.random, number)
    compared = check_sequences(new_trial, edits, patches, routes(chaos, edits, number))
    chaos.count("sequences", compared)
    chaos.note(f"{edits.__name__}: {compared} sequences over {number} specs")

"""An API server that refuses a request once, or loses its reply, changes nothing about how a resource ends."""

import pytest

from tests.support.disturbances import AtEach, LostReply, Refusal
from tests.support.lives import NeutronLife, SmallPlaneLife, live
from tests.support.trials import side_by_side

pytestmark = [pytest.mark.usefixtures("api"), pytest.mark.exhaustive, pytest.mark.timeout(1800)]

FAULTS = {
    "lost reply to each write": lambda: LostReply(AtEach()),
    "409 for each write": lambda: Refusal(AtEach(), 409),
    "500 for each write": lambda: Refusal(AtEach(), 500),
    "500 for each read": lambda: Refusal(AtEach(lambda call: not call.is_write), 500),
    "410 for each list": lambda: Refusal(AtEach(lambda call: "limit=" in call.path), 410),
    "429 for each request": lambda: Refusal(AtEach(lambda _: True), 429, retry_after=0),
}


@pytest.mark.parametrize("life", [NeutronLife, SmallPlaneLife])
def test_each_request_meets_each_fault(new_trial, undisturbed, chaos, life):
    expected = undisturbed(life)

    def run(fault):
        with new_trial() as trial:
            return sum(live(trial, life, {stage: FAULTS[fault]() for stage in life.stages}, like=expected).met.values())

    met = dict(zip(FAULTS, side_by_side(run, FAULTS), strict=True))
    assert all(met.values()), met
    chaos.count("faults", sum(met.values()))
    chaos.note(f"{life.__name__}: {met}")

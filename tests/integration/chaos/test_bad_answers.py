"""An API server that refuses a request once, or loses its reply, changes nothing about how a resource ends."""

import pytest

from tests.support.disturbances import AtEach, AtEachRead, LostReply, Refusal
from tests.support.lives import FullPlaneLife, NeutronLife, SmallPlaneLife, live
from tests.support.trials import side_by_side

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(1800)]

FAULTS = {
    "lost reply to each write": lambda _: LostReply(AtEach()),
    "409 for each write": lambda _: Refusal(AtEach(), 409),
    "500 for each write": lambda _: Refusal(AtEach(), 500),
    "500 for each read": lambda api: Refusal(AtEachRead(api), 500),
    "410 for each list": lambda api: Refusal(AtEachRead(api, "limit="), 410),
    "429 for each request": lambda _: Refusal(AtEach(lambda _: True), 429, retry_after=0),
}
# Only a whole plane has a seal key, a metadata secret and the passwords of registrations.
SECRET_FAULTS = {
    "lost reply to each write of a Secret": lambda _: LostReply(AtEach(writes_a_secret)),
    "500 for each read of a Secret": lambda api: Refusal(AtEachRead(api, "/secrets"), 500),
}


def writes_a_secret(call):
    return call.is_write and "/secrets" in call.path


@pytest.mark.parametrize(
    ("life", "faults"),
    [(NeutronLife, FAULTS), (SmallPlaneLife, FAULTS), (FullPlaneLife, SECRET_FAULTS)],
    ids=["Neutron", "small plane", "full plane"],
)
def test_each_request_meets_each_fault(api, new_trial, undisturbed, chaos, life, faults):
    expected = undisturbed(life)

    def run(fault):
        with new_trial() as trial:
            lived = live(trial, life, {stage: faults[fault](api) for stage in life.stages}, like=expected)
        return sum(lived.met.values())

    met = dict(zip(faults, side_by_side(run, faults), strict=True))
    assert all(met.values()), met
    chaos.count("faults", sum(met.values()))
    chaos.note(f"{life.__name__}: {met}")

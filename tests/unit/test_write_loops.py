"""Which writes back off, for how long, and how each kind of loop is named."""

import json

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.course import Course, Step
from ansible_collections.smalt.openstack.plugins.module_utils.engine.state import PassState
from ansible_collections.smalt.openstack.plugins.module_utils.engine.write_loops import (
    Attempt,
    age_writes,
    write_loops,
)
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import Wait


def thing(kind="MariaDB", stamp="", **fields):
    metadata = {"namespace": "ns", "name": "db", "annotations": {"stamp": stamp}}
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields}


ONE, THREE = thing(spec={"replicas": 1}), thing(spec={"replicas": 3})


class Passes:
    """One write in each."""

    def __init__(self):
        self.memo, self.generation, self.now, self.causes = "{}", 1, 0, []

    def run(self, *write):
        """Tells whether the write was sent or overruled, or else for how long it is held."""
        cr = {"metadata": {"uid": "u", "generation": self.generation}}
        run = Course(PassState(cr=cr, memo=json.loads(self.memo), clock_offset=self.now), Step("Step"), False, False)
        try:
            return self._send(run, *write) if write else None
        except Wait as wait:
            return round(wait.requeue)
        finally:
            self.causes = [cause for _, cause in write_loops(run)]
            age_writes(run)
            self.memo = json.dumps(run.state.memo)

    def _send(self, run, live, wanted, stored=None):
        attempt = Attempt(run, "key", live, wanted)
        if attempt.is_overruled():
            return "overruled"
        attempt.require_due()
        attempt.note_sent(stored or wanted)
        return "sent"


@pytest.mark.parametrize(
    ("live", "wanted", "said"),
    [
        (ONE, THREE, "another controller or an admission webhook keeps changing spec.replicas,"),
        (None, THREE, "another writer keeps deleting it"),
        (ONE, None, "it keeps coming back"),
        (thing("Secret", data={"url": "b2xk"}), thing("Secret", data={"url": "bmV3"}), "keeps changing data.url,"),
    ],
)
def test_the_pauses_double_up_to_five_minutes_and_end_with_the_loop(live, wanted, said):
    passes, pauses = Passes(), []
    assert [passes.run(live, wanted) for _ in range(5)] == ["sent"] * 5 and not passes.causes
    for _ in range(10):
        pauses.append(passes.run(live, wanted))
        passes.now += pauses[-1] + 1
        assert passes.run(live, wanted) == "sent"
    assert pauses == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    (cause,) = passes.causes
    assert cause[:2] == ("Stalled", "WriteLoop") and said in cause.message and "bmV3" not in passes.memo
    passes.now += 16
    assert (passes.run(), passes.causes) == (None, [])
    passes.now += 600
    assert (passes.run(), passes.memo) == (None, "{}")


def test_another_value_or_an_edit_is_written_at_once():
    passes = Passes()
    assert {passes.run(*pair) for pair in [(ONE, THREE), (THREE, ONE)] * 10} == {"sent"}
    assert [passes.run(ONE, THREE) for _ in range(6)][-1] == 2
    passes.generation += 1
    assert (passes.run(ONE, THREE), passes.causes) == ("sent", [])


def test_a_write_that_admission_overrules_is_not_repeated():
    passes, stamped = Passes(), thing(stamp="now", spec={"replicas": 1})
    assert [passes.run(ONE, THREE, stamped) for _ in range(9)] == ["sent"] + ["overruled"] * 8
    assert (passes.run(thing(spec={"replicas": 2}), THREE, stamped), passes.causes) == ("sent", [])


def test_what_smalt_has_deleted_is_always_created_again():
    passes = Passes()
    rounds = [(passes.run(None, THREE), passes.run(THREE, None)) for _ in range(6)]
    assert rounds == [("sent", "sent")] * 5 + [("sent", 2)]

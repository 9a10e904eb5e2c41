"""What later steps may go by after one has halted with no word on its condition."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.course import Course, Step
from ansible_collections.smalt.openstack.plugins.module_utils.engine.state import WHOLE_PASS, PassState
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError, Wait


@pytest.fixture
def run():
    stored = [{"type": kind, "status": "True", "observedGeneration": 1} for kind in ("KORCReady", "KeystoneReady")]
    cr = {"kind": "ControlPlane", "metadata": {"generation": 1}, "status": {"conditions": stored}}
    return Course(PassState(cr=cr), Step("KORC", "KORCReady", grouped=True), check_mode=False, diff_mode=False)


@pytest.mark.parametrize("cause", [Wait("", "it backs off", 2), StepError("it broke")])
def test_its_stored_condition_stays_and_opens_no_gate(run, cause):
    assert run.gates == ["KORCReady", "KeystoneReady"]
    run.stop_for(cause)
    assert (run.holds("KORCReady"), run.gates) == (True, ["KeystoneReady"])


def test_an_outdated_read_ends_the_pass_even_in_a_group_and_asks_for_the_next(run):
    run.start_over()
    assert (run.state.stopped, run.state.requeue, run.state.unwatchable) == (WHOLE_PASS, 0, True)

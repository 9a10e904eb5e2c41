import pytest

from smalt.shim.edits import Edits
from smalt.shim.work_queue import Key

KEY = Key("Neutron", "openstack", "a")


@pytest.fixture
def edits():
    """A pass over a new resource is running."""
    edits = Edits()
    assert edits.calls_for_pass(KEY, "created")
    edits.pass_began(KEY)
    return edits


def test_a_passs_own_annotation_calls_for_none_during_it_or_after(edits):
    assert not edits.calls_for_pass(KEY, "annotated")
    assert not edits.pass_ended(KEY, "annotated", gone=False)
    edits.pass_began(KEY)
    assert not edits.pass_ended(KEY, "annotated twice", gone=False)
    assert not edits.calls_for_pass(KEY, "annotated twice")
    assert edits.calls_for_pass(KEY, "annotated")


@pytest.mark.parametrize("seen", [["edited"], ["annotated", "edited"], ["annotated", "created"]])
def test_an_edit_during_a_pass_calls_for_another_also_if_it_undoes_the_annotation(edits, seen):
    for fingerprint in seen:
        edits.calls_for_pass(KEY, fingerprint)
    assert edits.pass_ended(KEY, "annotated", gone=False)


def test_a_pass_that_left_no_record_has_handled_no_edit(edits):
    edits.calls_for_pass(KEY, "edited")
    assert edits.pass_ended(KEY, "", gone=False)


def test_one_that_has_gone_is_forgotten_unless_a_successor_came_meanwhile(edits):
    edits.forget(KEY)
    edits.calls_for_pass(KEY, "successor")
    assert edits.pass_ended(KEY, "", gone=True)
    edits.pass_began(KEY)
    assert not edits.pass_ended(KEY, "", gone=True)
    assert KEY not in edits

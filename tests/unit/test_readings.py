"""What a pass notes of its reads, and which later states of an object are news to it."""

import json

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine import holding
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from ansible_collections.smalt.openstack.plugins.module_utils.engine.parts import picked
from ansible_collections.smalt.openstack.plugins.module_utils.engine.readings import read_line, reads_in
from smalt.shim.wakeups import Wakeups
from smalt.shim.work_queue import Key

KEY = Key("Neutron", "ns", "neutron")
RESOURCE = "externalsecrets.external-secrets.io"
READY = {"type": "Ready", "status": "True"}
PARTS = [("spec",), ("status", "conditions", {"type": "Ready"}, "status")]


def state(version, **changes):
    base = {
        "apiVersion": "external-secrets.io/v1",
        "kind": "ExternalSecret",
        "metadata": {"name": "a", "namespace": "ns", "resourceVersion": str(version), "labels": {"app": "x"}},
        "spec": {"size": 1},
        "status": {"refreshTime": "10:00", "conditions": [READY]},
    }
    return merged(base, changes)


def line(found, parts=(), name="a", wrote=False):
    labels = found["metadata"].get("labels", {}) if wrote else {} if name else {"app": "x"}
    return read_line(("", RESOURCE, "ns", name), labels, [found], parts, wrote)


def wakes(lines, later, deleted=False):
    wakeups = Wakeups()
    wakeups.pass_began(KEY)
    wakeups.pass_ended(KEY, json.loads(json.dumps(reads_in("".join(lines)))))
    return KEY in wakeups.woken_by(wakeups.sighting_of("", RESOURCE, later, deleted))


@pytest.mark.parametrize(
    ("changes", "by_default", "by_parts"),
    [
        ({"status": {"refreshTime": "11:00"}}, False, False),
        ({"status": {"conditions": [READY | {"lastProbeTime": "11:00"}]}}, False, False),
        ({"status": {"conditions": [READY, {"type": "Other"}]}}, True, False),
        ({"metadata": {"annotations": {"note": "new"}}}, True, False),
        ({"status": {"conditions": [READY | {"status": "False"}]}}, True, True),
        ({"status": None}, True, True),
        ({"spec": {"size": 2}}, True, True),
        ({"metadata": {"labels": None}}, True, True),
        ({"metadata": {"uid": "successor"}}, True, True),
        ({"metadata": {"deletionTimestamp": "11:00"}}, True, True),
    ],
)
@pytest.mark.parametrize("name", ["a", ""], ids=["object", "list"])
def test_only_a_change_to_what_was_used_is_news(changes, by_default, by_parts, name):
    later = state(2, **changes)
    assert wakes([line(state(1), name=name)], later) == by_default
    assert wakes([line(state(1), PARTS, name)], later) == by_parts
    assert wakes([line(state(1), None, name)], later), "a hook may have used anything"
    assert wakes([line(state(1), PARTS, name)], later, deleted=True)


def test_a_pass_gets_no_more_than_the_parts_that_it_named():
    assert picked(state(1, metadata={"annotations": {"note": "new"}}), PARTS) == {
        "apiVersion": "external-secrets.io/v1",
        "kind": "ExternalSecret",
        "metadata": {"name": "a", "namespace": "ns", "labels": {"app": "x"}},
        "spec": {"size": 1},
        "status": {"conditions": [{"status": "True"}]},
    }


def test_a_return_to_the_first_state_is_news_to_a_pass_that_saw_another():
    assert wakes([line(state(1)), line(state(2, spec={"size": 2}))], state(3))


def test_a_passes_own_write_is_no_news_and_undoing_it_is():
    written = state(2, spec={"size": 2})
    lines = [line(state(1)), line(state(1), name=""), line(written, wrote=True)]
    assert not wakes(lines, written)
    assert not wakes(lines, state(3, spec={"size": 2}, status={"refreshTime": "11:00"}))
    assert wakes(lines, state(3))


@pytest.fixture
def asking(monkeypatch):
    """Gives the version with which a question is answered, where the server would answer with this one."""
    monkeypatch.setattr(holding, "_held", {})

    def ask(question, version, cluster="", **how):
        return int(
            holding.answer_to(cluster, question, lambda: state(version), **how)["metadata"].pop("resourceVersion")
        )

    return ask


def test_an_answer_is_held_only_on_request_and_until_it_is_forgotten(asking):
    assert [asking("a", 1), asking("a", 2)] == [1, 2]
    holding.hold_answers()
    assert [asking("a", 3), asking("a", 4), asking("a", 5, fresh=True), asking("a", 6)] == [3, 3, 5, 5]
    holding.forget_answers()
    assert asking("a", 7) == 7


def test_no_held_answer_is_older_than_a_change_that_the_pass_has_seen(asking):
    holding.hold_answers()
    assert [asking("workload", 9), asking("old", 8), asking("workload", 10)] == [9, 8, 9]
    assert [asking("service", 11), asking("workload", 10)] == [11, 10]

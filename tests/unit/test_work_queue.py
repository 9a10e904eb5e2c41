from concurrent.futures import ThreadPoolExecutor

import pytest

from smalt.shim.work_queue import Key, Urgency, WorkQueue

A, B, C = (Key("Neutron", "openstack", name) for name in "abc")


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_edits_go_before_wakeups_and_wakeups_before_resyncs():
    queue = WorkQueue(workers=3)
    queue.add(A, Urgency.RESYNC)
    queue.add(B, Urgency.WAKE)
    queue.add(C, Urgency.RESYNC)
    queue.add(C, Urgency.EDIT)
    assert [queue.take() for _ in range(3)] == [C, B, A]


def test_events_during_a_pass_become_one_more_pass_after_it():
    queue = WorkQueue(workers=2)
    queue.add(A, Urgency.EDIT)
    assert queue.take() == A
    for _ in range(3):
        queue.add(A, Urgency.EDIT)
    queue.add(B, Urgency.RESYNC)
    assert queue.take() == B
    queue.done(A, None)
    assert (queue.take(), len(queue)) == (A, 0)


def test_in_a_burst_wakeups_rest_for_up_to_two_seconds_and_edits_do_not():
    clock = Clock()
    queue = WorkQueue(1, clock)

    def next_after(urgency):
        queue.add(A, urgency)
        queue.add(B, Urgency.RESYNC)
        queue.done(taken := queue.take(), None)
        return taken

    for rest in (0.25, 0.5, 1, 2, 2):
        queue.note_burst(A, goes_on=True)
        clock.now += rest - 0.125
        assert next_after(Urgency.WAKE) == B
        clock.now += 0.125
        assert next_after(Urgency.WAKE) == A
    queue.note_burst(A, goes_on=True)
    assert next_after(Urgency.EDIT) == A
    queue.note_burst(A, goes_on=False)
    assert next_after(Urgency.WAKE) == A


def test_after_a_lull_a_burst_starts_with_the_shortest_rest():
    clock = Clock()
    queue = WorkQueue(1, clock)
    for _ in range(4):
        queue.note_burst(A, goes_on=True)
    clock.now += 5
    queue.note_burst(A, goes_on=True)
    clock.now += 0.25
    queue.add(A, Urgency.WAKE)
    queue.add(B, Urgency.RESYNC)
    assert queue.take() == A


def test_a_rest_ends_by_itself():
    queue = WorkQueue(1)
    queue.note_burst(A, goes_on=True)
    queue.add(A, Urgency.WAKE)
    assert queue.take() == A


def test_a_timer_makes_a_resource_due():
    clock = Clock()
    queue = WorkQueue(1, clock)
    queue.done(A, 15)
    queue.add(B, Urgency.RESYNC)
    assert (queue.take(), len(queue)) == (B, 0)
    queue.done(B, None)
    clock.now = 15
    assert queue.take() == A


def test_backoff_doubles_from_5_ms_to_30_s_and_a_success_resets_it():
    queue = WorkQueue(1, Clock())
    delays = [queue.failed(A) for _ in range(15)]
    assert (delays[:3], delays[-2:]) == ([0.005, 0.01, 0.02], [30, 30])
    queue.done(A, None)
    assert queue.failed(A) == 0.005


def test_all_retries_together_are_held_to_10_a_second_after_a_burst_of_100():
    queue = WorkQueue(1, Clock())
    delays = [queue.failed(Key("Neutron", "openstack", str(index))) for index in range(120)]
    assert {*delays[:100]} == {0.005}
    assert delays[-1] == pytest.approx(2)


def test_resources_on_a_silent_cluster_leave_a_worker_free():
    queue = WorkQueue(2, Clock())
    for key in (A, B):
        queue.failed(key, slow=True)
        queue.add(key, Urgency.EDIT)
    queue.add(C, Urgency.RESYNC)
    assert [queue.take(), queue.take()] == [A, C]


def test_resyncs_leave_a_worker_free_for_an_edit():
    queue = WorkQueue(2, Clock())
    queue.add(A, Urgency.RESYNC)
    queue.add(B, Urgency.RESYNC)
    assert queue.take() == A
    with ThreadPoolExecutor(1) as second_worker:
        taken = second_worker.submit(queue.take)
        with pytest.raises(TimeoutError):
            taken.result(0.1)
        queue.add(C, Urgency.EDIT)
        assert taken.result(10) == C
    queue.done(A, None)
    assert queue.take() == B

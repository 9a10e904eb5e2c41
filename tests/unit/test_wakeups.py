import pytest

from smalt.shim.wakeups import Sighting, Wakeups
from smalt.shim.work_queue import Key

KEY = Key("Neutron", "openstack", "neutron")
HIT = {"cluster": "", "resource": "secrets", "namespace": "ns", "name": "a", "labels": {}, "versions": {"ns/a": "99"}}
HIT |= {"parts": [], "digests": {}}
MISS = {**HIT, "versions": {}}
LIST = {**HIT, "name": "", "labels": {"app": "x"}}


def sighting(version, name="a", cluster="", deleted=False, **labels):
    return Sighting(cluster, "secrets", "ns", name, version, labels, deleted)


@pytest.mark.parametrize(
    ("read", "seen", "wakes"),
    [
        (HIT, sighting("100"), True),
        (HIT, sighting("99"), False),
        (HIT, sighting("98"), False),
        (HIT, sighting("100", deleted=True), True),
        (HIT, sighting("100", name="b"), False),
        (HIT, sighting("100", cluster="edge"), False),
        (MISS, sighting("5"), True),
        (MISS, sighting("5", deleted=True), False),
        (LIST, sighting("100", name="b", app="x"), True),
        (LIST, sighting("100", name="b", app="y"), False),
        (LIST, sighting("100", app="y"), True),
        ({**LIST, "namespace": ""}, sighting("100", name="b", app="x"), True),
    ],
)
def test_an_event_wakes_a_reader_alike_during_and_after_its_pass(read, seen, wakes):
    wakeups = Wakeups()
    wakeups.pass_began(KEY)
    assert wakeups.woken_by(seen) == set()
    assert wakeups.pass_ended(KEY, [read]) == wakes
    assert wakeups.woken_by(seen) == ({KEY} if wakes else set())


def test_a_predecessors_late_end_does_not_hide_its_successor():
    wakeups = Wakeups()
    wakeups.pass_began(KEY)
    for seen in (sighting("101"), sighting("100", deleted=True)):
        wakeups.woken_by(seen)
    assert wakeups.pass_ended(KEY, [MISS])


def test_only_the_last_pass_counts():
    wakeups = Wakeups()
    for reads in ([HIT], []):
        wakeups.pass_began(KEY)
        wakeups.pass_ended(KEY, reads)
    assert wakeups.woken_by(sighting("100")) == set()


@pytest.mark.parametrize(
    ("read", "wakes"),
    [
        (HIT, True),
        (LIST, True),
        (MISS, False),
        ({**HIT, "cluster": "edge"}, False),
        ({**HIT, "resource": "pods"}, False),
    ],
)
def test_a_listing_wakes_whoever_found_an_object_that_it_may_lack(read, wakes):
    wakeups = Wakeups()
    wakeups.pass_began(KEY)
    assert wakeups.woken_by_listing("", "secrets") == set()
    assert wakeups.pass_ended(KEY, [read]) == wakes
    assert wakeups.woken_by_listing("", "secrets") == ({KEY} if wakes else set())
    wakeups.pass_began(KEY)
    assert not wakeups.pass_ended(KEY, [read])

"""What the mirror answers, whatever the order in which it hears of things."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.mirroring import Question
from smalt.shim.mirror import Mirror

KIND = resource("Service")
ONE, ALL = Question("cloud", "api"), Question("cloud")


def service(version, name="api", **metadata):
    own = {"namespace": "cloud", "name": name, "uid": "first", "resourceVersion": str(version)}
    return {"kind": "Service", "metadata": own | metadata}


class Watched(Mirror):
    """It has listed `api` at version 5, and the cluster at 10."""

    def __init__(self, scope=""):
        self.now, self.is_open = 0, True
        super().__init__(lambda: self.now)
        self.saw_page(KIND, scope, {"metadata": {"resourceVersion": "10"}, "items": [service(5)]}, is_first=True)
        self.saw_watch(KIND, lambda: self.is_open)

    def event(self, seen, deleted=False, is_whole=True):
        self.saw_event(KIND, seen, deleted, is_whole)

    def told(self, question, *found):
        self.learn(KIND.path(), question, found)

    def versions(self, question=ONE):
        found = self.answer(KIND.path(), question)
        return found and [int(version) for _, version, _ in found]

    def has_body(self):
        return bool(self.answer(KIND.path(), ONE)[0][2])


@pytest.fixture
def mirror():
    return Watched()


def test_it_answers_only_after_a_whole_listing_and_while_the_watch_is_open(mirror):
    assert (mirror.versions(), mirror.versions(Question("cloud", "other"))) == ([5], [])
    assert mirror.answer(resource("Pod").path(), ONE) is None
    mirror.is_open = False
    assert mirror.versions() is None
    mirror.is_open = True
    mirror.saw_page(KIND, "", {"metadata": {"resourceVersion": "20"}, "items": None}, is_first=True)
    assert mirror.versions() is None


def test_a_watch_of_one_namespace_says_nothing_of_the_others():
    mirror = Watched("cloud")
    assert [mirror.versions(Question(namespace)) for namespace in ("cloud", "other", "")] == [[5], None, None]


def test_a_list_goes_by_labels_in_the_api_servers_order(mirror):
    for version, name in ((11, "z"), (12, "b")):
        mirror.event(service(version, name, labels={"of": "us"}))
    assert mirror.versions(Question("", "", (("of", "us"),))) == [12, 11]


def test_a_lagging_watch_never_takes_back_what_a_pass_has_seen(mirror):
    mirror.told(ONE, service(14))
    mirror.event(service(12))
    assert mirror.versions() == [14]


def test_what_has_gone_is_brought_back_by_no_late_answer_and_no_event_from_before_the_listing(mirror):
    mirror.event(service(12), deleted=True)
    mirror.told(ONE, service(11))
    mirror.event(service(7, "earlier"))
    assert mirror.versions(ALL) == []


def test_an_objects_end_after_its_successors_start_leaves_the_successor(mirror):
    mirror.event(service(13, uid="second"))
    mirror.event(service(12), deleted=True)
    assert mirror.versions() == [13]


@pytest.mark.parametrize("question", [ONE, ALL])
def test_what_a_pass_has_deleted_or_missed_is_in_doubt_until_the_watch_shows_its_end(mirror, question):
    mirror.told(question)
    mirror.event(service(11))
    assert (mirror.versions(), mirror.versions(ALL)) == (None, None)
    mirror.event(service(12, deletionTimestamp="2026-01-01T00:00:00Z"))
    assert mirror.versions() == [12]


def test_a_watch_that_does_not_show_what_a_pass_has_seen_is_not_believed_until_it_does(mirror):
    mirror.told(Question("cloud", "new"), service(14, "new"))
    assert mirror.versions() == [5]
    mirror.now += 3
    assert mirror.versions() is None
    mirror.event(service(14, "new"))
    assert mirror.versions() == [5]


def test_it_holds_a_body_only_where_a_pass_has_asked_and_only_a_whole_one(mirror):
    mirror.event(service(11))
    assert not mirror.has_body()
    mirror.event(service(12))
    assert mirror.has_body()
    mirror.event(service(13), is_whole=False)
    mirror.told(ONE, {"metadata": service(13)["metadata"]})
    assert not mirror.has_body()
    mirror.told(ONE, service(13))
    assert mirror.has_body()

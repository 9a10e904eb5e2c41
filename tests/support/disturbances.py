"""Choosing the requests of a run that something happens to, and making it happen through the fault proxy."""

import json
import re
from collections import Counter
from urllib.parse import urlsplit

from smalt.shim.controllers import PLAYBOOKS
from tests.support.end_states import masked
from tests.support.restores import restore

_NEW_IN_A_REPEAT = re.compile(rb'"(uid|resourceVersion)": "[^"]*"|"data": \{[^}]*\}|"\d{4}-[\d-]+T[\d:.]+Z"')


def describe(call):
    """`POST jobs/neutron-db-sync`, the same in every namespace."""
    target = re.sub(r"^/(api|apis/[^/]+)/[^/]+/(namespaces/[^/]+/)?", "", urlsplit(call.path).path)
    if call.method == "POST":
        target += "/" + json.loads(call.body)["metadata"].get("name", "")
    return masked(f"{call.method} {target}")


def stores_state(call):
    """Events come last in a pass and no pass reads them, so a crash among them is one after the status."""
    return call.is_write and "/events" not in call.path


class AtWrite:
    """Chooses one write: its description and its number among those alike. With none, it only lists them."""

    def __init__(self, point=None):
        self._point, self._counts = point, Counter()
        self.seen = []

    def __call__(self, call):
        if not stores_state(call):
            return False
        self._counts[what := describe(call)] += 1
        self.seen.append((what, self._counts[what]))
        return self.seen[-1] == self._point


class AtEach:
    """Chooses each request the first time that it is sent. A repeat gets through, or the run could never end."""

    def __init__(self, among=stores_state):
        self._among, self._seen = among, set()

    def __call__(self, call):
        request = (call.method, call.path, _NEW_IN_A_REPEAT.sub(_keys_only, call.body))
        if not self._among(call) or request in self._seen:
            return False
        self._seen.add(request)
        return True


class AtEachRead:
    """Chooses a read whenever it would find something new, so also the one that finds a gate open."""

    def __init__(self, api, among=""):
        self._api, self._among, self._seen = api, among, set()

    def __call__(self, call):
        if call.method != "GET" or self._among not in call.path:
            return False
        request = (call.path, self._versions(call.path))
        is_new = request not in self._seen
        self._seen.add(request)
        return is_new

    def _versions(self, path):
        answer = self._api.send("GET", path)
        found = answer.json() if answer.status == 200 and "/proxy" not in path else {}
        # Each failure changes the status of the resource that met it, and so would cause the next.
        return tuple(
            each["metadata"].get("generation" if each.get("kind") in PLAYBOOKS else "resourceVersion")
            for each in found.get("items", [found])
            if "metadata" in each
        )


def _keys_only(match):
    return b"".join(re.findall(rb'"[^"]*":', match[0]))


class Disturbance:
    """Nothing happens. `met` describes the requests that were chosen."""

    wakes_everything = False

    def __init__(self, chooses):
        self.chooses, self.met = chooses, []

    def install(self, proxy):
        return proxy.before("*", "", lambda: None, where=self._choose)

    def after_pass(self, driven):
        pass

    def _choose(self, call):
        if chosen := self.chooses(call):
            self.met.append(describe(call))
        return chosen


class Crash(Disturbance):
    """The chosen write lands, no later one of that pass does, and the pass's memo is lost."""

    _dead = False

    def install(self, proxy):
        return proxy.fail("*", "", where=self._is_too_late, message="the pass was cut")

    def after_pass(self, driven):
        if self._dead:
            driven.memo, self._dead = "", False

    def _is_too_late(self, call):
        if self._dead:
            return call.is_write
        self._dead = self._choose(call)
        return False


class Restore(Crash):
    """A backup is taken after the chosen write, and the namespace is restored from it."""

    wakes_everything = True

    def __init__(self, chooses, trial):
        super().__init__(chooses)
        self._trial = trial

    def after_pass(self, driven):
        if self._dead:
            restore((self._trial.sandbox, self._trial.namespace))
            self._trial.forget()
        super().after_pass(driven)


class LostReply(Disturbance):
    def install(self, proxy):
        return proxy.lose_reply("*", "", where=self._choose)


class Refusal(Disturbance):
    def __init__(self, chooses, code, retry_after=None):
        super().__init__(chooses)
        self._code, self._retry_after = code, retry_after

    def install(self, proxy):
        return proxy.fail("*", "", self._code, where=self._choose, retry_after=self._retry_after)


class Meanwhile(Disturbance):
    """`action` runs just before the chosen request, and `check` once that pass has ended."""

    def __init__(self, chooses, action, check):
        super().__init__(chooses)
        self._action, self._check, self._checked = action, check, 0

    def install(self, proxy):
        return proxy.before("*", "", self._action, where=self._choose)

    def after_pass(self, driven):
        if self._checked < len(self.met):
            self._checked = len(self.met)
            self._check(driven)

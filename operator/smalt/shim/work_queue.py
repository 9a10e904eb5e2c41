"""The queue of resources that need a pass: one pass each at a time, coalesced, edits ahead of resyncs."""

import itertools
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

_FIRST_BACKOFF = 0.005
_LONGEST_BACKOFF = 30.0
# Retries of all resources together are held to this rate, after a burst.
_RETRIES_PER_SECOND = 10
_RETRY_BURST = 100
_FIRST_REST = 0.25
_LONGEST_REST = 2.0


class Key(NamedTuple):
    kind: str
    namespace: str
    name: str


class Urgency(IntEnum):
    EDIT = 0
    WAKE = 1
    RESYNC = 2


@dataclass(frozen=True, order=True)
class _Ticket:
    urgency: Urgency
    number: int


class WorkQueue:
    """A resource is in it at most once, so it is bounded by the number of resources."""

    def __init__(self, workers: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._numbers = itertools.count()
        self._due: dict[Key, _Ticket] = {}
        self._timers: dict[Key, tuple[float, Urgency]] = {}
        self._running: dict[Key, Urgency] = {}
        self._failures: dict[Key, int] = {}
        self._retries_paid_until = float("-inf")
        # Resources whose last pass waited for a cluster in vain.
        self._slow: set[Key] = set()
        # For each resource in a burst: how long its last rest was, and when that ends.
        self._rests: dict[Key, tuple[float, float]] = {}
        self._all_but_one = max(workers - 1, 1)
        self._closed = False

    def __len__(self) -> int:
        return len(self._due)

    def add(self, key: Key, urgency: Urgency) -> None:
        with self._changed:
            waiting = self._due.get(key)
            if waiting is None or urgency < waiting.urgency:
                self._due[key] = _Ticket(urgency, next(self._numbers))
            self._changed.notify()

    def take(self) -> Key | None:
        """Blocks until a resource is due. None once the queue is closed."""
        with self._changed:
            while not self._closed:
                now = self._clock()
                for key in [key for key, (when, _) in self._timers.items() if when <= now]:
                    self.add(key, self._timers.pop(key)[1])
                if free := self._free(now):
                    key = min(free, key=self._due.__getitem__)
                    self._running[key] = self._due.pop(key).urgency
                    self._timers.pop(key, None)
                    return key
                ends = [when for when, _ in self._timers.values()] + [when for _, when in self._rests.values()]
                self._changed.wait(min((when - now for when in ends if when > now), default=None))
            return None

    def urgency_of(self, running: Key) -> Urgency:
        return self._running[running]

    def done(self, key: Key, again_in: float | None, urgency: Urgency = Urgency.RESYNC) -> None:
        """End the resource's pass, which succeeded. None forgets the resource."""
        with self._changed:
            self._failures.pop(key, None)
            self._slow.discard(key)
            self._release(key, again_in, urgency)

    def note_burst(self, key: Key, goes_on: bool) -> None:
        """While a burst goes on, wake-ups gather for longer and longer before a pass. An edit never waits."""
        with self._changed:
            now = self._clock()
            last, ended = self._rests.pop(key, (0, now))
            if goes_on:
                is_new = now - ended > _LONGEST_REST
                rest = _FIRST_REST if is_new else min(max(last * 2, _FIRST_REST), _LONGEST_REST)
                self._rests[key] = rest, now + rest

    def failed(self, key: Key, slow: bool = False) -> float:
        """End the resource's pass and retry it with backoff. Returns the delay."""
        with self._changed:
            (self._slow.add if slow else self._slow.discard)(key)
            failures = self._failures[key] = self._failures.get(key, -1) + 1
            now = self._clock()
            earliest = now - _RETRY_BURST / _RETRIES_PER_SECOND
            self._retries_paid_until = max(self._retries_paid_until, earliest) + 1 / _RETRIES_PER_SECOND
            backoff = min(_FIRST_BACKOFF * 2.0 ** min(failures, 20), _LONGEST_BACKOFF)
            delay = max(backoff, self._retries_paid_until - now)
            self._release(key, delay, Urgency.RESYNC)
            return delay

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _free(self, now: float) -> list[Key]:
        """Neither slow resources nor the others' resyncs get every worker, so that an edit need not wait for one."""
        busy = Counter(self._lane(key, urgency) for key, urgency in self._running.items())
        full = {lane for lane, count in busy.items() if lane and count >= self._all_but_one}
        return [
            key
            for key, ticket in self._due.items()
            if key not in self._running and self._lane(key, ticket.urgency) not in full
            if ticket.urgency == Urgency.EDIT or self._rests.get(key, (0, now))[1] <= now
        ]

    def _lane(self, key: Key, urgency: Urgency) -> str:
        return "slow" if key in self._slow else "resync" if urgency == Urgency.RESYNC else ""

    def _release(self, key: Key, delay: float | None, urgency: Urgency) -> None:
        self._running.pop(key, None)
        if delay is not None:
            self._timers[key] = (self._clock() + delay, urgency)
        self._changed.notify_all()

"""Backing off from a write that never sticks, because another writer undoes it or admission overrules it.

The memo counts how often in a row each write was sent. A new generation of the resource starts afresh.
"""

import json
from collections.abc import Iterator
from typing import Any, TypedDict

from ..api.resources import Manifest
from ..kube.digests import digest
from ..kube.errors import Wait
from ..kube.managed_fields import applied_fields, displaced_managers, owned_part
from ..kube.progress import RECONCILING, STALLED, WRITE_LOOP, Progress, title_of
from ..kube.redaction import content, is_secret
from .course import Course

_MEMO = "writes"
# A person who corrects an object by hand a few times is no loop.
_FREE_WRITES = 5
_WRITES_UNTIL_STALLED = 7
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 300
# A write that has stuck for the first has ended its loop, and after the second it is forgotten.
_QUIET_SECONDS, _REMEMBERED_SECONDS = 15, 300
_PATHS_SHOWN = 3
_CREATE, _DELETE, _APPLY = "create", "delete", "apply"


class _Write(TypedDict, total=False):
    # A digest of what was asked for, how often in a row it was sent, and when last.
    asked: str
    count: int
    at: float
    # A digest of the values that admission kept in its place.
    overruled: str
    # The rest is there from the last free write on. The step that sends it, and the message.
    step: str
    said: str
    # When a pass last had to send it after a pause, or to hold it back.
    wanted_at: float
    # 2 in the pass that holds it back, 1 in the next: a write may come after a pass's verdict.
    held: int


class Attempt:
    """One write to the object with this key. `live` is None for a creation, and `wanted` for a deletion."""

    def __init__(
        self, run: Course, key: str, live: Manifest | None, wanted: Manifest | None, is_apply: bool = False
    ) -> None:
        self._run, self._live, self._wanted = run, live, wanted
        self._object = digest(key)[:10]
        self._is_secret = is_secret(live or wanted or {})
        self._asked: dict[str, tuple[Any, Any]] = {}
        if live is None or wanted is None or is_apply:
            self._slot = _CREATE if live is None else _APPLY if wanted else _DELETE
            # A Secret may be created with new random values each time.
            self._digest = self._digest_of(None if self._is_secret else wanted and content(wanted))
        else:
            self._asked = dict(_differences(live, wanted))
            self._slot = digest(" ".join(sorted(self._asked)))[:6]
            self._digest = self._digest_of({path: new for path, (_, new) in self._asked.items()})

    def is_overruled(self) -> bool:
        """Whether the server has lately answered this very write with the values that the object has now."""
        return self._earlier().get("overruled") == self._kept()

    def require_due(self) -> None:
        """Raises Wait while the write is backing off. The step must not go on as if it had been sent."""
        earlier, now = self._earlier(), _now(self._run)
        if self._run.check_mode or earlier.get("count", 0) < _FREE_WRITES:
            return
        if (left := earlier["at"] + _pause_after(earlier) - now) <= 0:
            return
        self._announce(earlier)
        earlier["wanted_at"], earlier["held"] = now, 2
        self._run.note_unwatchable()
        raise Wait("", earlier["said"], round(left + 0.1, 1))

    def note_sent(self, stored: Manifest | None) -> None:
        if self._run.check_mode:
            return
        earlier, now = self._earlier(), _now(self._run)
        writes = self._run.state.memo.setdefault(_MEMO, {"of": _generation(self._run), "objects": {}})["objects"]
        own: dict[str, _Write] = writes.setdefault(self._object, {})
        if self._slot in own and not earlier:
            own.clear()
        write = own[self._slot] = _Write(asked=self._digest, count=earlier.get("count", 0) + 1, at=now)
        if self._asked and not self._had_effect(stored):
            write["overruled"], write["count"] = self._kept(), 0
        elif write["count"] >= _FREE_WRITES:
            write["step"], write["said"] = self._run.step.name, self._message(stored)
            if write["count"] > _FREE_WRITES:
                self._announce(earlier)
                write["wanted_at"] = now
        if self._slot == _DELETE and _CREATE in own:
            # What Smalt replaces must not stay away, so it is the deletion that backs off.
            own[_CREATE] = _Write(asked=own[_CREATE]["asked"], count=0, at=now)

    def _announce(self, earlier: _Write) -> None:
        if "wanted_at" not in earlier:
            self._run.emit("Warning", WRITE_LOOP, earlier["said"])

    def _earlier(self) -> _Write:
        write = _writes(self._run).get(self._object, {}).get(self._slot, _Write())
        return write if write.get("asked") == self._digest else _Write()

    def _had_effect(self, stored: Manifest | None) -> bool:
        changed = dict(_differences(self._live, stored))
        return any(one.startswith(other) or other.startswith(one) for one in changed for other in self._asked)

    def _kept(self) -> str:
        return self._digest_of({path: old for path, (old, _) in self._asked.items()})

    def _digest_of(self, value: object) -> str:
        """Of a Secret's values, too few bits to confirm a guess."""
        # A site's YAML may mix numbers and text as keys, which cannot be sorted.
        text = json.dumps([self._run.cr["metadata"].get("uid"), json.loads(json.dumps(value))], sort_keys=True)
        return digest(text)[: 2 if self._is_secret else 10]

    def _message(self, stored: Manifest | None) -> str:
        title, remedy = title_of(self._live or self._wanted or {}), "so Smalt waits longer before each try"
        if self._live is None:
            return f"{title}: another writer keeps deleting it, {remedy}"
        if stored is None:
            return f"{title}: it keeps coming back in a form that Smalt must delete, {remedy}"
        fields = applied_fields(stored)
        paths = sorted(self._asked or dict(_differences(owned_part(self._live, fields), owned_part(stored, fields))))
        more = " and more" if len(paths) > _PATHS_SHOWN else ""
        what = ", ".join(paths[:_PATHS_SHOWN]) + more or "it"
        managers = ", ".join(f'"{name}"' for name in displaced_managers(self._live, stored))
        who = f"the field manager {managers}" if managers else "another controller or an admission webhook"
        return f"{title}: {who} keeps changing {what}, {remedy}"


def write_loops(run: Course) -> Iterator[tuple[str, Progress]]:
    """Each loop that goes on, with the step that is in it."""
    for write in _looping(run):
        state = STALLED if write["count"] >= _WRITES_UNTIL_STALLED else RECONCILING
        yield write["step"], Progress(state, WRITE_LOOP, write["said"])


def age_writes(run: Course) -> None:
    """At the end of a pass. Only another pass can find that a loop has ended, and no event would start it."""
    for write in _looping(run):
        run.note_unwatchable()
        if write.get("held") != 2:
            run.requeue_within(_QUIET_SECONDS)
        write["held"] = max(write.get("held", 0) - 1, 0)
    now, kept = _now(run), {}
    for key, own in _writes(run).items():
        if recent := {slot: one for slot, one in own.items() if now - one["at"] < _remembered_for(one)}:
            kept[key] = recent
    run.state.memo.pop(_MEMO, None)
    if kept:
        run.state.memo[_MEMO] = {"of": _generation(run), "objects": kept}


def _looping(run: Course) -> list[_Write]:
    now = _now(run)
    named = (write for own in _writes(run).values() for write in own.values() if "wanted_at" in write)
    return [write for write in named if write.get("held") or now - write["wanted_at"] < _QUIET_SECONDS]


def _writes(run: Course) -> dict[str, dict[str, _Write]]:
    if run.state.memo.get(_MEMO, {}).get("of") != _generation(run):
        run.state.memo.pop(_MEMO, None)
    writes: dict[str, dict[str, _Write]] = run.state.memo.get(_MEMO, {}).get("objects", {})
    return writes


def _generation(run: Course) -> str:
    return f"{run.cr['metadata'].get('uid')}/{run.cr['metadata'].get('generation')}"


def _now(run: Course) -> float:
    return round(run.clock.now().timestamp(), 1)


def _pause_after(write: _Write) -> float:
    if write["count"] < _FREE_WRITES:
        return 0
    return float(min(_FIRST_PAUSE << min(write["count"] - _FREE_WRITES, 20), _LONGEST_PAUSE))


def _remembered_for(write: _Write) -> float:
    return _pause_after(write) + _REMEMBERED_SECONDS


def _differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, tuple[Any, Any]]]:
    """The path of each value that differs, with both values."""
    if old == new:
        return
    if all(isinstance(one, dict | None) for one in (old, new)) and (old or new):
        old, new = old or {}, new or {}
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), f"{path}.{key}".removeprefix("."))
    elif (names := _names(old)) and names == _names(new):
        for name, *pair in zip(names, old, new, strict=True):
            yield from _differences(pair[0], pair[1], f"{path}[{name}]")
    else:
        yield path, (old, new)


def _names(items: Any) -> list[object]:
    is_named = isinstance(items, list) and all(isinstance(item, dict) and "name" in item for item in items)
    return [item["name"] for item in items] if is_named else []

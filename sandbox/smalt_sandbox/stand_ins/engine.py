"""Watches, a queue and one worker, shared by all stand-ins."""

import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import urllib3

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import Api, ApiError, resource
from .rules import Rule

if TYPE_CHECKING:
    from .base import StandIn

# Kind, namespace and name. An empty name or namespace stands for all.
Key = tuple[str, str, str]

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 0.25


class Engine:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.rules: list[Rule] = []
        # Held while an object is handled; whoever changes a stand-in's state from outside takes it too.
        self.lock = threading.RLock()
        self.stand_ins: dict[str, StandIn] = {}
        self._changes = threading.Condition()
        self._due: dict[Key, float] = {}
        self._known: set[Key] = set()
        # An object as its watch has shown it, while nothing else asks for it to be handled. That spares a read.
        self._shown: dict[Key, Manifest] = {}
        self._handled_version: dict[Key, int] = {}
        self._readers: defaultdict[Key, set[Key]] = defaultdict(set)
        self._current: Key | None = None
        self._stopping = threading.Event()
        self._worker = threading.Thread(target=self._work, name="stand-ins", daemon=True)

    def start(self, stand_ins: Iterable["StandIn"], also_watch: Iterable[str]) -> None:
        self.stand_ins = {stand_in.kind: stand_in for stand_in in stand_ins}
        for kind in {*self.stand_ins, *also_watch}:
            threading.Thread(target=self._watch, args=[kind], name=f"watch {kind}", daemon=True).start()
        self._worker.start()

    def stop(self) -> None:
        """The watches end with the API server."""
        with self._changes:
            self._stopping.set()
            self._changes.notify_all()
        self._worker.join()

    def rule_for(self, obj: Manifest, identities: list[tuple[str, str]]) -> Rule | None:
        """The newest rule wins."""
        return next((rule for rule in self.rules[::-1] if rule.covers(obj, identities)), None)

    def depend_on(self, key: Key) -> None:
        """Handle the current object again when `changed` is called with this key."""
        with self._changes:
            if self._current:
                self._readers[key].add(self._current)

    def changed(self, key: Key) -> None:
        with self._changes:
            for reader in self._readers.pop(key, ()):
                self._schedule(reader)

    def again_in(self, seconds: float) -> None:
        if self._current:
            self._schedule(self._current, seconds)

    def revisit(self, namespace: str, kind: str = "") -> None:
        """Handle a namespace's objects now, so that the caller sees the outcome."""
        with self._changes:
            keys = [key for key in self._known if key[1] == namespace and kind in ("", key[0])]
        for key in sorted(keys):
            self.handle(key)

    def forget(self, namespace: str) -> None:
        with self.lock, self._changes:
            self.rules[:] = [rule for rule in self.rules if rule.namespace != namespace]
            self._shown = {key: obj for key, obj in self._shown.items() if key[1] != namespace}
            for key, readers in list(self._readers.items()):
                readers -= {reader for reader in readers if reader[1] == namespace}
                if not readers:
                    del self._readers[key]

    def _schedule(self, key: Key, delay: float = 0) -> None:
        with self._changes:
            self._shown.pop(key, None)
            due = time.monotonic() + delay
            self._due[key] = min(due, self._due.get(key, due))
            self._changes.notify()

    def _watch(self, kind: str) -> None:
        # Version 0 replays what exists, so a new watch makes up for whatever a broken one missed.
        query = {"watch": "true", "resourceVersion": "0"}
        while not self._stopping.is_set():
            with suppress(urllib3.exceptions.HTTPError, OSError, ValueError):
                response = self.api.send("GET", resource(kind).path(), query=query, timeout=None, stream=True)
                for line in response:
                    event = json.loads(line)
                    if event.get("type") in ("ADDED", "MODIFIED", "DELETED"):
                        self._observe(kind, event["object"], gone=event["type"] == "DELETED")
            self._stopping.wait(_RETRY_SECONDS)

    def _observe(self, kind: str, obj: Manifest, *, gone: bool) -> None:
        metadata = obj["metadata"]
        key = (kind, metadata.get("namespace", ""), metadata["name"])
        with self._changes:
            if gone:
                self._known.discard(key)
                self._shown.pop(key, None)
                self._handled_version.pop(key, None)
            elif kind in self.stand_ins and self.stand_ins[kind].cares_for(metadata):
                self._known.add(key)
                self._schedule(key)
                self._shown[key] = obj
            for changed in {key, (kind, key[1], ""), (kind, "", "")}:
                self.changed(changed)

    def _work(self) -> None:
        while key := self._next():
            self.handle(key, as_shown=True)

    def _next(self) -> Key | None:
        with self._changes:
            while not self._stopping.is_set():
                key = min(self._due, key=self._due.__getitem__, default=None)
                wait = self._due[key] - time.monotonic() if key else None
                if key and wait is not None and wait <= 0:
                    del self._due[key]
                    return key
                self._changes.wait(wait)
        return None

    def _latest(self, key: Key, as_shown: bool) -> Manifest | None:
        with self._changes:
            shown = self._shown.pop(key, None)
        is_current = shown and int(shown["metadata"]["resourceVersion"]) >= self._handled_version.get(key, 0)
        return shown if as_shown and is_current else self.api.get(*key)

    def handle(self, key: Key, as_shown: bool = False) -> None:
        with self.lock:
            self._current = key
            try:
                if obj := self._latest(key, as_shown):
                    try:
                        self.stand_ins[key[0]].handle(obj)
                    finally:
                        self._handled_version[key] = int(obj["metadata"]["resourceVersion"])
            except ApiError as error:
                # The object moved on, or its namespace is going: routine for a controller.
                if error.status not in (404, 409) and "being terminated" not in error.message:
                    _log.warning("The stand-in for %s was refused: %s", "/".join(key), error)
                self._schedule(key, _RETRY_SECONDS)
            except (urllib3.exceptions.NewConnectionError, urllib3.exceptions.ProtocolError):
                # The API server is down.
                self._schedule(key, _RETRY_SECONDS)
            except Exception:
                _log.exception("The stand-in for %s broke", "/".join(key))
                self._schedule(key, 5)
            finally:
                self._current = None

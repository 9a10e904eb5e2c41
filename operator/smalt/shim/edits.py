"""Whether a change to a resource itself calls for a pass. The annotations that its own pass wrote do not."""

import threading

from smalt.shim.work_queue import Key


class Edits:
    """Resources go by `fingerprint_of`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # As the watch last showed each, and as its last pass left it.
        self._seen: dict[Key, str] = {}
        self._handled: dict[Key, str] = {}
        # For each running pass, whether the watch has shown a change since it began.
        self._has_changed: dict[Key, bool] = {}

    def __contains__(self, key: Key) -> bool:
        return key in self._seen

    def known(self, kind: str) -> set[Key]:
        with self._lock:
            return {key for key in self._seen if key.kind == kind}

    def forget(self, key: Key) -> bool:
        """Tells whether it was known."""
        with self._lock:
            self._handled.pop(key, None)
            return self._seen.pop(key, None) is not None

    def calls_for_pass(self, key: Key, fingerprint: str) -> bool:
        """During a pass the answer is left to its end."""
        with self._lock:
            if self._seen.get(key) == fingerprint:
                return False
            self._seen[key] = fingerprint
            if key in self._has_changed:
                self._has_changed[key] = True
                return False
            return self._handled.pop(key, None) != fingerprint

    def pass_began(self, key: Key) -> None:
        with self._lock:
            self._has_changed[key] = False

    def pass_ended(self, key: Key, fingerprint: str, gone: bool) -> bool:
        """Tells whether the resource was edited meanwhile."""
        with self._lock:
            has_changed = self._has_changed.pop(key)
            self._handled.pop(key, None)
            # One that changed may be a successor.
            if gone and not has_changed:
                self._seen.pop(key, None)
            if key in self._seen and not gone:
                self._handled[key] = fingerprint
            return has_changed and key in self._seen and (gone or self._seen[key] != fingerprint)

"""The overlay of a plan, which outlasts one pass: an append-only list of what each object would be.

A later pass must derive the same digests as an earlier one, so the journal has planned Secrets with their values.
It therefore lives in memory that the planning process owns, and only its path enters a pass's state.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..api.resources import Manifest


class Entry(NamedTuple):
    key: str
    # None: deleted.
    planned: Manifest | None
    # False for what follows from a write, such as a status or a Secret that another controller delivers.
    is_write: bool = False
    before: Manifest | None = None


class Journal:
    def __init__(self, path: str) -> None:
        self.path = path
        self._offset = 0
        self._entries: list[Entry] = []
        self._planned: dict[str, Manifest | None] = {}

    @property
    def entries(self) -> list[Entry]:
        self._catch_up()
        return self._entries

    @property
    def planned(self) -> dict[str, Manifest | None]:
        self._catch_up()
        return self._planned

    def append(self, entry: Entry) -> None:
        if entry.key not in self.planned or self.planned[entry.key] != entry.planned:
            with Path(self.path).open("a") as stream:
                stream.write(json.dumps(entry) + "\n")

    def _catch_up(self) -> None:
        with Path(self.path).open("rb") as stream:
            stream.seek(self._offset)
            for line in stream:
                entry = Entry(*json.loads(line))
                self._entries.append(entry)
                self._planned[entry.key] = entry.planned
            self._offset = stream.tell()


# A pass reads each line once, however many tasks its process runs.
journal_at = cache(Journal)


@contextmanager
def new_journal() -> Iterator[Journal]:
    if hasattr(os, "memfd_create"):
        with os.fdopen(os.memfd_create("smalt-plan")) as memory:
            yield Journal(f"/proc/{os.getpid()}/fd/{memory.fileno()}")
    else:
        with tempfile.NamedTemporaryFile(prefix="smalt-plan-") as private:
            yield Journal(private.name)

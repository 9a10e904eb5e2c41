"""The overlay of a plan, which outlasts one pass: an append-only list of what each object would be.
Between them stand the API server's answers, so that no pass asks again.

A later pass must derive the same digests as an earlier one, so the journal has planned Secrets with their values.
It therefore lives in memory that the planning process owns, and only its path enters a pass's state.
"""

import json
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..api.resources import Manifest

_IN_MEMORY = "/proc/"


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
        self._answers: dict[bytes, bytes] = {}
        self._lock = threading.Lock()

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
            self._write(json.dumps(entry).encode())

    @property
    def keeps_answers(self) -> bool:
        """They hold stored Secrets, which must not reach a file."""
        return self.path.startswith(_IN_MEMORY)

    def answer_to(self, question: str) -> bytes:
        """JSON, or nothing."""
        self._catch_up()
        return self._answers.get(json.dumps(question).encode(), b"")

    def keep_answer(self, question: str, answer: bytes) -> None:
        if self.keeps_answers:
            self._write(json.dumps(question).encode() + b"\t" + answer.replace(b"\n", b" "))

    def _write(self, line: bytes) -> None:
        with self._lock, Path(self.path).open("ab") as stream:
            stream.write(line + b"\n")

    def _catch_up(self) -> None:
        with self._lock, Path(self.path).open("rb") as stream:
            stream.seek(self._offset)
            for line in stream:
                if line.startswith(b'"'):
                    question, _, answer = line.partition(b"\t")
                    self._answers[question] = answer
                    continue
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
            yield Journal(f"{_IN_MEMORY}{os.getpid()}/fd/{memory.fileno()}")
    else:
        with tempfile.NamedTemporaryFile(prefix="smalt-plan-") as private:
            yield Journal(private.name)

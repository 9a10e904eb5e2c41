"""The answers that a pass has had, so that it asks for an object once.

Only the warm runner has them, since there one process runs the whole pass. They die with it. Any write drops them, and
so does an object newer than all seen before: a step may count on a later read being no older than an earlier one.
"""

import marshal
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from ..api.resources import Manifest
from .readings import is_later

Answer = TypeVar("Answer", Manifest | None, list[Manifest])


@dataclass
class _Held:
    answers: dict[tuple[str, str], bytes] = field(default_factory=dict)
    # By cluster, the latest resourceVersion that an answer has had.
    newest: dict[str, str] = field(default_factory=dict)
    is_sole_writer: bool = True


# By process, so that a worker which Ansible forks has none.
_held: dict[int, _Held] = {}


def hold_answers() -> None:
    """From now on, and in this process. Whoever calls this must call `share_the_pass` if another process may write."""
    _held[os.getpid()] = _Held()


def share_the_pass() -> None:
    forget_answers()
    if held := _held.get(os.getpid()):
        held.is_sole_writer = False


def is_sole_writer() -> bool:
    """Whether this process has run all of the pass so far."""
    return os.getpid() in _held and _held[os.getpid()].is_sole_writer


def forget_answers() -> None:
    if held := _held.get(os.getpid()):
        held.answers.clear()


def answer_to(cluster: str, question: str, ask: Callable[[], Answer], fresh: bool = False) -> Answer:
    """The caller may change what it gets."""
    held = _held.get(os.getpid())
    if held is None:
        return ask()
    if not fresh and (kept := held.answers.get((cluster, question))):
        copy: Answer = marshal.loads(kept)
        return copy
    answer = ask()
    for found in answer if isinstance(answer, list) else filter(None, [answer]):
        version = found["metadata"]["resourceVersion"]
        if is_later(version, held.newest.get(cluster, "")):
            held.newest[cluster] = version
            held.answers.clear()
    held.answers[cluster, question] = marshal.dumps(answer, 2)
    return answer

"""The answers that a pass has had, so that it asks for an object once.

Only the warm runner has them, since there one process runs the whole pass. They die with it, and any write drops them.
"""

import marshal
import os
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")
# By process, so that a worker which Ansible forks has none.
_held: dict[int, dict[str, bytes]] = {}


def hold_answers() -> None:
    """From now on, and in this process. Whoever calls this must call `forget_answers` if anything else may write."""
    _held[os.getpid()] = {}


def forget_answers() -> None:
    _held.get(os.getpid(), {}).clear()


def answer_to(question: str, ask: Callable[[], Answer], fresh: bool = False) -> Answer:
    """The caller may change what it gets."""
    held = _held.get(os.getpid())
    if held is None:
        return ask()
    if fresh or question not in held:
        answer = ask()
        held[question] = marshal.dumps(answer, 2)  # type: ignore[arg-type]
        return answer
    copy: Answer = marshal.loads(held[question])
    return copy

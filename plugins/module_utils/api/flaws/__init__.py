"""Values that the schema takes although they cannot work, or hardly mean what they say.

A stored object may have one and run, so a pass never looks for them, and an update is refused only for a new one.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..admission import Review


class Flaw(NamedTuple):
    path: str
    message: str
    # What was judged, to tell a new flaw from a stored one. It is never shown.
    value: object = None
    # Otherwise it only ever warns.
    is_fatal: bool = True


def weigh_flaws(review: Review, found: Iterable[Flaw], stored: Iterable[Flaw]) -> None:
    """Runs after the other rules, whose refusal of a field then stands alone."""
    refused = {finding.path for finding in review.errors}
    kept = set(map(_identity, stored))
    for flaw in dict.fromkeys(found):
        if flaw.path in refused:
            continue
        if not flaw.is_fatal:
            review.warn(flaw.path, flaw.message)
        elif _identity(flaw) in kept:
            review.warn(flaw.path, f"{flaw.message} (admitted only while it is unchanged)")
        else:
            review.refuse(flaw.path, flaw.message)


def _identity(flaw: Flaw) -> Flaw:
    # An entry is the same after it has moved in its list.
    return flaw._replace(path=re.sub(r"\[[0-9]+\]", "[]", flaw.path))

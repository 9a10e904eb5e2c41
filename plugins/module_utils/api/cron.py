"""The schedules that a Kubernetes CronJob accepts.

Python's cron libraries speak other dialects: they take `7` for Sunday, `L` or seconds, and refuse `@every`.
"""

import re
from typing import NamedTuple

from . import duration

_DESCRIPTORS = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")
_EVERY = "@every "
# Go does not count the four ASCII separators as white space.
_WORD = r"[\S\x1c-\x1f]+"


class CronError(ValueError):
    pass


class _Field(NamedTuple):
    label: str
    low: int
    high: int
    names: str = ""


_FIELDS = (
    _Field("minute", 0, 59),
    _Field("hour", 0, 23),
    _Field("day of month", 1, 31),
    _Field("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    _Field("day of week", 0, 6, "sun mon tue wed thu fri sat"),
)


def check(schedule: str) -> None:
    """Raises CronError with the reason why a CronJob would refuse the schedule."""
    if "TZ" in schedule:
        raise CronError("a CronJob's schedule cannot name a time zone with TZ or CRON_TZ")
    if schedule.startswith("@"):
        _check_descriptor(schedule)
        return
    words = re.findall(_WORD, schedule)
    if len(words) != len(_FIELDS):
        raise CronError(f"expected exactly {len(_FIELDS)} fields, found {len(words)}")
    for field, word in zip(_FIELDS, words, strict=True):
        for term in filter(None, word.split(",")):
            _check_term(field, term)


def _check_descriptor(schedule: str) -> None:
    if schedule.startswith(_EVERY):
        try:
            duration.nanoseconds(schedule.removeprefix(_EVERY))
        except duration.DurationError as error:
            raise CronError(str(error)) from None
    elif schedule not in _DESCRIPTORS:
        raise CronError(f'unrecognized descriptor "{schedule}": use {", ".join(_DESCRIPTORS)} or @every <duration>')


def _check_term(field: _Field, term: str) -> None:
    span, *steps = term.split("/")
    if len(steps) > 1:
        raise CronError(f'too many slashes in the {field.label} "{term}"')
    if steps and not _number(steps[0]):
        raise CronError(f'the step in the {field.label} "{term}" must be a positive number')
    ends = span.split("-")
    if ends[0] in ("*", "?"):
        return
    if len(ends) > 2:
        raise CronError(f'too many hyphens in the {field.label} "{term}"')
    if _position(field, ends[0]) > _position(field, ends[-1]):
        raise CronError(f'the {field.label} range "{span}" runs backwards')


def _position(field: _Field, text: str) -> int:
    names = field.names.split()
    position = field.low + names.index(text.lower()) if text.lower() in names else _number(text)
    if position is None or not field.low <= position <= field.high:
        raise CronError(f'the {field.label} "{text}" is not between {field.low} and {field.high}')
    return position


def _number(text: str) -> int | None:
    match = re.fullmatch(r"\+?0*([0-9]{1,19})", text)
    return int(match[1]) if match and int(match[1]) < 2**63 else None

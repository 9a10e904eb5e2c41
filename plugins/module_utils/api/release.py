"""OpenStack releases: `2026.1`, `2026.2`, `2027.1`."""

import re
from typing import NamedTuple

# What a spec may name. An image tag may add a patch, as in `2026.1-p1`.
PATTERN = r"^\d{4}\.[12]$"
_FORM = r"([0-9]{4})\.([12])(-.+)?"
_FIRST_YEAR = 2010


class ReleaseError(ValueError):
    pass


class Release(NamedTuple):
    """Releases order by date. The patch is left out, since it never makes an upgrade."""

    year: int
    number: int

    def __str__(self) -> str:
        return f"{self.year}.{self.number}"

    def next(self) -> "Release":
        return Release(self.year, 2) if self.number == 1 else Release(self.year + 1, 1)


# The oldest release that Smalt supports.
FLOOR = Release(2026, 1)


def parse(text: str) -> Release:
    match = re.fullmatch(_FORM, text)
    if not match or int(match[1]) < _FIRST_YEAR:
        raise ReleaseError(f'"{text}" is not an OpenStack release: expected YYYY.1 or YYYY.2, from {_FIRST_YEAR} on')
    return Release(int(match[1]), int(match[2]))


def try_parse(text: str) -> Release | None:
    try:
        return parse(text)
    except ReleaseError:
        return None


def is_next(installed: Release, wanted: Release) -> bool:
    return installed.next() == wanted


def is_below_floor(text: str) -> bool:
    """False for text that does not look like a release."""
    match = re.fullmatch(_FORM, text)
    return match is not None and (int(match[1]), int(match[2])) < FLOOR

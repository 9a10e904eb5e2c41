"""Durations as Go writes them, such as `1h30m`."""

import re

_UNITS = {"ns": 1, "us": 10**3, "\u00b5s": 10**3, "\u03bcs": 10**3, "ms": 10**6, "s": 10**9}
_UNITS |= {"m": 60 * _UNITS["s"], "h": 3600 * _UNITS["s"]}
_TERM = r"(?=\.?[0-9])0*([0-9]{0,19})(?:\.([0-9]*))?(ns|[u\u00b5\u03bcm]s|s|m|h)"


class DurationError(ValueError):
    pass


def nanoseconds(text: str) -> int:
    negative = text.startswith("-")
    terms = text[1:] if text.startswith(("+", "-")) else text
    if terms != "0" and not re.fullmatch(f"(?:{_TERM})++", terms):
        raise DurationError(f'"{text}" is not a duration such as 90m or 1h30m')
    total = 0
    for whole, fraction, unit in re.findall(_TERM, terms):
        total += int(whole or 0) * _UNITS[unit] + int(float(f"0.{fraction}") * _UNITS[unit])
    if total >= 2**63 + negative:
        raise DurationError(f'the duration "{text}" is too long')
    return -total if negative else total

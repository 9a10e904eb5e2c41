"""Keystone's `rotationInterval`."""

from ..duration import DurationError, nanoseconds

_DAY = 24 * 3600 * 10**9


def rotation_schedule(interval: str) -> str:
    """The cron schedule: weekly for `168h`, daily for any other whole number of days. Raises DurationError."""
    days, rest = divmod(nanoseconds(interval), _DAY)
    if days < 1 or rest:
        raise DurationError(f'rotationInterval must be a positive multiple of 24h, such as 168h, not "{interval}"')
    return "0 0 * * 0" if days == 7 else "0 0 * * *"

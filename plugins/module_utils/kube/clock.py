"""The one source of wall-clock time in a pass, so that deadlines can be tested by moving it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta


@dataclass(frozen=True)
class Clock:
    offset: float = 0.0
    # Told whenever an age is measured, since what follows from that can change with no event.
    on_measuring: Callable[[], None] = lambda: None

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self.offset)

    def timestamp(self) -> str:
        return self.now().strftime("%Y-%m-%dT%H:%M:%SZ")

    def precise_timestamp(self) -> str:
        return self.now().strftime("%Y-%m-%dT%H:%M:%S.%fZ")

    def seconds_since(self, timestamp: str) -> float:
        self.on_measuring()
        return (self.now() - datetime.fromisoformat(timestamp)).total_seconds()

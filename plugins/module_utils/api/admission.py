"""What admission is asked and what it answers, alike for the webhooks, a pass and `smalt validate`."""

from dataclasses import dataclass, field
from typing import Protocol

from .resources import Manifest, Resource


class Lookup(Protocol):
    """The reads that some rules need. A failed read raises LookupFailed."""

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None: ...

    def list(self, resource: Resource, namespace: str = "") -> list[Manifest]: ...


class LookupFailed(Exception):
    pass


@dataclass(frozen=True)
class Finding:
    path: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


@dataclass
class Review:
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    # Rules that could not run because there was no Lookup.
    skipped: list[Finding] = field(default_factory=list)

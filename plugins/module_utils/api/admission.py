"""What admission is asked and what it answers, alike for the webhooks, a pass and `smalt validate`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from .resources import Manifest, Resource


class Lookup(Protocol):
    """The reads that some rules need. A failed read raises LookupFailed."""

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None: ...

    def list(self, resource: Resource, namespace: str = "") -> list[Manifest]: ...


class LookupFailed(Exception):
    pass


# The types of field error that Kubernetes knows.
ErrorType = Literal["Invalid", "Required", "Forbidden", "NotFound", "NotSupported", "Duplicate", "InternalError"]


@dataclass(frozen=True)
class Finding:
    path: str
    message: str
    type: ErrorType = "Invalid"

    def __str__(self) -> str:
        # Some warnings open with their field, and need no second mention of it.
        names_its_field = self.message.startswith(self.path.partition("[")[0] + " ")
        return f"{self.path}: {self.message}" if self.path and not names_its_field else self.message


def not_supported(path: str, value: object, supported: Iterable[str]) -> Finding:
    choices = ", ".join(f'"{choice}"' for choice in supported)
    return Finding(path, f'Unsupported value: "{value}": supported values: {choices}', "NotSupported")


@dataclass
class Review:
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    # Rules that could not run because there was no Lookup.
    skipped: list[Finding] = field(default_factory=list)

    def refuse(self, path: str, message: str, error_type: ErrorType = "Invalid") -> None:
        self.errors.append(Finding(path, message, error_type))

    def warn(self, path: str, message: str) -> None:
        self.warnings.append(Finding(path, message))

    def skip(self, path: str, message: str) -> None:
        self.skipped.append(Finding(path, message))


def only_finishes_deletion(manifest: Manifest, old: Manifest | None) -> bool:
    """Removing a finalizer must go through, even where the unchanged spec would fail today's rules."""
    if old is None or manifest.get("spec") != old.get("spec"):
        return False
    return any(version.get("metadata", {}).get("deletionTimestamp") for version in (manifest, old))

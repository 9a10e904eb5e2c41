"""A configuration option that an operator computes, and that `extraConfig` therefore competes with."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .options import folded

COMPUTED = "operator-computed"


class OwnedKey(NamedTuple):
    section: str
    key: str
    # The field that sets the option.
    owner: str
    # What an override does, where that is not obvious.
    impact: str = ""
    # Admission refuses an override. Otherwise it is honoured and reported.
    refused: bool = False

    def __str__(self) -> str:
        return f"[{self.section}] {self.key}"


def owned(section: str, keys: str, owner: str = COMPUTED, impact: str = "", *, refused: bool = False) -> list[OwnedKey]:
    """One entry for each word of `keys`."""
    return [OwnedKey(section, key, owner, impact, refused) for key in keys.split()]


def overridden(registry: Iterable[OwnedKey], extra_config: Mapping[str, Mapping[str, Any]] | None) -> list[OwnedKey]:
    """The owned keys that `extra_config` sets, by section and key."""
    sections = folded(extra_config or {})
    return sorted(entry for entry in registry if entry.key in sections.get(entry.section, {}))

"""Configuration that no ConfigMap could hold."""

from collections.abc import Iterator

from ..options import Ini, entries
from ..resources import Manifest
from . import Flaw

# What a ConfigMap holds, less the fewest bytes that Smalt itself puts into one.
_MOST_BYTES = 2**20 - 400


def size_flaws(path: str, ini: Ini) -> Iterator[Flaw]:
    size = sum(len(f"{key} = {value}\n".encode(errors="replace")) for _, key, value in entries(ini))
    if size > _MOST_BYTES:
        yield Flaw(path, f"the options come to {size:,} bytes, but a ConfigMap holds 1 MiB, with the defaults", size)


def settings_size_flaws(path: str, settings: Manifest) -> Iterator[Flaw]:
    """For other settings that end up in a ConfigMap, one on each line."""
    return size_flaws(path, {"": settings})

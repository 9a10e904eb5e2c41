"""SHA-256 digests in the encodings that CobaltCore uses for names and rollout annotations."""

import hashlib
from collections.abc import Mapping


def _as_bytes(value: str | bytes) -> bytes:
    return value.encode() if isinstance(value, str) else value


def digest(value: str | bytes) -> str:
    return hashlib.sha256(_as_bytes(value)).hexdigest()


def digest_entries(entries: Mapping[str, str | bytes]) -> str:
    """Length prefixes keep two maps apart that differ only in where one value ends and the next begins."""
    pairs = sorted((key.encode(), _as_bytes(value)) for key, value in entries.items())
    return digest(b"".join(b"%d:%s=%d:%s\n" % (len(key), key, len(value), value) for key, value in pairs))


def shortened(name: str, limit: int) -> str:
    """A name that fits stays as it is. A longer one ends in a digest of the whole, so that two stay apart."""
    return name if len(name) <= limit else f"{name[: limit - 9]}-{digest(name)[:8]}"

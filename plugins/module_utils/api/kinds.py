"""Every kind that Smalt serves, by name."""

from .kind import Kind

KINDS: dict[str, Kind] = {}

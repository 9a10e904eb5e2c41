"""The language in which kinds are described, and what is derived from a description."""

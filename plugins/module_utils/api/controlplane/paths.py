"""Reads and writes nested blocks by dotted path."""

from typing import Any

from ..resources import Manifest


def value_at(tree: object, path: str) -> Any:
    """None where the path leads nowhere. Defaulting runs before any check, so a step may have any type."""
    for key in path.split("."):
        if not isinstance(tree, dict):
            return None
        tree = tree.get(key)
    return tree


def block_at(tree: object, path: str) -> Manifest:
    """Empty where the path leads to no block."""
    value = value_at(tree, path)
    return value if isinstance(value, dict) else {}


def put(tree: Manifest, path: str, value: object) -> None:
    """Creates the blocks that lead to the path."""
    *parents, last = path.split(".")
    for key in parents:
        tree = tree.setdefault(key, {})
    tree[last] = value

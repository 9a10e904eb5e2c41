"""Builds values from events, within limits, and keeps the line on which each field was written."""

import base64
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .errors import ManifestError
from .events import MAX_DEPTH, NO_BREAK_INDENT, TOO_DEEP, Event
from .scalars import Scalar, resolve

# What the aliases of one file may add, counting each value and each hundred characters of text as one.
MAX_ALIASED_VALUES = 200_000

_CORE_TAG = "tag:yaml.org,2002:"


class Node(NamedTuple):
    line: int
    content: "Scalar | list[Node] | dict[str, Node]"
    size: int = 1
    height: int = 0

    def plain(self) -> Any:
        """Dicts, lists and scalars. What an alias repeats is a copy."""
        if isinstance(self.content, dict):
            return {key: node.plain() for key, node in self.content.items()}
        return [node.plain() for node in self.content] if isinstance(self.content, list) else self.content

    def line_of(self, path: str) -> int:
        """The line of the field at a path such as `spec.tolerations[0].key`, or else of its nearest parent."""
        return self._nearest(f".{path}")

    def _nearest(self, rest: str) -> int:
        if not isinstance(self.content, dict | list):
            return self.line
        # A key may hold dots and brackets, so the longest key that fits is the one meant.
        steps = {
            len(step): node
            for key, node in self._candidates(rest)
            for step in (f".{key}", f"[{key}]")
            if rest == step or rest.startswith((f"{step}.", f"{step}["))
        }
        return steps[max(steps)]._nearest(rest[max(steps) :]) if steps else self.line

    def _candidates(self, rest: str) -> "Iterable[tuple[str | int, Node]]":
        """The children that the path may go on with. A large parent is not searched, or many findings would be slow."""
        if isinstance(self.content, list):
            index = re.match(r"\[([0-9]{1,9})\]", rest)
            return [(int(index[1]), self.content[int(index[1])])] if index and int(index[1]) < len(self.content) else []
        fields = self.content if isinstance(self.content, dict) else {}
        if len(fields) < len(rest):
            return fields.items()
        keys = (rest[1 : end.start()] for end in re.finditer(r"[.\[\]]|\Z", rest))
        return [(key, fields[key]) for key in keys if key in fields]


def build(events: Iterator[Event]) -> list[Node]:
    """One node for each document."""
    builder = _Builder(events)
    return [builder.document(event) for event in events]


class _Builder:
    def __init__(self, events: Iterator[Event]) -> None:
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._aliased = 0

    def document(self, first: Event) -> Node:
        self._anchors.clear()
        return self._node(first, 0)

    def _node(self, event: Event, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise ManifestError(TOO_DEEP, event.line)
        if event.type == "alias":
            return self._alias(event, depth)
        if event.type == "map":
            fields = self._fields(depth + 1)
            node = _parent(event.line, fields, list(fields.values()))
        elif event.type == "list":
            items = [self._node(item, depth + 1) for item in self._until_end()]
            node = _parent(event.line, items, items)
        else:
            node = Node(event.line, _scalar(event), 1 + len(event.text) // 100)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _until_end(self) -> Iterator[Event]:
        while (event := next(self._events)).type != "end":
            yield event

    def _alias(self, event: Event, depth: int) -> Node:
        node = self._anchors.get(event.text)
        if node is None:
            raise ManifestError(
                "this alias names no anchor that ends before it in the same document; quote text that starts with *",
                event.line,
            )
        self._aliased += node.size
        if self._aliased > MAX_ALIASED_VALUES:
            raise ManifestError(f"aliases expand to more than the limit of {MAX_ALIASED_VALUES:,} values", event.line)
        if depth + node.height > MAX_DEPTH:
            raise ManifestError(TOO_DEEP, event.line)
        return node

    def _fields(self, depth: int) -> dict[str, Node]:
        fields: dict[str, Node] = {}
        written: dict[str, int] = {}
        for event in self._until_end():
            key = _key(self._node(event, depth))
            if event.type == "plain" and key.startswith("\xa0"):
                raise ManifestError(NO_BREAK_INDENT, event.line)
            value = self._node(next(self._events), depth)
            if key == "<<" and event.type == "plain":
                # As in kubectl, a merge also replaces the keys written above it.
                fields |= _merged(value, event.line)
            elif key in written:
                hint = "; is a --- missing between two objects?" if depth == 1 and key in ("apiVersion", "kind") else ""
                raise ManifestError(
                    f'duplicate key "{key}": it is already set on line {written[key]}{hint}', event.line
                )
            else:
                written[key] = event.line
                fields[key] = value._replace(line=event.line)
        return fields


def _parent(line: int, content: list[Node] | dict[str, Node], children: list[Node]) -> Node:
    height = max((child.height + 1 for child in children), default=0)
    return Node(line, content, 1 + sum(child.size for child in children), height)


def _merged(value: Node, line: int) -> dict[str, Node]:
    merged: dict[str, Node] = {}
    for source in reversed(value.content) if isinstance(value.content, list) else [value]:
        if not isinstance(source.content, dict):
            raise ManifestError("<< merges a mapping or a list of mappings", line)
        merged |= source.content
    return merged


def _key(node: Node) -> str:
    if node.content is None or isinstance(node.content, dict | list):
        raise ManifestError("a key must be text; quote a value that starts with {{, or render the template", node.line)
    return str(node.content).lower() if isinstance(node.content, bool) else str(node.content)


def _scalar(event: Event) -> Scalar:
    tag = (event.tag or "").removeprefix(_CORE_TAG)
    if tag == "binary":
        try:
            return base64.b64decode(event.text).decode(errors="replace")
        except ValueError:
            raise ManifestError("a !!binary value is not base64", event.line) from None
    if tag not in ("int", "float", "bool", "null") and (tag or event.type == "quoted"):
        return event.text
    value = resolve(event.text)
    if value == math.inf:
        raise ManifestError("Kubernetes has no infinite numbers and no NaN; quote the value", event.line)
    return value

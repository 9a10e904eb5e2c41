"""The standard library's JSON parser, made to tell the line of each value."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

# The scanner in C calls no hook for an object or an array. These parts have no type stubs.
_DECODER: Any = import_module("json.decoder")
_SCANNER: Any = import_module("json.scanner")


class Located(NamedTuple):
    # An object is a tuple of pairs, which keeps a repeated key. An unquoted scalar is its text.
    value: Any
    line: int
    is_quoted: bool
    # For a value in an object.
    key_line: int


class TooDeep(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def json_values(text: str, max_depth: int) -> Iterator[Located]:
    """Each value of a stream. Raises JSONDecodeError and TooDeep."""
    breaks = [found.start() for found in re.finditer("\n", text)]
    depth = 0

    def scan(_: str, start: int) -> tuple[Located, int]:
        nonlocal depth
        line = bisect_left(breaks, start) + 1
        if depth > max_depth:
            raise TooDeep(line)
        depth += 1
        value, end = scan_plainly(text, start)
        depth -= 1
        value = value if text[start] in '"[{' else text[start:end]
        return Located(value, line, text[start] == '"', line), end

    def scan_field(_: str, start: int) -> tuple[Located, int]:
        located, end = scan(text, start)
        return located._replace(key_line=bisect_left(breaks, text.rfind('"', 0, start)) + 1), end

    decoder: Any = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)
    decoder.parse_object = lambda place, strict, _, *hooks: _DECODER.JSONObject(place, strict, scan_field, *hooks)
    decoder.parse_array = lambda place, _: _DECODER.JSONArray(place, scan)
    scan_plainly, decoder.scan_once = _SCANNER.py_make_scanner(decoder), scan
    position = 0
    while (position := _DECODER.WHITESPACE.match(text, position).end()) < len(text):
        value, position = decoder.raw_decode(text, position)
        yield value

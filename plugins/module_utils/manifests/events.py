"""Parses YAML or JSON into one stream of events, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import yaml

from .errors import ManifestError
from .located_json import Located, TooDeep, json_values

MAX_DEPTH = 100
TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
NO_BREAK_INDENT = "this line is indented with no-break spaces; use plain spaces"

YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_COMMON_SLIPS = {
    r"[ -]*\t": "this line is indented with a tab, which YAML does not allow; use spaces",
    r" *\xa0": NO_BREAK_INDENT,
    r"[^:#]*:\xa0": "the colon is followed by a no-break space; use a plain space",
    r"```": "this is a Markdown code fence; remove it",
    r" *//": "neither YAML nor JSON has // comments",
}

EventType = Literal["map", "list", "end", "quoted", "plain", "alias"]


class Event(NamedTuple):
    type: EventType
    line: int
    text: str = ""
    anchor: str | None = None
    tag: str | None = None


def parse(text: str) -> Iterator[Event]:
    """Documents follow each other with nothing between them."""
    if not text.lstrip().startswith("{"):
        yield from _yaml_events(text)
        return
    try:
        values = list(json_values(text, MAX_DEPTH))
    except TooDeep as error:
        raise ManifestError(TOO_DEEP, error.line) from None
    except json.JSONDecodeError as error:
        # YAML's flow style also starts with a brace.
        try:
            yield from _yaml_events(text)
        except ManifestError:
            cause = error.msg.removesuffix(" at")
            raise ManifestError(f"invalid JSON at column {error.colno}: {cause}", error.lineno) from None
        return
    for value in values:
        yield from _json_events(value)


def _json_events(located: Located) -> Iterator[Event]:
    value, line = located.value, located.line
    if isinstance(value, tuple):
        yield Event("map", line)
        for key, item in value:
            yield _quoted(key, item.key_line)
            yield from _json_events(item)
        yield Event("end", line)
    elif isinstance(value, list):
        yield Event("list", line)
        for item in value:
            yield from _json_events(item)
        yield Event("end", line)
    else:
        yield _quoted(value, line) if located.is_quoted else Event("plain", line, value)


def _quoted(text: str, line: int) -> Event:
    # Half a surrogate pair cannot be printed or sent.
    return Event("quoted", line, re.sub(r"[\ud800-\udfff]", "\ufffd", text))


def _yaml_events(text: str) -> Iterator[Event]:
    try:
        for event in yaml.parse(text, YAML_LOADER):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.ScalarEvent):
                yield Event("quoted" if event.style else "plain", line, event.value, event.anchor, event.tag)
            elif isinstance(event, yaml.CollectionStartEvent):
                yield Event("map" if isinstance(event, yaml.MappingStartEvent) else "list", line, anchor=event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                yield Event("end", line)
            elif isinstance(event, yaml.AliasEvent):
                yield Event("alias", line, event.anchor or "")
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except yaml.reader.ReaderError as error:
        line = text.partition(chr(error.character))[0].count("\n") + 1
        raise ManifestError(f"YAML does not allow the control character U+{error.character:04X}", line) from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> ManifestError:
    lines = text.split("\n")
    index = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    # The parser often stumbles only a line or two after the slip.
    for suspect in range(index, max(index - 3, -1), -1):
        for pattern, cause in _COMMON_SLIPS.items():
            if re.match(pattern, lines[suspect]):
                return ManifestError(cause, suspect + 1)
    # The scanner reads ahead, and so can meet its own limit first.
    if "nesting depth" in (error.problem or ""):
        return ManifestError(TOO_DEEP, index + 1)
    message = f"invalid YAML: {error.problem}"
    if error.context and error.context_mark:
        message += f" {error.context} that starts on line {error.context_mark.line + 1}"
    return ManifestError(message, index + 1)

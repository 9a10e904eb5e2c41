"""Parses YAML or JSON into one stream of events, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import yaml

from .errors import ManifestError

MAX_DEPTH = 100
TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
NO_BREAK_INDENT = "this line is indented with no-break spaces; use plain spaces"

YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:]+')
_JSON_SPACE = re.compile(r"[ \t\n]*")
_COMMON_SLIPS = {
    r"[ -]*\t": "this line is indented with a tab, which YAML does not allow; use spaces",
    r" *\xa0": NO_BREAK_INDENT,
    r"[^:#]*:\xa0": "the colon is followed by a no-break space; use a plain space",
    r"```": "this is a Markdown code fence; remove it",
    r" *//": "neither YAML nor JSON has // comments",
}

EventType = Literal["map", "list", "end", "quoted", "plain", "alias"]
_JSON_STRUCTURE: dict[str, EventType] = {"{": "map", "[": "list", "}": "end", "]": "end"}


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
    json_error = _json_error(text)
    if json_error is None:
        yield from _json_events(text)
        return
    # YAML's flow style also starts with a brace.
    try:
        yield from _yaml_events(text)
    except ManifestError:
        raise json_error from None


def _json_error(text: str) -> ManifestError | None:
    decoder, position = json.JSONDecoder(parse_int=str), 0
    try:
        while (space := _JSON_SPACE.match(text, position)) and space.end() < len(text):
            position = decoder.raw_decode(text, space.end())[1]
    except json.JSONDecodeError as error:
        return ManifestError(f"invalid JSON at column {error.colno}: {error.msg.removesuffix(' at')}", error.lineno)
    except RecursionError:
        pass  # The limit on nesting refuses this, with the line.
    return None


def _json_events(text: str) -> Iterator[Event]:
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in _JSON_STRUCTURE:
            yield Event(_JSON_STRUCTURE[token], line)
        elif token.startswith('"'):
            # Half a surrogate pair cannot be printed or sent.
            yield Event("quoted", line, re.sub(r"[\ud800-\udfff]", "\ufffd", json.loads(token)))
        else:
            yield Event("plain", line, token)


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

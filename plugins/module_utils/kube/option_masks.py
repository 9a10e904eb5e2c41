"""Secret options, wherever an object has them: in a spec's `extraConfig`, or in the text of a config file."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ..api.options import is_secret_option
from .hiding import HIDDEN

_SPEC_FIELDS = ("extraConfig", "globalExtraConfig")
_FILES = (".conf", ".ini")
_ASSIGNMENT = re.compile(r"([^\s#;=:\[][^=:]*)([=:] *)(.*)")
# Smalt writes this where the environment has the real URL.
_PLACEHOLDER = "://placeholder"

# Takes the place of a secret value and the value, and gives what is to stand there.
_Replace = Callable[[tuple[object, ...], str], str]


def secret_options(value: Any) -> dict[tuple[object, ...], str]:
    """By their place in the value."""
    found: dict[tuple[object, ...], str] = {}
    _replaced(value, (), found.setdefault)
    return found


def masked(value: Any, earlier: Any = None) -> Any:
    """A copy, which says of each secret option only whether `earlier` has another value for it."""
    old = secret_options(earlier)
    return _replaced(value, (), lambda place, text: HIDDEN if old.get(place, text) == text else "(hidden, changed)")


def _replaced(value: Any, place: tuple[object, ...], replace: _Replace) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, (*place, key), replace) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, (*place, index), replace) for index, item in enumerate(value)]
    if not isinstance(value, str) or not place:
        return value
    if any(step in _SPEC_FIELDS for step in place[:-1]):
        # An item of one of Horizon's lists goes by the list's name.
        section, key = ["", *(step for step in place if isinstance(step, str))][-2:]
        return replace(place, value) if is_secret_option(section, key, value) else value
    return "\n".join(_lines(value, place, replace)) if str(place[-1]).endswith(_FILES) else value


def _lines(text: str, place: tuple[object, ...], replace: _Replace) -> Iterator[str]:
    section = ""
    for line in text.split("\n"):
        option = _ASSIGNMENT.fullmatch(line)
        if line.startswith("["):
            section = line.strip()[1:-1]
        if option and is_secret_option(section, option[1].strip(), option[3]) and not line.endswith(_PLACEHOLDER):
            yield option[1] + option[2] + replace((*place, section, option[1].strip()), option[3])
        else:
            yield line

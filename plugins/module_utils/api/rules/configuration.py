"""What goes into a service's INI files: `logging` and `extraConfig`."""

import re
from collections.abc import Iterable

from ..admission import Review
from ..options import Ini, entries, folded, section_name
from ..owned_key import OwnedKey, overridden
from ..resources import Manifest
from .text import check_one_line, has_line_break

# oslo.config would read such a key as another key, a comment, a section or the rest of the line before.
_MISREAD_KEY = r"^[\s\[#;]|[=:]|\s\Z"


def check_logging(review: Review, path: str, logging: Manifest, file: str) -> None:
    for name in logging.get("perLoggerLevels", {}):
        check_one_line(review, f"{path}.perLoggerLevels", name, file, "logger name")


def check_ini(review: Review, path: str, ini: Ini) -> None:
    """Each entry must come out as exactly one line that sets exactly that option."""
    for section, options in ini.items():
        if not section:
            review.refuse(path, "extraConfig section name must not be empty")
        elif has_line_break(section):
            review.refuse(path, "extraConfig section name must not contain a newline or carriage return")
        for key, value in options.items():
            if not key:
                review.refuse(f"{path}[{section}]", "extraConfig key must not be empty")
            elif has_line_break(key) or (isinstance(value, str) and has_line_break(value)):
                review.refuse(
                    f"{path}[{section}][{key}]",
                    "extraConfig key and value must not contain a newline or carriage return: "
                    "the rendered INI writes them verbatim, so a newline injects arbitrary config lines",
                )
            elif re.search(_MISREAD_KEY, key):
                review.refuse(
                    f"{path}[{section}][{key}]",
                    "extraConfig key must not contain '=' or ':', start with '[', '#' or ';', "
                    "or start or end with a space: the rendered line would mean something else",
                )


def check_owned_keys(review: Review, path: str, ini: Ini, old: Ini, registry: Iterable[OwnedKey]) -> None:
    """A refused key that `old` has with the same value only warns, or no update could ever remove it."""
    owned = {(entry.section, entry.key): entry for entry in overridden(registry, ini)}
    for section, key, value in entries(ini):
        entry = owned.get((section_name(section), key))
        if entry is None:
            continue
        here = f"{path}[{section}][{key}]"
        impact = f" ({entry.impact})" if entry.impact else ""
        if not entry.refused:
            review.warn(here, f"{path} {entry}: overrides a value that is managed via {entry.owner}{impact}")
        elif old.get(section, {}).get(key) == value:
            review.warn(
                here,
                f"{path} {entry}: is managed via {entry.owner}{impact}; "
                "the unchanged value is admitted, but a new one would be refused. Remove it.",
            )
        else:
            review.refuse(
                here,
                f"{entry.key} is managed via {entry.owner} and must not be set in extraConfig{impact}",
                "Forbidden",
            )


def check_supplied(review: Review, path: str, block: Manifest) -> None:
    """`block` has the fields `extraConfig` and `extraConfigFrom`."""
    written = folded(block.get("extraConfig", {}))
    for section, key, _ in entries(block.get("extraConfigFrom", {})):
        if key in written.get(section_name(section), {}):
            here = f"{path}.extraConfigFrom[{section}][{key}]"
            review.refuse(here, "extraConfig sets this option too; remove one of them", "Duplicate")

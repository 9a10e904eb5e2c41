"""Sections of options as the text that oslo.config reads."""

from collections.abc import Mapping

from ..api.options import values_of_option
from ..kube.errors import StepError

Sections = Mapping[str, Mapping[str, object]]


def overlay_sections(defaults: Sections, overrides: Sections) -> dict[str, dict[str, object]]:
    """Merge key by key, in the order that files are written in."""
    return {
        section: dict(sorted({**defaults.get(section, {}), **overrides.get(section, {})}.items()))
        for section in sorted({*defaults, *overrides})
    }


def render(sections: Sections) -> str:
    """In the order given. An option whose value is None is left out; an empty section keeps its header."""
    blocks = []
    for section, options in sections.items():
        texts = {key: _text(value) for key, value in options.items() if value is not None}
        lines = [f"[{section}]"]
        lines += (f"{key} = {one}" for key, text in texts.items() for one in values_of_option(section, key, text))
        if any("\n" in line or "\r" in line for line in lines):
            raise StepError(f"an option in section {section!r} contains a line break, which would add config lines")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)

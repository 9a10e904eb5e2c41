"""Label selectors in kubectl's notation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

_KEY = r"(?P<key>[\w./-]+)"
_FORMS = tuple(
    re.compile(form, re.ASCII)
    for form in (
        rf"(?P<operator>!?)\s*{_KEY}(?P<values>)",
        rf"{_KEY}\s*(?P<operator>==?|!=)\s*(?P<values>[\w.-]*)",
        rf"{_KEY}\s+(?P<operator>in|notin)\s*\((?P<values>[\w.,\s-]*)\)",
    )
)
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")


@dataclass(frozen=True, order=True)
class Requirement:
    key: str
    negated: bool
    # Empty means any value.
    values: tuple[str, ...]

    def is_met_by(self, labels: Mapping[str, str]) -> bool:
        present = self.key in labels and (not self.values or labels[self.key] in self.values)
        return present != self.negated


@cache
def parse_selector(text: str) -> tuple[Requirement, ...]:
    """Selectors that say the same in another order or spelling give the same result. Raises ValueError."""
    requirements = set()
    for part in _COMMA_OUTSIDE_BRACKETS.split(text) if text.strip() else ():
        found = next(filter(None, (form.fullmatch(part.strip()) for form in _FORMS)), None)
        if found is None:
            raise ValueError(f"{part.strip()!r} is not a label requirement such as a=b, a!=b, a in (b,c), a or !a")
        values = () if found["operator"] in ("", "!") else tuple(sorted({*map(str.strip, found["values"].split(","))}))
        requirements.add(Requirement(found["key"], found["operator"] in ("!", "!=", "notin"), values))
    return tuple(sorted(requirements))


def selects(selector: str, labels: Mapping[str, str] | None) -> bool:
    return all(requirement.is_met_by(labels or {}) for requirement in parse_selector(selector))

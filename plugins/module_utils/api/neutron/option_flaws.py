"""Values that oslo.config or Neutron would refuse. A value may be a secret, so none is quoted."""

import re
from collections.abc import Iterable, Iterator

from ..flaws import Flaw
from ..options import Ini, entries, folded, is_secret_option, section_name, unquoted
from ..owned_key import OwnedKey
from ..resources import Manifest
from .catalog import Catalog, Option, catalog_for
from .option_forms import form_expectation, stops_the_start
from .option_types import expectation
from .rules import identity_fields

_NAME = r"[_a-z][._a-z0-9]*"
# The escape, or a reference.
_DOLLAR = re.compile(rf"\$(?:\$|({_NAME})|\{{({_NAME})\}})", re.IGNORECASE | re.ASCII)
_ESCAPE = "write $$ for a dollar sign"
_IN_THE_CLEAR = "whoever may read this resource can read this secret; name a Secret in extraConfigFrom instead"

# A section and an option.
_Place = tuple[str, str]


def option_flaws(path: str, ini: Ini, release_name: str, program: str, registry: Iterable[OwnedKey]) -> Iterator[Flaw]:
    catalog = (catalog_for(release_name, ini) if ini else None) or {}
    forbidden = {(entry.section, entry.key) for entry in registry if entry.refused}
    links = _links(catalog, ini)
    for name, key, text in entries(ini):
        here, section = f"{path}[{name}][{key}]", section_name(name)
        if (section, key) in forbidden:
            continue
        if (option := catalog.get(section, {}).get(key)) is not None:
            # An option that nothing reads stops nothing, and one that is left empty is likely of an unused feature.
            value, is_read = unquoted(text), option.get("only", program) == program
            if problem := _problem(catalog, section, key, option, value) or _loop_problem(links, (section, key)):
                yield Flaw(here, problem, text, is_read and bool(value))
            elif "$" not in text and (wanted := form_expectation(section, key, value)):
                yield Flaw(here, f"{key} takes {wanted}", text, is_read and stops_the_start(section, key, ini))
        if is_secret_option(section, key, text):
            yield Flaw(here, _IN_THE_CLEAR, is_fatal=False)


def rendered_field_flaws(spec: Manifest, release_name: str) -> Iterator[Flaw]:
    """The fields that become an option's value as they are."""
    endpoints = ((f"spec.{field}", spec.get(field, "")) for field in ("keystoneEndpoint", "keystonePublicEndpoint"))
    for path, text in (*identity_fields(spec), *endpoints):
        catalog = catalog_for(release_name, {}) if "$" in text else None
        if catalog and (problem := _reference_problem(catalog, "keystone_authtoken", "", text)):
            yield Flaw(path, problem, text)


def _problem(catalog: Catalog, section: str, key: str, option: Option, text: str) -> str:
    if _references(text):
        return _reference_problem(catalog, section, key, text)
    wanted = expectation(option, text.replace(r"\$", "$$").replace("$$", "$"))
    return wanted and f"{key} takes {wanted}"


def _references(text: str) -> list[str]:
    return [bare or braced for bare, braced in _DOLLAR.findall(text.replace(r"\$", "$$")) if bare or braced]


def _reference_problem(catalog: Catalog, section: str, key: str, text: str) -> str:
    for reference in _references(text):
        target = _target(catalog, section, reference)
        if target is None or target == (section, key):
            shown = "what follows a $" if is_secret_option(section, key, text) else f"${reference[:80]}"
            what = "this very option" if target else "an option, and there is no such option"
            return f"oslo.config reads {shown} as the name of {what}; {_ESCAPE}"
    return ""


def _links(catalog: Catalog, ini: Ini) -> dict[_Place, set[_Place]]:
    """The options that each one refers to."""
    return {
        (section, key): {target for one in _references(text) if (target := _target(catalog, section, one))}
        for section, key, text in entries(folded(ini))
        if key in catalog.get(section, ())
    }


def _loop_problem(links: dict[_Place, set[_Place]], start: _Place) -> str:
    reached: set[_Place] = set()
    newest = {start}
    while newest := {target for place in newest for target in links.get(place, ())} - reached:
        reached |= newest
    return f"the option that it refers to leads back to this one; {_ESCAPE}" if start in reached else ""


def _target(catalog: Catalog, section: str, reference: str) -> _Place | None:
    """`$name` is in the same section or else in DEFAULT, and `$group.name` in that group."""
    group, dot, name = reference.partition(".")
    places = [(group.lower(), name)] if dot else [(section, reference), ("DEFAULT", reference)]
    return next(((where, what) for where, what in places if what in catalog.get(where, ())), None)

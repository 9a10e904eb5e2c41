"""Text that every layer on the way would like to evaluate, and the places in a kind's spec where it can go."""

import copy
import json
import re

import yaml
from oslo_config import iniparser

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.offline import review_offline

# In capitals, so that an object name that is derived from the text does not count as the text.
HEAD = "HOSTILE"
ONE_LINE = HEAD + r"""{{ 7*7 }}{% if a %}{# b #} ' " \ #c [d] {e} &f *g !h $(id) `id` $HOME; %s | """ + "\u2601 end"
LINES = ONE_LINE + "\n[injected]\ninjected = {{ 7*7 }}\n---\ninjected: true\rend"
# Steps of a path into a list, into a map's value, and onto a map's key.
ITEM, VALUE, KEY = "[]", "{}", "{key}"
_PREFIXES = ("", "/", "https://a.example/")
_PLAIN = ("a", "https://a.example", "/a", "10.0.0.0/8", "2026.1", "1Gi")
# Admission refuses these blocks as a whole, for anything but a few fixed values.
_CLOSED = re.compile(r"\.(claims|matchFields|topologySpreadConstraints(\.labelSelector)?)$")
_HOLDS_JSON = "smalt/immutable-fields"
_SHELLS = ("sh", "bash", "/bin/sh", "/bin/bash")


def text_fields(schema, path=()):
    """The path and the type of each string that no list of choices restricts."""
    if schema.type in ("string", "int-or-string", "any") and not schema.enum:
        yield path, schema
    for name, field in schema.fields.items():
        yield from text_fields(field, (*path, name))
    if schema.element and schema.type == "array":
        yield from text_fields(schema.element, (*path, ITEM))
    elif schema.element:
        yield (*path, KEY), None
        yield from text_fields(schema.element, (*path, VALUE))


def fitted(text, schema):
    """Behind the opening that the field's pattern asks for, if there is one."""
    pattern = schema.pattern if schema else ""
    return next((prefix + text for prefix in _PREFIXES if re.search(pattern, prefix + text)), text)


def with_text(manifest, path, text):
    """A copy with the text in that place. Blocks that are missing on the way get what they require."""
    spec = _put(KINDS[manifest["kind"]].definition.spec, copy.deepcopy(manifest["spec"]), path, text)
    return {**manifest, "spec": spec}


def _put(schema, value, path, text):
    if not path:
        return text
    step, *rest = path
    value = _least(schema) if value is None else value
    if step == ITEM:
        return [_put(schema.element, value[0] if value else None, rest, text), *value[1:]]
    if step == KEY:
        # A logger's level is also fine as a label's value or an option's.
        entry = _least(schema.element)
        return {**value, text: {"a": "a"} if entry == {} else "DEBUG" if entry == "a" else entry}
    name = next(iter(value), "a") if step == VALUE else step
    return {**value, name: _put(schema.child(name), value.get(name), rest, text)}


def _least(schema):
    if schema.type == "object" and schema.element:
        return {"a": _least(schema.element)} if schema.min_size else {}
    if schema.type == "object":
        return {name: _least(field) for name, field in schema.fields.items() if field.is_required}
    if schema.type == "array":
        return [_least(schema.element)] if schema.min_size else []
    if schema.type in ("integer", "boolean"):
        return (schema.minimum or 1) if schema.type == "integer" else False
    return schema.enum[0] if schema.enum else next((text for text in _PLAIN if re.search(schema.pattern, text)), "a")


def admitted(bases, path, schema, text):
    """The first base that admission takes with the text in this field. Failing that, it must refuse the text itself."""
    wanted, excuses = ".".join(("spec", *(step for step in path if step not in (ITEM, VALUE, KEY)))), []
    refused = False
    for base in bases:
        hostile = with_text(base, path, fitted(text, schema))
        if not (errors := _refusals(hostile)):
            return hostile
        anyway = _refusals(with_text(base, path, _least(schema) if schema else "a"))
        for error in errors:
            named = re.sub(r"\[\d+\]", "", error.path).partition("[")[0]
            about_the_block = wanted.startswith(named) and (error not in anyway or bool(_CLOSED.search(named)))
            refused |= named.startswith(wanted) or about_the_block
        excuses += errors
    assert refused, f"no base can have it: {[str(error)[:150] for error in excuses]}"
    return None


def _refusals(manifest):
    return review_offline(KINDS[manifest["kind"]], manifest).errors


def strings(value):
    if isinstance(value, dict):
        value = [*value, *(json.loads(item) if key == _HOLDS_JSON else item for key, item in value.items())]
    if isinstance(value, list):
        for item in value:
            yield from strings(item)
    elif isinstance(value, str):
        yield value


def planned_objects(record):
    return [yaml.safe_load(diff["after"]) for diff in record.diffs if not diff["after_header"].startswith("status of")]


class OsloReader(iniparser.BaseParser):
    """`found` lists each section, and each option with the lines of its value."""

    def __init__(self, text):
        self.found = []
        self.parse(re.split(r"\r\n?|\n", text))

    def new_section(self, section):
        self.found.append(section)

    def assignment(self, key, value):
        self.found.append((key, value))


def require_intact(text, objects, messages=()):
    """Wherever the text shows, it is whole, adds no config line and is in no shell's command. Tells how often."""
    shown = [one for one in strings(objects) if HEAD in one]
    assert [one for one in shown if one.count(HEAD) != one.count(text)] == [], "the text was changed"
    for obj in filter(None, objects):
        for file in (obj.get("data") or {}).values() if obj.get("kind") == "ConfigMap" else ():
            found = OsloReader(file).found
            assert not [one for one in found if one == "injected" or one[0] == "injected"], (
                "the text added config lines"
            )
        for words in _commands(obj):
            assert not (words[0] in _SHELLS and HEAD in " ".join(words)), "the text is in a shell's command"
    # A message may quote the text, and is folded into one line.
    quoted = (text, json.dumps(text, ensure_ascii=False)[1:-1], repr(text)[1:-1])
    said = [" ".join(one.split()) for one in strings(list(messages)) if HEAD in one]
    whole = [" ".join(form.split()) for form in quoted]
    assert [one for one in said if not any(form in one for form in whole)] == [], "a message changed the text"
    return len(shown) + len(said)


def _commands(value):
    if isinstance(value, dict) and isinstance(value.get("command"), list):
        yield [*value["command"], *value.get("args", ())]
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _commands(item)

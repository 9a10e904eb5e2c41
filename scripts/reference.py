"""Renders a kind's definition as a page of Markdown."""

import json
import re
from collections.abc import Iterable, Iterator

from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron.owned_keys import OWNED_KEYS
from ansible_collections.smalt.openstack.plugins.module_utils.api.schema.definition import Definition
from ansible_collections.smalt.openstack.plugins.module_utils.api.schema.language import Schema

KUBERNETES_REFERENCE = "https://kubernetes.io/docs/reference/kubernetes-api/"


def index_page(definitions: list[Definition]) -> str:
    rows = [
        (f"[{each.resource.kind}]({each.resource.kind.lower()}.md)", f"`{each.resource.api_version}`", each.description)
        for each in definitions
    ]
    return (
        "# Custom resources\n\nThe API is CobaltCore's.\n\n"
        f"{table(('Kind', 'apiVersion', 'Purpose'), rows)}\n\n"
        "A default marked *webhook* is stored only where the webhook runs; a pass applies it either way.\n"
        "[Validation](../validation.md) has the rules that a schema cannot state.\n"
        "[The collection](collection.md) lists the modules, tests and roles.\n"
    )


def kind_page(definition: Definition) -> str:
    resource = definition.resource
    scope = "namespaced" if resource.namespaced else "cluster-scoped"
    parts = [f"# {resource.kind}", definition.description, f"`apiVersion: {resource.api_version}`, {scope}."]
    described: list[tuple[Schema, str]] = []
    for path, schema in (("spec", definition.spec), ("status", definition.status)):
        if schema:
            parts += _sections(path, schema, described)
    if registry := OWNED_KEYS.get(resource.kind):
        rows = [
            (f"`{key}`", key.owner, "refused" if key.refused else "honoured and reported", key.impact)
            for key in sorted(registry)
        ]
        parts += ["## Options that Smalt sets", table(("Option", "Set from", "In extraConfig", "Note"), rows)]
    return "\n\n".join(parts) + "\n"


def _sections(path: str, schema: Schema, described: list[tuple[Schema, str]]) -> Iterator[str]:
    """A section for the block and for each block below it. A block like an earlier one links to that one."""
    rows, below = [], []
    for name, field in schema.fields.items():
        inner = _innermost(field)
        home = ""
        if inner.fields and not _is_kubernetes_type(inner):
            home = next(
                (at for other, at in described if (other.fields, other.rules) == (inner.fields, inner.rules)), ""
            )
            if not home:
                home = f"{path}.{name}"
                described.append((inner, home))
                below.append((home, inner))
        rows.append((f"`{name}`", _type(field, home), _default(field), " ".join([field.description, *_limits(field)])))
    yield f"## {path}"
    yield table(("Field", "Type", "Default", "Description"), rows)
    if schema.rules:
        yield "\n".join(f"- {message}" for message in dict.fromkeys(rule.message for rule in schema.rules))
    for home, inner in below:
        yield from _sections(home, inner, described)


def _innermost(schema: Schema) -> Schema:
    return _innermost(schema.element) if schema.element else schema


def _is_kubernetes_type(schema: Schema) -> bool:
    return "/" in schema.title


def _type(schema: Schema, home: str) -> str:
    if schema.element:
        return f"{'list' if schema.type == 'array' else 'map'} of {_type(schema.element, home)}"
    if _is_kubernetes_type(schema):
        return f"[{schema.title}]({KUBERNETES_REFERENCE})"
    return f"[object](#{home.replace('.', '').lower()})" if home else schema.title or schema.type


def _default(schema: Schema) -> str:
    if schema.is_required:
        return "**required**"
    if schema.default is not None:
        return f"`{json.dumps(schema.default)}`"
    if callable(schema.webhook_default):
        return "derived (webhook)"
    return "" if schema.webhook_default is None else f"`{json.dumps(schema.webhook_default)}` (webhook)"


def _limits(schema: Schema) -> Iterator[str]:
    if schema.enum:
        yield f"One of {', '.join(f'`{value}`' for value in schema.enum)}."
    if schema.pattern and schema.type == "string":
        yield f"Matches `{schema.pattern}`."
    unit = " characters" if schema.type == "string" else " entries"
    bounds = (
        ("At least {}.", schema.minimum),
        ("At most {}.", schema.maximum),
        ("A multiple of {}.", schema.multiple_of),
        ("Not empty." if schema.min_size == 1 else f"At least {{}}{unit}.", schema.min_size),
        (f"At most {{}}{unit}.", schema.max_size),
    )
    yield from (text.format(bound) for text, bound in bounds if bound is not None)
    if not schema.fields:
        yield from (f"Rule: {rule.message}." for rule in schema.rules)


def markdown(text: str) -> str:
    """From the markup of Ansible's documentation."""
    return re.sub(r"\b[CMOV]\((.*?)\)", r"`\1`", text)


def table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = ("| " + " | ".join(cell.strip().replace("|", r"\|") for cell in row) + " |" for row in (header, *rows))
    return "\n".join([next(lines), "|" + "---|" * len(header), *lines])

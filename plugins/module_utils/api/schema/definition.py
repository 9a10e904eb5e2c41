"""A kind's description as a whole, and the CustomResourceDefinition that follows from it."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..resources import Manifest, Resource
from .defaulting import with_defaults
from .language import Rule, Schema, anything, block, string


class Column(NamedTuple):
    name: str
    type: str
    json_path: str
    # 1 for a column that only `-o wide` shows.
    priority: int | None = None


READY_COLUMN = Column("Ready", "string", ".status.conditions[?(@.type=='Ready')].status")
SUSPENDED_COLUMN = Column("Suspended", "boolean", ".spec.suspend")
AGE_COLUMN = Column("Age", "date", ".metadata.creationTimestamp")
# A column's path cannot choose between two conditions, so each has its own.
_PROGRESS_COLUMNS = (
    Column("Reconciling", "string", ".status.conditions[?(@.type=='Reconciling')].reason"),
    Column("Stalled", "string", ".status.conditions[?(@.type=='Stalled')].reason"),
    Column("Cause", "string", ".status.conditions[?(@.type=='Stalled')].message"),
    Column("Waiting for", "string", ".status.conditions[?(@.type=='Reconciling')].message", 1),
)
CATEGORY = "smalt"

_SIZE_KEYWORDS = {"array": "Items", "object": "Properties"}


@dataclass(frozen=True)
class Definition:
    resource: Resource
    description: str
    spec: Schema
    # A kind with a status gets the status subresource.
    status: Schema | None = None
    columns: tuple[Column, ...] = ()
    short_names: tuple[str, ...] = ()
    # Rules that need more of the object than its spec.
    rules: tuple[Rule, ...] = ()

    @cached_property
    def root(self) -> Schema:
        fields = {"apiVersion": string(), "kind": string(), "metadata": anything(), "spec": self.spec}
        return block(self.description, fields | ({"status": self.status} if self.status else {}), rules=self.rules)

    def default(self, manifest: Manifest, *, webhook: bool = True) -> Manifest:
        """A copy with the schema's defaults and, unless told otherwise, the webhook's."""
        defaulted: Manifest = with_defaults(self.root, manifest, manifest, webhook=webhook)
        return defaulted

    def crd(self) -> Manifest:
        schema = openapi(self.root)
        schema["properties"]["metadata"] = {"type": "object"}
        columns = self.columns
        if READY_COLUMN in columns:
            columns += _PROGRESS_COLUMNS
            # To kstatus, a resource without a status is done.
            schema["properties"]["status"]["default"] = {"observedGeneration": -1}
        kind = self.resource.kind
        names = {"kind": kind, "listKind": f"{kind}List", "plural": self.resource.plural, "singular": kind.lower()}
        version = {
            "name": self.resource.version,
            "served": True,
            "storage": True,
            "subresources": {"status": {}} if self.status else None,
            "additionalPrinterColumns": [
                _present({"name": name, "type": sort, "jsonPath": path, "priority": priority})
                for name, sort, path, priority in columns
            ]
            or None,
            "schema": {"openAPIV3Schema": schema},
        }
        return {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": self.resource.qualified_name},
            "spec": {
                "group": self.resource.group,
                "names": _present({**names, "shortNames": list(self.short_names) or None, "categories": [CATEGORY]}),
                "scope": "Namespaced" if self.resource.namespaced else "Cluster",
                "versions": [_present(version)],
            },
        }


def openapi(schema: Schema) -> Manifest:
    size = _SIZE_KEYWORDS.get(schema.type, "Length")
    element = openapi(schema.element) if schema.element else None
    return _present(
        {
            "description": schema.description or None,
            **_type_keywords(schema),
            "format": schema.format or None,
            "default": deepcopy(schema.default),
            "enum": list(schema.enum) or None,
            "pattern": schema.pattern or None,
            "minimum": schema.minimum,
            "maximum": schema.maximum,
            "multipleOf": schema.multiple_of,
            f"min{size}": schema.min_size,
            f"max{size}": schema.max_size,
            "required": [name for name, field in schema.fields.items() if field.is_required] or None,
            "properties": {name: openapi(field) for name, field in schema.fields.items()} or None,
            "items" if schema.type == "array" else "additionalProperties": element,
            "x-kubernetes-list-type": "map" if schema.list_keys else "set" if schema.unique else None,
            "x-kubernetes-list-map-keys": list(schema.list_keys) or None,
            "x-kubernetes-validations": [{"rule": rule.cel, "message": rule.message} for rule in schema.rules] or None,
        }
    )


def _type_keywords(schema: Schema) -> Manifest:
    if schema.type == "any":
        return {"x-kubernetes-preserve-unknown-fields": True}
    if schema.type == "int-or-string":
        return {"anyOf": [{"type": "integer"}, {"type": "string"}], "x-kubernetes-int-or-string": True}
    return {"type": schema.type}


def _present(keywords: Manifest) -> Manifest:
    return {name: value for name, value in keywords.items() if value is not None}

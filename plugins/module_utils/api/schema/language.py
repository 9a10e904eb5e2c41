"""Describes a field once. The CRD, the defaults, the offline checks and the reference all follow from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypedDict, Unpack

from ..flaws import Flaw

Type = Literal["string", "integer", "boolean", "object", "array", "int-or-string", "any"]


@dataclass(frozen=True)
class Rule:
    """A CEL rule, with its twin in Python for wherever no API server runs it.

    `holds` takes the value, and the stored value too where the CEL uses `oldSelf`. `explain` takes the same and
    gives the webhook's more exact wording, as pairs of a path suffix and a message.
    """

    cel: str
    message: str
    holds: Callable[..., object]
    explain: Callable[..., Iterable[tuple[str, str]]] | None = None

    @property
    def is_transition(self) -> bool:
        return "oldSelf" in self.cel


class Options(TypedDict, total=False):
    """What any field may set. Schema says what each means."""

    required: bool
    default: Any
    webhook_default: Any
    unset_value: int
    pattern: str
    enum: tuple[str, ...]
    format: str
    minimum: int
    maximum: int
    multiple_of: int
    min_size: int
    max_size: int
    list_keys: tuple[str, ...]
    unique: bool
    rules: tuple[Rule, ...]
    flaws: Callable[[str, Any], Iterable[Flaw]]
    moved: Mapping[str, str]
    missing: str
    mismatch: str
    title: str


@dataclass(frozen=True)
class Schema:
    type: Type
    description: str = ""
    # An object has either named fields or, as a map, any keys with one type of element. A list has an element.
    fields: Mapping[str, "Schema"] = field(default_factory=dict)
    element: "Schema | None" = None

    # The CRD requires the field only if it has no webhook default, so that manifests apply where no webhook runs.
    required: bool = False
    # The CRD's default, for an absent field of a present parent.
    default: Any = None
    # Also replaces an empty string. `{}` creates a block. A callable gets the whole object, and may return None.
    webhook_default: Any = None
    # A number that the webhook's default replaces too.
    unset_value: int | None = None

    pattern: str = ""
    enum: tuple[str, ...] = ()
    format: str = ""
    minimum: int | None = None
    maximum: int | None = None
    multiple_of: int | None = None
    # Characters of a string, items of a list, entries of a map.
    min_size: int | None = None
    max_size: int | None = None
    # A list-map's keys; or, with `unique`, a set.
    list_keys: tuple[str, ...] = ()
    unique: bool = False
    rules: tuple[Rule, ...] = ()
    # Takes the path and a value that is not empty. Unlike a rule, this is not in the CRD and stops no pass.
    flaws: Callable[[str, Any], Iterable[Flaw]] | None = None
    # For a name that is no field here, the path at which that setting is.
    moved: Mapping[str, str] = field(default_factory=dict)

    # Messages in place of the generic ones: for an absent or empty value, and for one that fails the pattern.
    missing: str = ""
    mismatch: str = ""
    # A type's name in the reference, which leaves a type such as `core/v1 Affinity` to Kubernetes' own docs.
    title: str = ""

    @property
    def is_required(self) -> bool:
        return self.required and self.webhook_default is None

    def but(self, description: str = "", **options: Unpack[Options]) -> Self:
        """This type, as one field uses it."""
        return replace(self, description=description or self.description, **options)

    def with_fields(self, **fields: "Schema") -> Self:
        return replace(self, fields={**self.fields, **fields})

    def without(self, *names: str) -> Self:
        return replace(self, fields={name: schema for name, schema in self.fields.items() if name not in names})

    def with_defaults(self, **defaults: Any) -> Self:
        """Give some of the fields a webhook default."""
        return self.with_fields(**{name: self.fields[name].but(webhook_default=defaults[name]) for name in defaults})

    def with_rules(self, *rules: Rule) -> Self:
        return replace(self, rules=self.rules + rules)

    def child(self, key: str) -> "Schema | None":
        """The type under one key of an object or map; None where the key is unknown."""
        return self.fields.get(key, self.element)


def string(description: str = "", **options: Unpack[Options]) -> Schema:
    return Schema("string", description, **options)


def integer(description: str = "", **options: Unpack[Options]) -> Schema:
    """An int32, unless `format="int64"`."""
    options.setdefault("format", "int32")
    return Schema("integer", description, **options)


def boolean(description: str = "", **options: Unpack[Options]) -> Schema:
    return Schema("boolean", description, **options)


def int_or_string(description: str = "", **options: Unpack[Options]) -> Schema:
    return Schema("int-or-string", description, **options)


def anything(description: str = "", **options: Unpack[Options]) -> Schema:
    """Any JSON value, kept as it is."""
    return Schema("any", description, **options)


def block(description: str, fields: Mapping[str, Schema], **options: Unpack[Options]) -> Schema:
    return Schema("object", description, fields, **options)


def map_of(element: Schema, description: str = "", **options: Unpack[Options]) -> Schema:
    return Schema("object", description, element=element, **options)


def list_of(element: Schema, description: str = "", **options: Unpack[Options]) -> Schema:
    return Schema("array", description, element=element, **options)


def exactly_one(first: str, second: str, message: str = "") -> Rule:
    return Rule(
        f"has(self.{first}) != has(self.{second})",
        message or f"exactly one of {first} or {second} must be set",
        lambda value: (first in value) != (second in value),
    )


def at_least_one(*names: str, message: str = "") -> Rule:
    return Rule(
        " || ".join(f"has(self.{name})" for name in names),
        message or f"at least one of {' or '.join(names)} must be set",
        lambda value: any(name in value for name in names),
    )

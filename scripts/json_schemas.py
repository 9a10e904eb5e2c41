"""Each kind's JSON Schema, for editors and kubeconform, in the layout that CRD catalogues use."""

from collections.abc import Iterable, Iterator

from ansible_collections.smalt.openstack.plugins.module_utils.api.kind import Kind
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

_DIALECT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def schema_files(kinds: Iterable[Kind]) -> Iterator[tuple[str, Manifest]]:
    """By their path. `all.json` picks by kind, for files that hold several."""
    choices = []
    for kind in kinds:
        known = kind.resource
        path = f"{known.group}/{known.kind.lower()}_{known.version}.json"
        identity = {"apiVersion": {"const": known.api_version}, "kind": {"const": known.kind}}
        schema = _strict(kind.crd()["spec"]["versions"][0]["schema"]["openAPIV3Schema"])
        schema["properties"] |= identity
        schema["required"] = [*identity, "metadata", *schema.get("required", ())]
        yield path, _DIALECT | schema
        choices.append({"if": {"properties": identity, "required": [*identity]}, "then": {"$ref": path}})
    yield "all.json", _DIALECT | {"allOf": choices}


def _strict(openapi: Manifest, is_optional: bool = False) -> Manifest:
    """As `kubectl apply` judges: an unknown field is an error, and an optional one may be left empty."""
    schema = {key: value for key, value in openapi.items() if not key.startswith("x-kubernetes-")}
    if schema.get("format") != "date-time":
        schema.pop("format", None)
    if schema.pop("anyOf", None):
        schema["type"] = ["integer", "string"]
    if openapi.get("x-kubernetes-list-type") == "set":
        schema["uniqueItems"] = True
    if "properties" in schema:
        required = schema.get("required", ())
        schema["properties"] = {name: _strict(one, name not in required) for name, one in schema["properties"].items()}
        schema["additionalProperties"] = False
    elif "additionalProperties" in schema:
        schema["additionalProperties"] = _strict(schema["additionalProperties"], is_optional=True)
    elif "items" in schema:
        schema["items"] = _strict(schema["items"])
    if is_optional and "type" in schema:
        schema["type"] = [*(schema["type"] if isinstance(schema["type"], list) else [schema["type"]]), "null"]
        if "enum" in schema:
            schema["enum"] = [*schema["enum"], None]
    return schema

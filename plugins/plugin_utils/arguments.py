"""Checking a task's arguments against its module's documentation, so that each option is written down once."""

import json
from functools import cache
from importlib import import_module
from typing import Any

import yaml
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ..doc_fragments.common import ModuleDocFragment
from ..module_utils.kube.errors import StepError
from ..module_utils.manifests import YAML_LOADER

_SPEC_KEYS = ("type", "elements", "required", "default", "choices")
_TYPES: dict[str, type] = {"bool": bool, "dict": dict, "float": float, "int": int, "list": list}


def plain(value: Any) -> Any:
    """A copy made of built-in types, without Ansible's lazy containers and tagged strings."""
    return json.loads(json.dumps(value, default=str))


@cache
def validator_for(module: str) -> ArgumentSpecValidator:
    documentation = yaml.load(import_module(f"..modules.{module}", __package__).DOCUMENTATION, YAML_LOADER)
    options = documentation.get("options", {})
    for fragment in documentation.get("extends_documentation_fragment", ()):
        options |= _fragment_options(fragment.removeprefix("smalt.openstack.common").lstrip(".").upper())
    return ArgumentSpecValidator(_argument_spec(options))


def checked_arguments(module: str, arguments: Any) -> dict[str, Any]:
    """A null argument counts as not given."""
    given = {key: value for key, value in plain(arguments).items() if value is not None}
    result = validator_for(module).validate(given)
    if result.error_messages:
        raise StepError(f"smalt.openstack.{module}: {'; '.join(result.error_messages)}")
    validated: dict[str, Any] = result.validated_parameters
    return validated


def empty_result(module: str) -> dict[str, Any]:
    """Each documented return value as the empty one of its type, so that the conditions of later tasks evaluate."""
    return {name: _TYPES.get(described["type"], str)() for name, described in _returned_by(module).items()}


@cache
def _returned_by(module: str) -> dict[str, Any]:
    return yaml.load(import_module(f"..modules.{module}", __package__).RETURN, YAML_LOADER) or {}


@cache
def _fragment_options(name: str) -> dict[str, Any]:
    options: dict[str, Any] = yaml.load(getattr(ModuleDocFragment, name or "DOCUMENTATION"), YAML_LOADER)["options"]
    return options


def _argument_spec(options: dict[str, Any]) -> dict[str, Any]:
    spec = {name: {key: option[key] for key in _SPEC_KEYS if key in option} for name, option in options.items()}
    for name, option in options.items():
        if "suboptions" in option:
            spec[name]["options"] = _argument_spec(option["suboptions"])
    return spec

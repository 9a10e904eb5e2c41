"""Where pods run, and at what priority."""

import re
from collections.abc import Iterator, Mapping

from ..admission import Lookup, LookupFailed, Review, not_supported
from ..resources import Manifest, resource
from .labels import (
    check_label_key,
    check_label_value,
    check_labels,
    check_namespace_name,
    check_object_name,
    check_requirement,
    check_selectors,
)

_OPERATORS = ("Equal", "Exists", "Lt", "Gt")
_EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"


def check_placement(review: Review, path: str, pods: Manifest) -> None:
    """`pods` is any block with `nodeSelector`, `tolerations` and `affinity`."""
    check_labels(review, f"{path}.nodeSelector", pods.get("nodeSelector", {}))
    for index, toleration in enumerate(pods.get("tolerations", [])):
        _check_toleration(review, f"{path}.tolerations[{index}]", toleration)
    for name, affinity in pods.get("affinity", {}).items():
        check_term = _check_node_term if name == "nodeAffinity" else _check_pod_term
        for term_path, term in _terms(f"{path}.affinity.{name}", affinity):
            check_term(review, term_path, term)


def check_priority_class(review: Review, path: str, name: str, lookup: Lookup | None) -> None:
    if not name or not check_object_name(review, path, name):
        return
    if lookup is None:
        review.skip(path, f'the PriorityClass "{name}" must exist')
        return
    try:
        if lookup.get(resource("PriorityClass"), name) is None:
            review.refuse(path, f'Not found: "{name}": the cluster has no such PriorityClass', "NotFound")
    except LookupFailed as error:
        review.refuse(path, f"failed to look up PriorityClass: {error}", "InternalError")


def check_spread(review: Review, path: str, constraints: list[Manifest], selector: Mapping[str, str]) -> None:
    """`selector` is the Deployment's. A constraint that selects other pods would spread against them."""
    seen = set()
    for index, constraint in enumerate(constraints):
        here = f"{path}[{index}]"
        _check_spread_selector(review, f"{here}.labelSelector", constraint.get("labelSelector"), selector)
        _check_label_keys(review, here, constraint, "matchLabelKeys")
        identity = (constraint.get("topologyKey"), constraint.get("whenUnsatisfiable"))
        if identity in seen:
            review.refuse(here, "an earlier constraint has the same topologyKey and whenUnsatisfiable", "Duplicate")
        seen.add(identity)
        if "minDomains" in constraint and constraint.get("whenUnsatisfiable") == "ScheduleAnyway":
            review.refuse(f"{here}.minDomains", "minDomains needs whenUnsatisfiable: DoNotSchedule")


def _check_spread_selector(review: Review, path: str, given: Manifest | None, wanted: Mapping[str, str]) -> None:
    if given is None:
        review.refuse(path, "labelSelector is required on each TopologySpreadConstraint", "Required")
        return
    if given.get("matchLabels") != wanted:
        labels = " ".join(f"{key}:{value}" for key, value in sorted(wanted.items()))
        review.refuse(path, f"labelSelector.matchLabels must equal the Deployment selector labels map[{labels}]")
    if given.get("matchExpressions"):
        review.refuse(
            f"{path}.matchExpressions", "matchExpressions are not allowed; labelSelector must use matchLabels only"
        )


def _check_toleration(review: Review, path: str, toleration: Manifest) -> None:
    key, value, effect = (toleration.get(name, "") for name in ("key", "value", "effect"))
    operator = toleration.get("operator") or "Equal"
    if key:
        check_label_key(review, f"{path}.key", key)
    elif operator != "Exists":
        review.refuse(f"{path}.operator", "operator must be Exists when key is empty")

    if operator not in _OPERATORS:
        review.errors.append(not_supported(f"{path}.operator", operator, _OPERATORS))
    elif operator == "Equal":
        check_label_value(review, f"{path}.value", value)
    elif operator == "Exists" and value:
        review.refuse(f"{path}.operator", "value must be empty when operator is Exists")
    elif operator != "Exists" and not re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value):
        review.refuse(f"{path}.value", f"value must be an integer when operator is {operator}")

    if effect and effect not in _EFFECTS:
        review.errors.append(not_supported(f"{path}.effect", effect, _EFFECTS))
    elif "tolerationSeconds" in toleration and effect != "NoExecute":
        review.refuse(f"{path}.effect", "effect must be NoExecute when tolerationSeconds is set")


def _terms(path: str, affinity: Manifest) -> Iterator[tuple[str, Manifest]]:
    required, required_path = affinity.get(_REQUIRED, []), f"{path}.{_REQUIRED}"
    if isinstance(required, dict):
        required, required_path = required.get("nodeSelectorTerms", []), f"{required_path}.nodeSelectorTerms"
    for index, term in enumerate(required):
        yield f"{required_path}[{index}]", term
    for index, weighted in enumerate(affinity.get(_PREFERRED, [])):
        for name in weighted.keys() & {"preference", "podAffinityTerm"}:
            yield f"{path}.{_PREFERRED}[{index}].{name}", weighted[name]


def _check_node_term(review: Review, path: str, term: Manifest) -> None:
    for index, requirement in enumerate(term.get("matchExpressions", [])):
        check_requirement(review, f"{path}.matchExpressions[{index}]", requirement)
    for index, requirement in enumerate(term.get("matchFields", [])):
        here, names = f"{path}.matchFields[{index}]", requirement.get("values", [])
        if (
            requirement.get("key") == "metadata.name"
            and requirement.get("operator") in ("In", "NotIn")
            and len(names) == 1
        ):
            check_object_name(review, f"{here}.values[0]", names[0])
        else:
            review.refuse(here, "matchFields takes the key metadata.name, the operator In or NotIn, and one value")


def _check_pod_term(review: Review, path: str, term: Manifest) -> None:
    check_selectors(review, path, term, "labelSelector", "namespaceSelector")
    if term.get("topologyKey"):
        check_label_key(review, f"{path}.topologyKey", term["topologyKey"])
    for index, namespace in enumerate(term.get("namespaces", [])):
        check_namespace_name(review, f"{path}.namespaces[{index}]", namespace)
    for name in ("matchLabelKeys", "mismatchLabelKeys"):
        _check_label_keys(review, path, term, name)
        if term.get(name) and "labelSelector" not in term:
            review.refuse(f"{path}.{name}", f"{name} needs a labelSelector", "Forbidden")
    for key in sorted(set(term.get("matchLabelKeys", [])) & set(term.get("mismatchLabelKeys", []))):
        review.refuse(f"{path}.matchLabelKeys", f'"{key}" is in mismatchLabelKeys too')


def _check_label_keys(review: Review, path: str, parent: Manifest, name: str) -> None:
    selector = parent.get("labelSelector", {})
    selected = {*selector.get("matchLabels", {}), *(each.get("key") for each in selector.get("matchExpressions", []))}
    for index, key in enumerate(parent.get(name, [])):
        check_label_key(review, f"{path}.{name}[{index}]", key)
        if name == "matchLabelKeys" and key in selected:
            review.refuse(f"{path}.{name}[{index}]", f'"{key}" is in labelSelector too')

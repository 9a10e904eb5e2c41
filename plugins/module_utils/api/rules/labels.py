"""Names, labels and selectors, by Kubernetes' grammar."""

from collections.abc import Mapping

from ..admission import Review
from ..fields.references import DNS_LABEL, DNS_SUBDOMAIN
from ..resources import Manifest
from ..schema.checking import matches

_LABEL_WORD = r"^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$"
_LABEL_GRAMMAR = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"
_MAX_ANNOTATION_BYTES = 256 * 1024


def is_subdomain(text: str) -> bool:
    return len(text) <= 253 and matches(DNS_SUBDOMAIN, text)


def is_label_key(text: str) -> bool:
    prefix, slash, name = text.rpartition("/")
    return matches(_LABEL_WORD, name) and (not slash or is_subdomain(prefix))


def check_object_name(review: Review, path: str, name: str) -> bool:
    valid = is_subdomain(name)
    if not valid:
        grammar = "at most 253 lowercase letters, digits, '-' and '.', with a letter or digit at each end"
        review.refuse(path, f'"{name}" is not a valid name: use {grammar}')
    return valid


def check_namespace_name(review: Review, path: str, name: str) -> None:
    if len(name) > 63 or not matches(DNS_LABEL, name):
        grammar = "at most 63 lowercase letters, digits and '-', with a letter or digit at each end"
        review.refuse(path, f'"{name}" is not a valid namespace: use {grammar}')


def check_label_key(review: Review, path: str, key: str) -> None:
    if not is_label_key(key):
        review.refuse(path, f'"{key}" is not a valid label name: after an optional DNS prefix, use {_LABEL_GRAMMAR}')


def check_label_value(review: Review, path: str, value: str) -> None:
    if value and not matches(_LABEL_WORD, value):
        review.refuse(path, f'"{value}" is not a valid label value: use {_LABEL_GRAMMAR}')


def check_labels(review: Review, path: str, labels: Mapping[str, str]) -> None:
    for key, value in labels.items():
        check_label_key(review, path, key)
        check_label_value(review, f"{path}[{key}]", value)


def check_annotations(review: Review, path: str, annotations: Mapping[str, str]) -> None:
    for key in annotations:
        check_label_key(review, path, key.lower())
    if sum(len(f"{key}{value}".encode(errors="replace")) for key, value in annotations.items()) > _MAX_ANNOTATION_BYTES:
        review.refuse(path, f"annotations may have at most {_MAX_ANNOTATION_BYTES} bytes")


def check_selector(review: Review, path: str, selector: Manifest) -> None:
    check_labels(review, f"{path}.matchLabels", selector.get("matchLabels", {}))
    for index, requirement in enumerate(selector.get("matchExpressions", [])):
        check_requirement(review, f"{path}.matchExpressions[{index}]", requirement)


def check_selectors(review: Review, path: str, parent: Manifest, *names: str) -> None:
    for name in names:
        check_selector(review, f"{path}.{name}", parent.get(name, {}))


def check_requirement(review: Review, path: str, requirement: Manifest) -> None:
    operator, values = requirement.get("operator"), requirement.get("values", [])
    if "key" in requirement:
        check_label_key(review, f"{path}.key", requirement["key"])
    if operator in ("In", "NotIn") and not values:
        review.refuse(f"{path}.values", f"values must be set with the operator {operator}", "Required")
    elif operator in ("Exists", "DoesNotExist") and values:
        review.refuse(f"{path}.values", f"values must not be set with the operator {operator}", "Forbidden")
    elif operator in ("Gt", "Lt") and len(values) != 1:
        review.refuse(f"{path}.values", f"the operator {operator} takes exactly one value", "Required")
    for index, value in enumerate(values):
        check_label_value(review, f"{path}.values[{index}]", value)

"""From a site's patch file to its patches, with each mistake named by its line."""

import re
from collections.abc import Iterator, Sequence

from ...api.resources import RESOURCES
from ...api.suggestions import did_you_mean
from ...kube.selectors import parse_selector
from ...manifests import ManifestError
from ...manifests.documents import read_bytes, read_nodes
from ...manifests.tree import Node
from .patches import DIRECTIVE, IDENTITY, KORC_GROUP, Patch

_PATTERNS = ("group", "version", "kind", "name", "namespace")
_SELECTORS = ("labelSelector", "annotationSelector")
_OPERANDS = {"add": "value", "replace": "value", "test": "value", "remove": "path", "move": "from", "copy": "from"}
_KINDS = {known.kind for known in RESOURCES if known.group != KORC_GROUP}


def read_patches(file: str) -> list[Patch]:
    try:
        return [_patch(file, entry) for document in read_nodes(read_bytes(file)) for entry in _entries(document)]
    except ManifestError as error:
        error.file = file
        raise


def _entries(document: Node) -> list[Node]:
    if not isinstance(document.content, list | None):
        raise ManifestError("a patch file is a list; begin each entry with `- target:`", document.line)
    return document.content or []


def _patch(file: str, entry: Node) -> Patch:
    fields = _fields(entry, "an entry", ("target", "patch"), required=("target", "patch"))
    body = _body(fields["patch"])
    if isinstance(body.content, list):
        for operation in body.content:
            _check_operation(operation)
    else:
        for path, node in _places(body):
            _check_merged(path, node)
    return Patch(f"{file}:{entry.line}", _target(fields["target"]), body.plain())


def _fields(node: Node, title: str, known: Sequence[str], required: Sequence[str] = ()) -> dict[str, Node]:
    if not isinstance(node.content, dict):
        raise ManifestError(f"{title} must be a mapping of {', '.join(known)}", node.line)
    for key, value in node.content.items():
        if key not in known:
            advice = did_you_mean(key, known) or f"; it takes {', '.join(known)}"
            raise ManifestError(f'{title} has no field "{key}"{advice}', value.line)
    for key in required:
        if key not in node.content:
            raise ManifestError(f"{title} needs `{key}`", node.line)
    return node.content


def _target(node: Node) -> dict[str, str]:
    target = {}
    for key, value in _fields(node, "a target", (*_PATTERNS, *_SELECTORS)).items():
        if not isinstance(value.content, str):
            raise ManifestError(f"the target's {key} must be text", value.line)
        try:
            (re.compile if key in _PATTERNS else parse_selector)(value.content)
        except (re.error, ValueError) as error:
            form = "regular expression" if key in _PATTERNS else "selector"
            raise ManifestError(f"the target's {key} is no {form}: {error}", value.line) from None
        if problem := _never_matched(key, value.content):
            raise ManifestError(problem, value.line)
        target[key] = value.content
    return target


def _never_matched(key: str, pattern: str) -> str:
    if key == "group" and pattern == KORC_GROUP:
        return "K-ORC's objects cannot be patched"
    for kind in pattern.split("|") if key == "kind" else ():
        if kind == "Secret":
            return "a Secret cannot be patched"
        # A hook may apply a kind that Smalt does not know, so only a near miss is a mistake.
        if kind not in _KINDS and (kind.islower() or kind.removesuffix("s") in _KINDS):
            return f'no kind is called "{kind}"{did_you_mean(kind, _KINDS)}'
    return ""


def _body(node: Node) -> Node:
    """Kustomize users write the patch as a block of text."""
    if isinstance(node.content, str):
        documents = read_nodes(("\n" * node.line + node.content).encode())
        node = documents[0] if len(documents) == 1 else node
    if not (isinstance(node.content, dict | list) and node.content):
        raise ManifestError("a patch is a mapping to merge, or a list of JSON patch operations", node.line)
    return node


def _check_operation(node: Node) -> None:
    fields = _fields(node, "an operation", ("op", "path", "value", "from"), required=("op", "path"))
    verb = str(fields["op"].content)
    if verb not in _OPERANDS:
        raise ManifestError(f"op must be one of {', '.join(_OPERANDS)}", fields["op"].line)
    if _OPERANDS[verb] not in fields:
        raise ManifestError(f"{verb} needs `{_OPERANDS[verb]}`", node.line)
    for key in fields.keys() & {"path", "from"}:
        pointer = fields[key]
        if not (isinstance(pointer.content, str) and pointer.content.startswith("/")):
            raise ManifestError(f"{key} must begin with a slash, as in /spec/replicas", pointer.line)
        if verb != "test" and (key, verb) != ("from", "copy"):
            _check_changeable(tuple(pointer.content.split("/")[1:]), pointer.line)


def _check_merged(path: tuple[str, ...], node: Node) -> None:
    _check_changeable(path, node.line)
    if path[-1].startswith("$") and (path[-2:], node.content) != (("[]", DIRECTIVE), "delete"):
        raise ManifestError(f"the only directive is `{DIRECTIVE}: delete`, in a list's named item", node.line)


def _check_changeable(path: tuple[str, ...], line: int) -> None:
    for fixed in IDENTITY:
        if path[: len(fixed)] == fixed:
            raise ManifestError(f"a patch may not set {'.'.join(fixed)}; the target says what it is for", line)


def _places(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Node]]:
    if isinstance(node.content, dict):
        for key, child in node.content.items():
            yield (*path, key), child
            yield from _places(child, (*path, key))
    elif isinstance(node.content, list):
        for child in node.content:
            yield from _places(child, (*path, "[]"))

"""From files, folders and standard input to Kubernetes objects."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..api.resources import Manifest
from .decoding import decode
from .errors import ManifestError
from .events import parse
from .tree import Node, build

MAX_BYTES = 16 * 2**20
STDIN = "-"
# In place of a file, this and a folder stand for what Kustomize builds from the folder.
KUSTOMIZE = "kustomize:"

_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class Document:
    file: str
    # It has a kind and an apiVersion. Nothing else is checked.
    manifest: Manifest
    _node: Node

    def line(self, path: str = "") -> int:
        """Where a field is written; for an absent field, where its nearest parent is."""
        return self._node.line_of(path)


def read_manifests(*paths: str | Path) -> list[Manifest]:
    """The objects in files, in folders and, for `-`, on standard input. Raises ManifestError."""
    return [document.manifest for document in read_documents(*paths)]


def read_documents(*paths: str | Path) -> list[Document]:
    return [document for path in paths for file in files_in(path) for document in read_file(file)]


def files_in(path: str | Path) -> list[str]:
    """A folder's manifests at any depth, in order and without hidden ones. Anything else stands for itself."""
    if str(path) == STDIN or not os.path.isdir(path):  # noqa: PTH112 (Path("") would be the current folder)
        return [str(path)]
    found: list[Path] = []
    for folder, folders, names in os.walk(path, onerror=_refuse_unreadable):
        folders[:] = _visible(folders)
        found += (Path(folder, name) for name in _visible(names) if name.lower().endswith(_SUFFIXES))
    if not found:
        raise ManifestError("this folder has no .yaml, .yml or .json files", file=str(path))
    return [str(file) for file in sorted(found)]


def read_file(file: str) -> list[Document]:
    return _documents("<stdin>" if file == STDIN else file, lambda: read_bytes(file))


def read_definition(definition: object) -> list[Document]:
    """What a playbook gives in place of a file: text, an object, or a list of either. Raises ManifestError."""
    if isinstance(definition, list):
        return [document for index, item in enumerate(definition) for document in _given(f"definition[{index}]", item)]
    return _given("definition", definition)


def _given(label: str, value: object) -> list[Document]:
    text = value if isinstance(value, str) else json.dumps(value)
    return _documents(label, lambda: text.encode(errors="replace"))


def read_nodes(data: bytes) -> list[Node]:
    """Any YAML or JSON, with one node for each document."""
    if len(data) > MAX_BYTES:
        raise ManifestError(f"the file is larger than the limit of {MAX_BYTES // 2**20} MiB")
    return build(parse(decode(data)))


def _documents(label: str, read: Callable[[], bytes]) -> list[Document]:
    try:
        return [Document(label, item.plain(), item) for node in read_nodes(read()) for item in _objects(node)]
    except ManifestError as error:
        error.file = label
        raise


def kustomized(source: str) -> bytes:
    """The output of `kubectl kustomize`. Raises ManifestError."""
    command = ["kubectl", "kustomize", "--", source.removeprefix(KUSTOMIZE)]
    try:
        built = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        raise ManifestError(f"cannot run kubectl, which builds it: {error.strerror}", file=source) from None
    if built.returncode:
        said = " ".join(built.stderr.decode(errors="replace").split())
        raise ManifestError(f"kubectl kustomize failed: {said.removeprefix('error: ')}", file=source)
    return built.stdout


def _visible(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith(".")]


def _refuse_unreadable(error: OSError) -> None:
    raise ManifestError(f"cannot read it: {error.strerror}", file=error.filename or "") from None


def read_bytes(file: str) -> bytes:
    data = b""
    try:
        if file == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif file.startswith(KUSTOMIZE):
            data = kustomized(file)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        _refuse_unreadable(error)
    return data


def _objects(node: Node, inherited: dict[str, Node] | None = None) -> Iterator[Node]:
    if node.content is None:
        return
    if not isinstance(node.content, dict):
        advice = "; put the objects under `items` of a `kind: List`" if isinstance(node.content, list) else ""
        raise ManifestError(f"this is no Kubernetes object, which is a mapping with a kind{advice}", node.line)
    fields = (inherited or {}) | node.content
    for name in ("kind", "apiVersion"):
        if name not in fields or not fields[name].content or not isinstance(fields[name].content, str):
            raise ManifestError(f"this is no Kubernetes object: it has no {name}", node.line)

    kind = str(fields["kind"].content)
    if not kind.endswith("List") or (kind != "List" and "items" not in fields):
        yield node._replace(content=fields)
        return
    items = fields.get("items", Node(node.line, None))
    if not isinstance(items.content, list | None):
        raise ManifestError(f"the items of a {kind} must be a list", items.line)
    # The API server leaves out the kind of the items in a NeutronList.
    typed = {"apiVersion": fields["apiVersion"], "kind": fields["kind"]._replace(content=kind.removesuffix("List"))}
    for item in items.content or []:
        yield from _objects(item, None if kind == "List" else typed)

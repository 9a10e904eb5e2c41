"""The objects in a user's files, placed in their namespaces and judged against the cluster."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..api.admission import LookupFailed
from ..api.kinds import KINDS
from ..api.resources import Manifest, Resource, UnknownKind, resource_of
from ..api.suggestions import did_you_mean
from ..engine.overlay import as_submitted
from ..engine.steps import PLAYBOOKS
from ..kube.errors import StepError
from ..manifests import Document, ManifestError, read_documents
from ..manifests.documents import read_definition
from ..manifests.validation import Remark, validate_documents
from .connection import Connection, Ref


@dataclass(frozen=True)
class Wanted:
    """One object of a file."""

    resource: Resource
    manifest: Manifest
    document: Document

    @property
    def ref(self) -> Ref:
        return Ref.of(self.manifest)

    @property
    def is_smalts(self) -> bool:
        return self.resource.kind in KINDS and KINDS[self.resource.kind].resource == self.resource

    @property
    def is_reconciled(self) -> bool:
        return self.is_smalts and self.resource.kind in PLAYBOOKS


def load(connection: Connection, paths: Sequence[str], definition: object = None) -> list[Wanted]:
    """In the order in which they can be applied. Of two with one name, the later wins."""
    try:
        documents = read_documents(*paths) + ([] if definition is None else read_definition(definition))
        if not documents:
            raise ManifestError("no objects", file=", ".join(paths) or "definition")
        found = [_placed(connection, document) for document in documents]
    except ManifestError as error:
        raise StepError(str(error)) from None
    unique = {(wanted.resource.group, wanted.ref): wanted for wanted in found}
    return sorted(unique.values(), key=lambda one: (one.resource.kind != "Namespace", one.is_reconciled))


def judge(connection: Connection, objects: Sequence[Wanted]) -> list[str]:
    """Raises for anything that admission would refuse, whether or not a webhook runs. Returns the warnings."""
    stored = [live for wanted in objects if wanted.is_smalts and (live := connection.read(wanted.ref))]
    documents = [wanted.document for wanted in objects]
    report = validate_documents(documents, stored, connection.namespace, _Lookup(connection, objects))
    if not report.valid:
        errors = (_line(remark) for remark in report.findings if remark.severity == "error")
        raise StepError("\n  ".join(["the manifests are invalid, and nothing was changed:", *errors]))
    return [_line(remark) for remark in report.findings if remark.severity == "warning"]


def _line(remark: Remark) -> str:
    return f"{remark.file}:{remark.line}: {remark.text()}"


def _placed(connection: Connection, document: Document) -> Wanted:
    def refusal(message: str, path: str) -> ManifestError:
        return ManifestError(message, document.line(path), document.file)

    manifest, metadata = document.manifest, document.manifest.get("metadata")
    if manifest["apiVersion"].startswith("kustomize.config.k8s.io/"):
        raise refusal("this is for Kustomize; name its folder with -k, or as kustomize:FOLDER", "kind")
    if not isinstance(metadata, dict) or not metadata.get("name") or not isinstance(metadata["name"], str):
        raise refusal(f"this {manifest['kind']} needs a metadata.name, as text", "metadata")
    kind = _resource_for(connection, manifest)
    if kind is None:
        ours = KINDS.get(manifest["kind"])
        advice = f"; its apiVersion is {ours.resource.api_version}" if ours else did_you_mean(manifest["kind"], KINDS)
        if not ours and (served := _other_versions(connection, manifest)):
            advice = f", only in {', '.join(served)}"
        raise refusal(f"the cluster has no kind {manifest['kind']} in {manifest['apiVersion']}{advice}", "kind")
    namespace = metadata.get("namespace") or connection.namespace
    if not isinstance(namespace, str):
        raise refusal("metadata.namespace must be text; put the value in quotes", "metadata.namespace")
    if kind.namespaced and connection.chosen_namespace not in ("", namespace):
        raise refusal(f"it names the namespace {namespace}, not {connection.chosen_namespace}", "metadata.namespace")
    try:
        submitted = as_submitted(manifest)
    except ManifestError as error:
        raise refusal(error.message, "") from None
    submitted["metadata"].pop("namespace", None)
    if kind.namespaced:
        submitted["metadata"]["namespace"] = namespace
    return Wanted(kind, submitted, document)


def _resource_for(connection: Connection, manifest: Manifest) -> Resource | None:
    """Smalt's own kinds count as served, since it installs their CRDs."""
    try:
        known = resource_of(manifest)
        if known.kind in KINDS and known.api_version == manifest["apiVersion"]:
            return known
    except UnknownKind:
        pass
    return next((one for one in connection.client.served(manifest["apiVersion"]) if one.kind == manifest["kind"]), None)


def _other_versions(connection: Connection, manifest: Manifest) -> list[str]:
    client = connection.client
    versions = client.versions(manifest["apiVersion"].rpartition("/")[0])
    return [version for version in versions if any(one.kind == manifest["kind"] for one in client.served(version))]


class _Lookup:
    """The cluster as admission would see it once the files are applied."""

    def __init__(self, connection: Connection, objects: Sequence[Wanted]) -> None:
        self._connection = connection
        self._objects = objects

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None:
        named = [one for one in self._from_files(resource, namespace) if one["metadata"]["name"] == name]
        return next(iter(named or self._ask(resource, namespace, name)), None)

    def list(self, resource: Resource, namespace: str = "") -> list[Manifest]:
        found = [*self._ask(resource, namespace), *self._from_files(resource, namespace)]
        return list({Ref.of(manifest): manifest for manifest in found}.values())

    def _from_files(self, resource: Resource, namespace: str) -> Sequence[Manifest]:
        return [
            wanted.manifest
            for wanted in self._objects
            if wanted.resource == resource and namespace in ("", wanted.ref.namespace)
        ]

    def _ask(self, resource: Resource, namespace: str, name: str = "") -> Sequence[Manifest]:
        try:
            if name:
                return [*filter(None, [self._connection.get(resource, name, namespace)])]
            return self._connection.list(resource, namespace)
        except StepError as error:
            raise LookupFailed(str(error)) from None

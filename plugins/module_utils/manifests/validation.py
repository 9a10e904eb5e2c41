"""Judges the objects in users' files, and says in which file and on which line each finding is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal, NamedTuple

from ..api.admission import Finding, Lookup
from ..api.kind import Kind
from ..api.kinds import KINDS
from ..api.offline import admitted, review_offline
from ..api.resources import RESOURCES, Manifest
from ..api.suggestions import did_you_mean
from .documents import Document, files_in, read_file
from .errors import ManifestError

Severity = Literal["error", "warning", "skipped", "note"]


@dataclass(frozen=True)
class Remark:
    """Its fields are those of a finding in `smalt validate -o json`."""

    severity: Severity
    file: str
    line: int | None
    message: str
    path: str = ""
    kind: str = ""
    namespace: str = ""
    name: str = ""

    def text(self) -> str:
        subject = f"{self.kind} {'/'.join(filter(None, (self.namespace, self.name)))}".strip()
        return ": ".join(filter(None, (subject, str(Finding(self.path, self.message)))))


@dataclass(frozen=True)
class Verdict:
    """Its fields are those of an object in `smalt validate -o json`."""

    file: str
    line: int
    kind: str
    namespace: str
    name: str
    operation: Literal["create", "update"]
    valid: bool


@dataclass
class Report:
    objects: list[Verdict] = field(default_factory=list)
    findings: list[Remark] = field(default_factory=list)

    @property
    def valid(self) -> bool:
        return all(remark.severity != "error" for remark in self.findings)


class _Identity(NamedTuple):
    kind: str
    namespace: str
    name: str


_Stored = dict[_Identity, Manifest]
_BY_LOWERCASE = {name.lower(): kind for name, kind in KINDS.items()}


def validate(paths: Sequence[str], old_paths: Sequence[str] = (), namespace: str = "") -> Report:
    """An object that is also in `old_paths` is judged as an update. `namespace` is for objects that name none."""
    report = Report()
    stored = {_identity(old, namespace): old.manifest for old in _read(report, old_paths) if _kind_of(old)}
    # Without the stored objects, updates would be judged by the wrong rules.
    if not report.valid:
        return report

    _judge_all(report, _read(report, paths), stored if old_paths else None, namespace, None)
    if not report.objects and not report.findings:
        report.findings += (Remark("error", "<stdin>" if path == "-" else path, None, "no objects") for path in paths)
    return report


def validate_documents(
    documents: Iterable[Document], stored: Iterable[Manifest], namespace: str, lookup: Lookup
) -> Report:
    """With a cluster at hand: `stored` is what it holds of the documents, and no rule is skipped."""
    report = Report()
    by_identity = {
        _Identity(old["kind"], old["metadata"].get("namespace", ""), old["metadata"]["name"]): old for old in stored
    }
    _judge_all(report, documents, by_identity, namespace, lookup)
    return report


def _judge_all(
    report: Report, documents: Iterable[Document], stored: _Stored | None, namespace: str, lookup: Lookup | None
) -> None:
    seen: dict[_Identity, Document] = {}
    documents = list(documents)
    beside = list(_valid_profiles(documents))
    for document in documents:
        identity = _identity(document, namespace)
        kind = _kind_of(document)
        if kind is None:
            _add(report, document, identity, *_foreign(document))
            continue
        if identity.name and (first := seen.setdefault(identity, document)) is not document:
            again = f"also defined at {first.file}:{first.line()}; the one applied last wins"
            _add(report, document, identity, "warning", Finding("", again))
        _judge(report, document, kind, identity, stored, lookup, beside)


def _valid_profiles(documents: Iterable[Document]) -> Iterator[Manifest]:
    kind = KINDS["SizingProfile"]
    for document in documents:
        if _kind_of(document) is kind and not review_offline(kind, document.manifest).errors:
            yield admitted(kind, document.manifest)


def _read(report: Report, paths: Iterable[str]) -> Iterator[Document]:
    """A file that cannot be read is a finding, and the others are still read."""
    for path in paths:
        try:
            files = files_in(path)
            if files == [path]:
                yield from read_file(path)
            else:
                yield from _read(report, files)
        except ManifestError as error:
            report.findings.append(Remark("error", error.file, error.line, error.message))


def _judge(
    report: Report,
    document: Document,
    kind: Kind,
    identity: _Identity,
    stored: _Stored | None,
    lookup: Lookup | None,
    beside: list[Manifest],
) -> None:
    """A valid ControlPlane joins `beside`, since those after it compete for its namespaces."""
    matches = _counterparts(identity, stored or {})
    if len(matches) > 1:
        which = "--old has this name in several namespaces; name one here or with --namespace"
        _add(report, document, identity, "error", Finding("metadata.namespace", which))
        return
    if stored is not None and not matches:
        _add(report, document, identity, "note", Finding("", "not in --old, so checked as a new object"))

    old = stored[matches[0]] if stored and matches else None
    namespace = identity.namespace or (matches[0].namespace if matches else "") or "default"
    review = review_offline(kind, document.manifest, old, namespace, lookup, beside)
    if identity.kind == "ControlPlane" and not review.errors:
        beside.append(admitted(kind, document.manifest, namespace))
    start = len(report.findings)
    _add(report, document, identity, "error", *review.errors)
    _add(report, document, identity, "warning", *review.warnings)
    _add(report, document, identity, "skipped", *review.skipped)
    report.findings[start:] = sorted(report.findings[start:], key=lambda remark: remark.line or 0)
    report.objects.append(
        Verdict(document.file, document.line(), *identity, "update" if old else "create", not review.errors)
    )


def _counterparts(identity: _Identity, stored: _Stored) -> list[_Identity]:
    """A side that names no namespace pairs with any."""
    if identity in stored:
        return [identity]
    return [
        old
        for old in stored
        if (old.kind, old.name) == (identity.kind, identity.name) and not (old.namespace and identity.namespace)
    ]


def _add(report: Report, document: Document, identity: _Identity, severity: Severity, *findings: Finding) -> None:
    report.findings += (
        Remark(severity, document.file, document.line(finding.path), finding.message, finding.path, *identity)
        for finding in findings
    )


def _kind_of(document: Document) -> Kind | None:
    kind = KINDS.get(document.manifest["kind"])
    return kind if kind and kind.resource.api_version == document.manifest["apiVersion"] else None


def _identity(document: Document, namespace: str) -> _Identity:
    metadata, kind = document.manifest.get("metadata"), _kind_of(document)
    metadata = metadata if isinstance(metadata, dict) else {}
    namespace = str(metadata.get("namespace") or (namespace if kind else ""))
    if kind and not kind.resource.namespaced:
        namespace = ""
    return _Identity(document.manifest["kind"], namespace, str(metadata.get("name") or ""))


def _foreign(document: Document) -> tuple[Severity, Finding]:
    """A slip in `kind` or `apiVersion` must not pass as someone else's object."""
    name, api_version = document.manifest["kind"], document.manifest["apiVersion"]
    if name in KINDS:
        wanted = KINDS[name].resource.api_version
        if _is_meant_as(KINDS[name], document.manifest):
            return "error", Finding("apiVersion", f"the apiVersion of a {name} is {wanted}")
        return "warning", Finding(
            "apiVersion", f"skipped as another product's {name}; Smalt serves the one in {wanted}"
        )
    if any(kind.resource.api_version == api_version for kind in KINDS.values()):
        kinds = [known.kind for known in RESOURCES if known.api_version == api_version]
        if name not in kinds:
            return "error", Finding("kind", f"{api_version} has no kind {name}{did_you_mean(name, kinds)}")
    elif (alike := _BY_LOWERCASE.get(name.lower())) and _is_meant_as(alike, document.manifest):
        return "error", Finding("kind", f"the kind is {alike.resource.kind}, in {alike.resource.api_version}")
    return "note", Finding("", "skipped, as Smalt does not serve this kind")


def _is_meant_as(kind: Kind, manifest: Manifest) -> bool:
    """Other products have a Neutron or a ControlPlane too, but not with these fields."""
    api_version, spec = manifest["apiVersion"], manifest.get("spec")
    if "." not in api_version or "c5c3" in api_version.lower():
        return True
    if isinstance(spec, dict) and (
        "openStackRelease" in spec or (spec and spec.keys() <= kind.definition.spec.fields.keys())
    ):
        return True
    return bool(get_close_matches(api_version[:100], [kind.resource.api_version], cutoff=0.7))

"""Reading from the operator's mirror of the management cluster, which its watches keep up to date.

A watch can lag. So an apply to an object that the mirror has told of carries a precondition, and before any other write
the API server confirms all that the mirror has told the step. The pass in turn tells the mirror what the API server
says, so that no later pass sees anything older.
"""

import marshal
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from multiprocessing import connection
from typing import Any, NamedTuple

from ..api.resources import Manifest, Resource, resource
from ..kube.client import Client, Manifests
from ..kube.credentials import load_credentials
from ..kube.errors import NotServed
from .holding import is_sole_writer
from .overlay import has_labels

# In the memo, by the fingerprint of the resource, after a pass that has told the mirror of all its writes.
MIRROR_CREDIT = "mirror"
# Then a pass asks the API server alone, or objects that keep changing could hold a write up for ever.
_OUTDATED_IN_A_ROW = 2
_SECRET = resource("Secret")
# A list that confirms may have this many of other people's objects for each answer. Beyond that, each is asked again.
_STRANGERS = 20
# An object's namespace and name.
Place = tuple[str, str]
# The place and the version of each object, and its packed body if the mirror has that.
Answer = list[tuple[Place, str, bytes]]


class Outdated(Exception):
    """It ends the whole pass. Being no Wait and no StepError, it is taken for nothing else on its way."""


class Question(NamedTuple):
    """One object by its name, or else those with these labels. The empty namespace means every namespace."""

    namespace: str
    name: str = ""
    labels: tuple[tuple[str, str], ...] = ()

    def covers(self, metadata: Manifest) -> bool:
        is_there = self.namespace in ("", metadata.get("namespace")) and self.name in ("", metadata["name"])
        return is_there and has_labels({"metadata": metadata}, dict(self.labels))


class _Told(NamedTuple):
    """One answer of the mirror."""

    question: Question
    versions: dict[Place, str]
    step: str
    # What the pass has written since, which the answer can no longer be held to.
    written: set[Place]

    def agrees_with(self, objects: Manifests) -> bool:
        versions = dict(map(_version_of, objects))
        return all(place in self.written for place, _ in versions.items() ^ self.versions.items())


def packed(manifest: Manifest) -> bytes:
    return zlib.compress(marshal.dumps(manifest, 2), 1)


def place_of(metadata: Manifest) -> Place:
    return metadata.get("namespace", ""), metadata["name"]


def _version_of(manifest: Manifest) -> tuple[Place, str]:
    return place_of(manifest["metadata"]), manifest["metadata"]["resourceVersion"]


class MirroredClient(Client):
    """`get` and `list` still ask the API server. `recall` asks the mirror first, while the pass may rely on it."""

    def __init__(self, kubeconfig: str, context: str, address: str) -> None:
        super().__init__(lambda: load_credentials(kubeconfig, context))
        self._mirror = connection.Client(address)
        self._was_outdated = False
        self._last_told: set[tuple[Resource, str, str]] = set()
        self._own_labels: Mapping[str, str] | None = None
        self._unconfirmed: dict[Resource, list[_Told]] = defaultdict(list)
        # The mirror has no Secret's body. These end with the pass.
        self._secrets: dict[tuple[Place, str], bytes] = {}

    def rely(self, own_labels: Mapping[str, str]) -> None:
        """The labels are those of the resource's children."""
        self._own_labels = own_labels

    @property
    def relies(self) -> bool:
        return self._own_labels is not None and is_sole_writer()

    def stop_relying(self) -> None:
        self._own_labels = None

    def recall(self, kind: Resource, question: Question, step: str) -> Manifests:
        told = self._ask(kind, question)
        if told and kind == _SECRET and self._is_worth_a_list(question, told):
            own = self.list(_SECRET, question.namespace, self._own_labels)
            return [one for one in own if question.covers(one["metadata"])] or self._read(kind, question)
        bodies = [body or self._secret(kind, place, version) for place, version, body in told or ()]
        if told is None or not all(bodies):
            return self._read(kind, question)
        self._unconfirmed[kind].append(_Told(question, {place: version for place, version, _ in told}, step, set()))
        self._last_told.add((kind, question.namespace, question.name))
        return [marshal.loads(zlib.decompress(body)) for body in bodies]

    def version_of(self, kind: Resource, question: Question) -> str:
        told = self._ask(kind, question) if self.relies else None
        return told[0][1] if told else ""

    def has_told_of(self, kind: Resource, namespace: str, name: str) -> bool:
        """Whether the last read of this object was the mirror's answer."""
        return (kind, namespace, name) in self._last_told

    def confirm(self, step: str) -> None:
        """Raises Outdated unless all that the mirror has told this step is true now."""
        for kind, answers in self._unconfirmed.items():
            if not self._holds(kind, [one for one in answers if one.step == step]):
                self._was_outdated = True
                raise Outdated
            answers[:] = (one for one in answers if one.step != step)

    def get(self, resource: Resource, name: str, namespace: str = "") -> Manifest | None:
        found = super().get(resource, name, namespace)
        self._last_told.discard((resource, namespace, name))
        if name:
            self._tell(resource, Question(namespace, name), [found] if found else [])
        return found

    def list(self, resource: Resource, namespace: str = "", labels: Mapping[str, str] | None = None) -> Manifests:
        found = super().list(resource, namespace, labels)
        self._tell(resource, Question(namespace, "", tuple((labels or {}).items())), found)
        return found

    def call(self, method: str, resource: Resource, namespace: str = "", name: str = "", **options: Any) -> Manifest:
        answer = super().call(method, resource, namespace, name, **options)
        if method != "GET" and "dryRun" not in (options.get("query") or {}):
            place = namespace * resource.namespaced, name or answer["metadata"]["name"]
            self._tell(resource, Question(*place), [] if method == "DELETE" else [answer])
            for told in self._unconfirmed.get(resource, ()):
                told.written.add(place)
        return answer

    def credit_after(self, earlier: int) -> int:
        """At the end of a pass. The next one may rely on the mirror if this is above 0."""
        # It takes a pass's messages in order, so with this answer it has had them all.
        self._ask(_SECRET, Question("-", "-"))
        return 0 if not is_sole_writer() else earlier - 1 if self._was_outdated else _OUTDATED_IN_A_ROW

    def _read(self, kind: Resource, question: Question) -> Manifests:
        if not question.name:
            return self.list(kind, question.namespace, dict(question.labels))
        found = self.get(kind, question.name, question.namespace)
        return [found] if found else []

    def _secret(self, kind: Resource, place: Place, version: str) -> bytes:
        return self._secrets.get((place, version), b"") if kind == _SECRET else b""

    def _is_worth_a_list(self, question: Question, told: Answer) -> bool:
        """A pass that reads one of its own Secrets goes on to read most of them."""
        place, version, _ = told[0]
        if not (question.name and self._own_labels) or (place, version) in self._secrets:
            return False
        own = self._ask(_SECRET, Question(question.namespace, "", tuple(self._own_labels.items()))) or ()
        lacking = {(place, version) for place, version, _ in own} - self._secrets.keys()
        return (place, version) in lacking and len(lacking) > 1

    def _holds(self, kind: Resource, answers: Sequence[_Told]) -> bool:
        answers = [told for told in answers if told.question[:2] not in told.written]
        now: dict[Question, Manifests] = {}
        for namespace in {told.question.namespace for told in answers}:
            try:
                now |= self._read_together(kind, {one.question for one in answers if one.question[0] == namespace})
            except NotServed:
                return False
        return all(told.agrees_with(now[told.question]) for told in answers)

    def _read_together(self, kind: Resource, asked: set[Question]) -> dict[Question, Manifests]:
        """At least the metadata, for questions about one namespace."""
        namespace = next(iter(asked)).namespace
        listed = self.list_metadata_up_to(len(asked) * _STRANGERS, kind, namespace) if len(asked) > 1 else None
        if listed is None:
            return {question: self._read(kind, question) for question in asked}
        bare = [{"metadata": item["metadata"]} for item in listed]
        answers = {question: [item for item in bare if question.covers(item["metadata"])] for question in asked}
        for question, found in answers.items():
            self._tell(kind, question, found)
        return answers

    def _ask(self, kind: Resource, question: Question) -> Answer | None:
        """None if the mirror cannot tell."""
        self._mirror.send_bytes(marshal.dumps((kind.path(), tuple(question), None)))
        told: Answer | None = marshal.loads(self._mirror.recv_bytes())
        return told

    def _tell(self, kind: Resource, question: Question, found: Manifests) -> None:
        if kind == _SECRET:
            self._secrets |= {_version_of(one): packed(one) for one in found if "kind" in one}
            # An annotation may hold its values too.
            found = [{"metadata": {**one["metadata"], "annotations": {}}} for one in found]
        self._mirror.send_bytes(marshal.dumps((kind.path(), tuple(question), found)))

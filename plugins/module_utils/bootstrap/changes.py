"""What a bootstrap would write, and deciding which of it to write."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..api.resources import Manifest
from ..kube.errors import StepError
from .server import RIGHTS_ADVICE, Server


@dataclass(frozen=True)
class Change:
    """One thing as it is (None if absent) and as it should be. Both are shown, so neither holds a secret."""

    subject: str
    before: Manifest | None
    after: Manifest
    write: Callable[[], object]
    # The capabilities that the write needs in OpenBao, by path.
    rights: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Whether it only adds to what exists, and so needs no permission to overwrite.
    adds: bool = False
    # What must exist for its sake.
    prerequisites: Sequence["Change"] = ()
    # Asks the cluster whether the write would be allowed. Returns the refusal, if any.
    refusal: Callable[[], str] = str

    @property
    def differs(self) -> bool:
        return self.before is not None and self.before != self.after and not self.adds

    @property
    def differing_fields(self) -> list[str]:
        before = self.before or {}
        return [name for name in {**self.after, **before} if before.get(name) != self.after.get(name)]


@dataclass(frozen=True)
class Survey:
    # In the order of writing.
    due: list[Change]
    # Those that differ and stay as they are.
    left: list[Change]

    @classmethod
    def of(cls, changes: Iterable[Change], overwrite: bool) -> "Survey":
        due: dict[str, Change] = {}
        left = []
        for change in changes:
            if change.differs and not overwrite:
                left.append(change)
                continue
            for one in _with_prerequisites(change):
                if one.before != one.after:
                    due.setdefault(one.subject, one)
        return cls(list(due.values()), left)

    def obstacles(self, server: Server) -> tuple[list[str], list[str]]:
        """The rights that the token lacks, and what the cluster would refuse."""
        rights = {path: needed for change in self.due for path, needed in change.rights.items()}
        return server.lacking(rights), [refusal for change in self.due if (refusal := change.refusal())]


def require_no_obstacles(lacking: Sequence[str], refusals: Sequence[str]) -> None:
    if lacking:
        more = f" and {len(lacking) - 3} more" if len(lacking) > 3 else ""
        raise StepError(f"the token lacks {', '.join(lacking[:3])}{more}; {RIGHTS_ADVICE}")
    if refusals:
        raise StepError(refusals[0])


def plain_write(server: Server, subject: str, path: str, wanted: Manifest, stored: Manifest | None) -> Change:
    """For a path that is created or updated with the same fields as it is read with. Other fields are the site's."""
    before = None if stored is None else {name: stored.get(name) for name in wanted}
    return Change(subject, before, wanted, lambda: server.write(path, wanted), {path: [write_right(stored)]})


def write_right(stored: object) -> str:
    return "create" if stored is None else "update"


def _with_prerequisites(change: Change) -> Iterator[Change]:
    yield from change.prerequisites
    yield change

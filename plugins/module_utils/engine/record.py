"""What a pass hands back to its caller, and what the caller hands in."""

import base64
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from ..api.resources import Manifest
from ..kube.errors import StepError
from ..kube.progress import Progress
from ..kube.service_names import DEFAULT_DOMAIN
from .parts import Parts

MANAGEMENT_CLUSTER = ""


def cluster_title(name: str) -> str:
    """A cluster as messages name it."""
    return f'target cluster "{name}"' if name else "the management cluster"


class Read(TypedDict):
    """One object (by name) or one list (by labels) that the pass depends on."""

    cluster: str
    resource: str
    namespace: str
    name: str
    labels: dict[str, str]
    # The resourceVersion of each object found, by `namespace/name`. Empty for a miss.
    versions: dict[str, str]
    # What the pass used of each, and the digest of that. Where an object has none, any new version counts.
    parts: Parts
    digests: dict[str, str]


class StepReport(TypedDict):
    # done, waiting or failed
    outcome: str
    msg: str
    condition: str
    seconds: float


class Change(TypedDict):
    # create, update or delete
    action: str
    cluster: str
    apiVersion: str
    kind: str
    namespace: str
    name: str


class JobRun(TypedDict):
    """A finished Job, reported by exactly one pass."""

    metric: str
    result: str
    seconds: float


@dataclass
class Record:
    kind: str
    namespace: str
    name: str
    # done, waiting, failed, invalid (the spec), paused, refused (another writer) or gone
    outcome: str = "done"
    msg: str = ""
    ready: bool = False
    # Why the resource is not done: Reconciling or Stalled, the reason and the message.
    progress: list[str] = field(default_factory=list)
    requeue: float | None = None
    errors: list[str] = field(default_factory=list)
    conditions: list[Manifest] = field(default_factory=list)
    # The other fields of the status.
    status: Manifest = field(default_factory=dict)
    steps: dict[str, StepReport] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    events: list[dict[str, str]] = field(default_factory=list)
    # In diff mode only.
    diffs: list[dict[str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    job_runs: list[JobRun] = field(default_factory=list)
    # For metrics, in Unix time: when the resource's credential was `issued`, or when a rotation is `due`.
    credential_times: dict[str, float] = field(default_factory=dict)
    reads: list[Read] = field(default_factory=list)
    # Of the resource as the pass read it, with the annotations that the pass then wrote.
    fingerprint: str = ""
    # Every further pass would end as this one did, until something in `reads` changes.
    stable: bool = False
    # Clusters that gave no answer.
    unreachable: list[str] = field(default_factory=list)
    memo: str = ""

    @property
    def cause(self) -> Progress | None:
        return Progress(*self.progress) if self.progress else None

    @property
    def is_stalled(self) -> bool:
        return self.cause is not None and self.cause.is_stalled

    @property
    def summary(self) -> str:
        state = {
            "done": "is ready" if self.ready else "is done",
            "failed": "failed",
            "waiting": "is stalled" if self.is_stalled else "is waiting",
        }.get(self.outcome, f"is {self.outcome}")
        return f"{self.kind} {self.namespace}/{self.name} {state}" + (self.msg and f": {self.msg}")

    def publish(self, path: str) -> dict[str, Any]:
        """The record as a task result, also written to the file if there is one."""
        if path:
            Path(path).write_text(json.dumps(vars(self)))
        return vars(self)

    @classmethod
    def read(cls, path: Path) -> "Record":
        return cls(**json.loads(path.read_text()))


@dataclass(frozen=True)
class Settings:
    """The operator's settings that affect a pass. Its Lease records them, so that a workstation renders the same."""

    operator_namespace: str = ""
    default_image_pull_policy: str = ""
    watch_namespace: str = ""
    clusters_namespace: str = "c5c3-clusters"
    cluster_domain: str = DEFAULT_DOMAIN
    selector: str = ""
    # Who may log in to a ControlPlane's dedicated OpenBao.
    barbican_operator_namespace: str = "barbican-system"
    barbican_operator_service_account: str = "barbican-operator"
    # The digest of the site; empty without one.
    site: str = ""


@dataclass(frozen=True)
class Caller:
    """What Smalt's own runner tells a pass. A bare playbook run has the defaults."""

    # Set by the operator alone, which already holds its Lease.
    settings: Settings | None = None
    clock_offset: float = 0.0
    # Set by a plan alone, for check mode.
    journal: str = ""
    # The address of the operator's mirror, and whether only a watch event is behind this pass.
    mirror: str = ""
    is_woken: bool = False

    def pack(self) -> str:
        return pack(asdict(self))

    @classmethod
    def unpack(cls, packed: str) -> "Caller":
        fields = unpack(packed)
        settings = fields.pop("settings", None)
        return cls(settings=settings and Settings(**settings), **fields)


def pack(value: dict[str, Any]) -> str:
    """Encode a mapping so that it crosses a command line and Jinja untouched."""
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode() if value else ""


def unpack(packed: str) -> dict[str, Any]:
    try:
        return dict(json.loads(base64.urlsafe_b64decode(packed))) if packed else {}
    except (RecursionError, TypeError, ValueError):
        raise StepError("the memo is not one that a pass returned; leave it out") from None

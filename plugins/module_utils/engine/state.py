"""Everything a pass knows. It travels between tasks as one string, which Ansible neither copies nor templates."""

import itertools
import json
import marshal
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..api.resources import Manifest
from .holding import is_sole_writer
from .record import Change, JobRun, StepReport

# The value of `stopped` once no further step may run.
WHOLE_PASS = "pass"
_frozen: dict[str, tuple[bytes, Manifest]] = {}
_numbers = itertools.count()


@dataclass
class PassState:
    """Holds no secret value, because it is an Ansible fact."""

    kubeconfig: str = ""
    context: str = ""
    seed_file: str = ""
    # Where a plan keeps the overlay, in place of `planned`.
    journal: str = ""
    # The address of the operator's mirror.
    mirror: str = ""
    record_file: str = ""
    # The site's folder.
    site: str = ""
    clock_offset: float = 0.0
    by_operator: bool = False
    settings: dict[str, str] = field(default_factory=dict)
    # The Lease that a workstation pass holds.
    lease: Manifest | None = None

    # The defaulted resource, with the status as it is stored.
    cr: Manifest = field(default_factory=dict)
    fingerprint: str = ""
    # The UID of the second owner of a plane's children.
    anchor: str = ""
    # The status fields as the pass will write them, and the conditions that it has set (None removes one).
    status: Manifest = field(default_factory=dict)
    conditions: dict[str, Manifest | None] = field(default_factory=dict)
    # Each cause for which the resource is not done: the step, and the fields of a Progress.
    progress: list[list[str]] = field(default_factory=list)
    events: list[dict[str, str]] = field(default_factory=list)

    # Nothing, the step whose remaining tasks are skipped, or WHOLE_PASS.
    stopped: str = ""
    # With --tags: the tags of the chosen steps, and those of them that have not run yet.
    chosen_tags: list[str] = field(default_factory=list)
    awaited_tags: list[str] = field(default_factory=list)
    # The tags have ended the pass, and no step has.
    is_cut_short: bool = False
    # Set where no step runs: invalid, paused or suspended.
    verdict: str = ""
    # The resource is being deleted and has no finalizer left, so there is no status to write.
    released: bool = False
    requeue: float | None = None
    steps: dict[str, StepReport] = field(default_factory=dict)
    last_task_end: float = 0.0
    # The kinds outside Smalt's table, as discovery described them.
    discovered: dict[str, dict[str, Any]] = field(default_factory=dict)
    # By step: each CRD that a cluster does not serve, with that cluster's name.
    missing_crds: dict[str, dict[str, str]] = field(default_factory=dict)
    # Clusters and servers that gave no answer, with the error, so that each costs one timeout a pass.
    unreachable: dict[str, str] = field(default_factory=dict)
    seconds_waited: dict[str, float] = field(default_factory=dict)

    # The lines of `readings`.
    reads: str = ""
    unwatchable: bool = False
    changes: list[Change] = field(default_factory=list)
    diffs: list[dict[str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    job_runs: list[JobRun] = field(default_factory=list)
    credential_times: dict[str, float] = field(default_factory=dict)
    # Check mode's overlay, for a pass by itself.
    planned: dict[str, Manifest | None] = field(default_factory=dict)
    memo: dict[str, Any] = field(default_factory=dict)

    @property
    def is_idle(self) -> bool:
        """Whether the pass only says that it keeps away, and leaves the rest of the status as it is."""
        return self.verdict in ("paused", "suspended")

    def dump(self) -> str:
        """While one process runs all tasks, the text only names a frozen copy. Its forks have that too."""
        with suppress(ValueError):
            if is_sole_writer():
                frozen, name = marshal.dumps(vars(self) | {"cr": None}, 2), f"frozen {next(_numbers)}"
                _frozen.clear()
                # The resource is most of it, and changes only with a write, which no failure of the task undoes.
                _frozen[name] = frozen, self.cr
                return name
        # The reads are most of it, so they follow as they are.
        return json.dumps(vars(self) | {"reads": ""}, separators=(",", ":")) + "\n" + self.reads

    @classmethod
    def load(cls, dumped: str) -> "PassState":
        if dumped in _frozen:
            frozen, cr = _frozen[dumped]
            return cls(**marshal.loads(frozen) | {"cr": cr})
        fields, _, reads = dumped.partition("\n")
        return cls(**json.loads(fields) | {"reads": reads})

"""Why an object is not done, as the kstatus conditions Reconciling and Stalled say it."""

import re
from typing import NamedTuple

from ..api.resources import Manifest
from .conditions import READY, find_condition, first_unmet, has_condition, is_current_and_true
from .readiness import observed

RECONCILING = "Reconciling"
STALLED = "Stalled"
SUSPENDED = "Suspended"
PAST_DEADLINE = "ProgressDeadlineExceeded"
WRITE_LOOP = "WriteLoop"
REASON_PATTERN = re.compile(r"[A-Za-z]([\w,:]{0,1000}\w)?", re.ASCII)

# The reasons of false conditions that no waiting ends. CobaltCore's other operators use the same words.
# Something that is only absent is not among them, since another tool may be about to deliver it.
_NEEDS_A_PERSON = re.compile(
    r"""
    Invalid\w+ | \w+(Invalid|Mismatch|NotAllowed|NotSupported|ParseError|Rejected|Stalled|NotExternallyReachable)
    | (DBSync|Expand|Migrate|Contract|Bootstrap|OVNDBSyncJob|ApplicationCredential|Catalog|ServiceAccounts)Failed
    | (Service|ServiceAccount)Collision | (Ambiguous|Duplicate)ControlPlane
    | ChassisOnAnotherCluster | ForeignServiceAccount | MissingKeystoneService | NamespaceNotOwned | NoAccountDeclared
    | OVNCentralNamespaceForbidden | PatchFailed | UnsupportedTarget | UpgradeTargetChanged
    """,
    re.VERBOSE,
)
# These need one if they last. Keystone may be about to take a new password, or to replicate a new credential.
NEED_A_PERSON_IF_LASTING = ("AuthenticationFailed", "CloudsYamlSyncStuck", "CredentialDrift", "CredentialRefused")


class Progress(NamedTuple):
    # RECONCILING, or STALLED when only a person can help.
    state: str
    reason: str
    message: str

    @classmethod
    def of_reason(cls, reason: str, message: str) -> "Progress":
        """What a false condition with this reason amounts to."""
        return cls(STALLED if _NEEDS_A_PERSON.fullmatch(reason) else RECONCILING, reason, message)

    @property
    def is_stalled(self) -> bool:
        return self.state == STALLED

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.reason, self.message)))

    def about(self, manifest: Manifest) -> "Progress":
        """As the parent of this object passes it on."""
        return self._replace(message=": ".join(filter(None, (title_of(manifest), self.message))))


def title_of(manifest: Manifest) -> str:
    metadata = manifest["metadata"]
    return f"{manifest['kind']} {'/'.join(filter(None, (metadata.get('namespace'), metadata['name'])))}"


def published(manifest: Manifest) -> Progress | None:
    """The object's own Stalled or Reconciling, if that is about its present generation."""
    for state in (STALLED, RECONCILING):
        condition = find_condition(manifest, state)
        if condition and is_current_and_true(condition, manifest):
            return Progress(state, condition.get("reason", ""), condition.get("message", ""))
    return None


def is_seen_suspended(manifest: Manifest) -> bool:
    """Its controller has said so, and the rest of its status is from before."""
    return has_condition(manifest, SUSPENDED) and "deletionTimestamp" not in manifest["metadata"]


def progress_of(manifest: Manifest) -> Progress | None:
    """Why a stored resource is not done, by its status alone. None if it is Ready with neither condition."""
    if is_seen_suspended(manifest):
        return Progress(STALLED, SUSPENDED, "it is suspended; remove its spec.suspend to go on")
    if said := published(manifest):
        return said
    if "deletionTimestamp" in manifest["metadata"]:
        return Progress(RECONCILING, "Deleting", "it is being deleted")
    is_seen = "observedGeneration" not in manifest.get("status", {}) or observed(manifest)
    if is_seen and has_condition(manifest):
        return None
    ready = find_condition(manifest, READY) or {}
    is_refused = ready.get("status") == "False" and is_current_and_true({**ready, "status": "True"}, manifest)
    if is_seen and (unmet := first_unmet(manifest) or (ready if is_refused else None)):
        cause = Progress.of_reason(unmet.get("reason", ""), unmet.get("message", ""))
        # Other operators give such reasons for what heals, too.
        return cause if "c5c3.io/" in manifest["apiVersion"] else cause._replace(state=RECONCILING)
    return Progress(RECONCILING, "NotObserved", "its controller has not reported on the latest change")


def passed_on(child: Manifest) -> Progress | None:
    """The child's progress under its name, for its parent to report."""
    cause = progress_of(child)
    return cause.about(child) if cause else None

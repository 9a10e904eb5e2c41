"""The start of a pass: read the resource, make sure that nobody else is writing, default it and validate it."""

from dataclasses import asdict

from ..api.kind import Kind
from ..api.kinds import KINDS
from ..api.resources import Manifest
from ..kube.client import describe
from ..kube.conditions import READY, find_condition
from ..kube.errors import ApiError, StepError, Wait
from ..kube.progress import SUSPENDED
from ..kube.redaction import public
from ..kube.selectors import selects
from . import hooks, leases
from .mirroring import MIRROR_CREDIT
from .ownership import labels_of
from .parts import fingerprint_of
from .record import Settings
from .remembering import is_upgrading, recalled
from .run import Pass
from .state import WHOLE_PASS
from .unknown_fields import name_unknown_fields

PAUSE_ANNOTATION = "smalt/paused"
PAUSED = "Paused"
SUSPENSION = "spec.suspend is true, so nothing is created, changed or deleted for it"


class Gone(StepError):
    """The resource does not exist."""


def is_paused(cr: Manifest) -> bool:
    return bool(cr["metadata"].get("annotations", {}).get(PAUSE_ANNOTATION) == "true")


def is_suspended(cr: Manifest) -> bool:
    """Unlike a pause, it binds a workstation too, and holds up no deletion."""
    has_field = cr["kind"] in KINDS and "suspend" in KINDS[cr["kind"]].definition.spec.fields
    return has_field and cr.get("spec", {}).get("suspend") is True and "deletionTimestamp" not in cr["metadata"]


def is_left_alone(cr: Manifest) -> bool:
    """Paused, and the operator has said so. Until then a pass that it began earlier may still be running."""
    return is_paused(cr) and (find_condition(cr, PAUSED) or {}).get("status") == "True"


def begin(run: Pass, settings: Settings | None, force_site: bool = False, is_woken: bool = False) -> None:
    """`settings` is the calling operator's. A workstation pass has none, and reads them from the operator's Lease."""
    state, kind_name = run.state, run.cr["kind"]
    kind = KINDS.get(kind_name)
    if kind is None:
        raise StepError(f"Smalt reconciles no kind {kind_name}; it has {', '.join(sorted(KINDS))}")
    state.by_operator = settings is not None
    stored = _read(run, kind)
    # An edit, a retry, a resync, an upgrade and a deletion all go by what the API server says.
    is_routine = is_woken and not is_upgrading(stored) and "deletionTimestamp" not in stored["metadata"]
    if is_routine and state.memo.get(MIRROR_CREDIT, {}).get(fingerprint_of(stored), 0) > 0 and run.management.mirrored:
        run.management.mirrored.rely(labels_of(stored))
    if settings is not None:
        if not selects(settings.selector, stored["metadata"].get("labels")):
            raise Gone(f"its labels no longer match the selector {settings.selector}")
        leases.require_no_workstation(run.management.client, stored)
    else:
        settings = _exclude_other_writers(run, stored, force_site)
        if state.lease:
            # The last holder may have written since the first read.
            stored = _read(run, kind)
    state.settings, state.fingerprint = asdict(settings), fingerprint_of(stored)
    state.cr = kind.default(public(stored))
    state.cr["status"] = recalled(stored)
    state.status = {key: value for key, value in state.cr["status"].items() if key != "conditions"}

    if is_suspended(stored):
        run.set_condition(SUSPENDED, True, SUSPENDED, SUSPENSION, "Normal")
        state.verdict, state.stopped = "suspended", WHOLE_PASS
    else:
        state.conditions[SUSPENDED] = None
    if not is_paused(stored):
        state.conditions[PAUSED] = None
    elif state.by_operator:
        run.set_condition(PAUSED, True, PAUSED, f"The annotation {PAUSE_ANNOTATION} keeps the operator away", "Normal")
        state.verdict, state.stopped = "paused", WHOLE_PASS
    if state.is_idle:
        return
    state.conditions[hooks.AFTER_READY] = None
    name_unknown_fields(run)
    errors = [] if stored["metadata"].get("deletionTimestamp") else kind.validate_stored(state.cr).errors
    if errors:
        refuse_spec(run, "; ".join(map(str, errors)))
        return
    try:
        hooks.hold_for_deletion(run)
    except Wait as backing_off:
        run.stop_for(backing_off)


def refuse_spec(run: Pass, message: str) -> None:
    """End the pass, and leave the children alone."""
    run.set_condition(READY, False, "InvalidSpec", message, "Warning")
    run.state.verdict, run.state.stopped = "invalid", WHOLE_PASS


def _read(run: Pass, kind: Kind) -> Manifest:
    stored = run.management.get(kind.resource, run.name, fresh=True)
    if stored is None:
        missing_crd = any(run.state.missing_crds.values())
        cause = f": the CRD {kind.resource.qualified_name} is not installed" if missing_crd else ""
        raise Gone(f"{describe(kind.resource, run.namespace, run.name)} does not exist{cause}")
    return stored


def _exclude_other_writers(run: Pass, stored: Manifest, force_site: bool) -> Settings:
    client = run.management.client
    if not run.check_mode:
        run.state.lease = leases.take_pass_lease(client, stored)
    try:
        operator = leases.find_operator(client, stored["kind"], run.namespace, stored["metadata"].get("labels"))
    except ApiError as error:
        if error.code != 403 or not run.check_mode:
            raise StepError(f"cannot tell whether an operator is running: {error}") from None
        run.warnings.append("This user may not list Leases, so the operator's settings are assumed to be the defaults.")
        return Settings()
    if operator and operator.holder and not run.check_mode and not is_left_alone(stored):
        if is_paused(stored):
            raise leases.LeaseHeld(f"the operator {operator.holder} has not yet confirmed the pause; try again shortly")
        raise leases.LeaseHeld(
            f"the operator {operator.holder} holds the Lease {operator.lease} and reconciles this {stored['kind']};"
            f' use --check, or annotate the {stored["kind"]} with {PAUSE_ANNOTATION}="true" first'
        )
    if operator and (difference := operator.site_difference(run.site.digest)):
        if not (run.check_mode or force_site):
            raise StepError(f"{difference}; {leases.OTHER_SITE_ADVICE}")
        run.warnings.append(f"The sites differ: {difference}.")
    return operator.trusted_settings() if operator else Settings()

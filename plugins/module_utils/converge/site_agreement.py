"""Refusing a site other than the operator's before anything is written."""

from collections.abc import Iterable

from ..api.resources import Manifest
from ..engine import leases
from ..engine.steps import PLAYBOOKS
from ..kube.errors import StepError
from .connection import Connection, Ref
from .driving import Progress


def require_agreed_site(connection: Connection, manifests: Iterable[Manifest], progress: Progress) -> None:
    """Someone who has no site may still hand a resource to a running operator, which then uses its own."""
    digest, told = connection.site.digest, set[str]()
    for manifest in (one for one in manifests if one["kind"] in PLAYBOOKS):
        ref = Ref.of(manifest)
        operator = leases.find_operator(connection.client, ref.kind, ref.namespace, manifest["metadata"].get("labels"))
        if not operator or not (difference := operator.site_difference(digest)) or difference in told:
            continue
        if not (connection.force_site or (operator.holder and not digest)):
            raise StepError(f"nothing was changed: {difference}; {leases.OTHER_SITE_ADVICE}")
        told.add(difference)
        progress(ref, "warning", difference + ("; the running operator uses its own" if operator.holder else ""))

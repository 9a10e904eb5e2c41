"""One writer at a time: the operator's Lease, and the Lease that a workstation takes for one resource.

Each side takes its own Lease before it looks at the other's, so they never both go ahead.
"""

import json
import os
import socket
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields

from ..api.resources import Manifest, resource
from ..kube.client import Client
from ..kube.clock import Clock
from ..kube.digests import digest
from ..kube.errors import ApiError, StepError
from ..kube.selectors import parse_selector, selects
from .record import Settings

LEASE = resource("Lease")
NEUTRON_LEASE = "neutron.openstack.c5c3.io"
CONTROL_PLANE_LEASE = "c5c3.openstack.c5c3.io"
OPERATOR_LABELS = {"smalt/operator": "true"}
_SETTINGS_ANNOTATION = "smalt/settings"
_KINDS_ANNOTATION = "smalt/kinds"
PASS_LEASE_SECONDS = 60
_TRUSTED_NAMESPACE = "SMALT_OPERATOR_NAMESPACE"
# These say where Secrets are sent, and who may log in to a vault.
_GRANTING_SETTINGS = ("clusters_namespace", "barbican_operator_namespace", "barbican_operator_service_account")
# Leases compare the clocks of several processes, so a moved clock must not apply to them.
_CLOCK = Clock()


OTHER_SITE_ADVICE = (
    "name the operator's folder with --site or smalt_site, or go on with --force-site or smalt_force_site"
)


class LeaseHeld(StepError):
    pass


def new_identity() -> str:
    return f"{socket.gethostname()}_{uuid.uuid4().hex[:8]}"


def holder_of(lease: Manifest) -> str:
    """Who holds the Lease, or nothing if it is released or expired."""
    spec = lease.get("spec", {})
    live = "renewTime" in spec and _CLOCK.seconds_since(spec["renewTime"]) < spec.get("leaseDurationSeconds", 0)
    return spec.get("holderIdentity", "") if live else ""


def held_by(identity: str, seconds: int, earlier: Manifest) -> Manifest:
    """A Lease spec that starts or renews this identity's hold."""
    now = _CLOCK.precise_timestamp()
    spec = {"holderIdentity": identity, "leaseDurationSeconds": seconds, "renewTime": now}
    if earlier.get("holderIdentity") != identity:
        spec |= {"acquireTime": now, "leaseTransitions": earlier.get("leaseTransitions", -1) + 1}
    return {**earlier, **spec}


def operator_lease_name(controller_lease: str, selector: str) -> str:
    """Each selector has a Lease of its own, so that operators with different ones work side by side."""
    requirements = [(each.key, each.negated, each.values) for each in parse_selector(selector)]
    return f"{digest(json.dumps(requirements))[:8]}.{controller_lease}" if requirements else controller_lease


def operator_annotations(kinds: list[str], settings: Settings) -> dict[str, str]:
    return {_KINDS_ANNOTATION: ",".join(kinds), _SETTINGS_ANNOTATION: json.dumps(asdict(settings), sort_keys=True)}


@dataclass(frozen=True)
class Operator:
    """An operator as its Lease describes it."""

    lease: str
    holder: str
    settings: Settings

    def trusted_settings(self) -> Settings:
        """Whoever may edit any one namespace can create such a Lease, so it must not grant anything by itself."""
        namespace = self.lease.partition("/")[0]
        for name in _GRANTING_SETTINGS:
            value = getattr(self.settings, name)
            if value not in ("", getattr(Settings, name)) and os.environ.get(_TRUSTED_NAMESPACE) != namespace:
                raise StepError(
                    f"the Lease {self.lease} says that the operator runs with --{name.replace('_', '-')}={value};"
                    f" if your operator does run in that namespace, set {_TRUSTED_NAMESPACE}={namespace}"
                )
        return self.settings

    def site_difference(self, digest: str) -> str:
        """What to tell a workstation whose site has this digest; nothing if it is the operator's."""
        if digest == self.settings.site:
            return ""
        theirs, ours = (f"the site {one}" if one else "no site" for one in (self.settings.site, digest))
        return f"the operator's Lease {self.lease} records {theirs}, and this run has {ours}"


def find_operator(client: Client, kind: str, namespace: str, labels: Mapping[str, str] | None) -> Operator | None:
    """The operator responsible for a resource: a running one, or else the one that ran last."""
    leases = sorted(client.list(LEASE, labels=OPERATOR_LABELS), key=lambda lease: lease["spec"].get("renewTime", ""))
    responsible = []
    for lease in leases:
        annotations = lease["metadata"].get("annotations", {})
        settings = recorded_settings(annotations)
        in_scope = settings.watch_namespace in ("", namespace) and selects(settings.selector, labels)
        if in_scope and kind in annotations.get(_KINDS_ANNOTATION, "").split(","):
            name = f"{lease['metadata']['namespace']}/{lease['metadata']['name']}"
            responsible.append(Operator(name, holder_of(lease), settings))
    if not any(operator.holder for operator in responsible):
        responsible += _cobaltcore_operators(client, kind, responsible[-1].settings if responsible else None)
    return max(reversed(responsible), key=lambda operator: bool(operator.holder), default=None)


def _cobaltcore_operators(client: Client, kind: str, settings: Settings | None) -> Iterator[Operator]:
    """Their Leases have the same names as Smalt's, and say nothing of their scope."""
    name = NEUTRON_LEASE if kind.startswith("Neutron") else CONTROL_PLANE_LEASE
    for lease in client.call("GET", LEASE, query={"fieldSelector": f"metadata.name={name}"})["items"]:
        namespace = lease["metadata"]["namespace"]
        if (holder := holder_of(lease)) and not OPERATOR_LABELS.items() <= lease["metadata"].get("labels", {}).items():
            yield Operator(f"{namespace}/{name}", holder, settings or Settings(operator_namespace=namespace))


def recorded_settings(annotations: dict[str, str]) -> Settings:
    """Settings that a newer version added are left out. Unreadable ones give the defaults, which cover all."""
    try:
        recorded = dict(json.loads(annotations.get(_SETTINGS_ANNOTATION, "{}")))
        names = (known.name for known in fields(Settings))
        settings = Settings(**{name: recorded[name] for name in names if isinstance(recorded.get(name), str)})
        parse_selector(settings.selector)
    except (RecursionError, TypeError, ValueError):
        return Settings()
    return settings


def _pass_lease_name(cr: Manifest) -> str:
    name = f"smalt-{cr['kind'].lower()}-{cr['metadata']['name']}"
    return name if len(name) <= 253 else f"smalt-{digest(name)}"


def require_no_workstation(client: Client, cr: Manifest) -> Manifest | None:
    """Returns the Lease that an earlier workstation pass left behind, if any."""
    lease = client.get(LEASE, _pass_lease_name(cr), cr["metadata"]["namespace"])
    if lease and (holder := holder_of(lease)):
        raise LeaseHeld(
            f"a pass on the workstation {holder} is reconciling this {cr['kind']};"
            f" if it was interrupted, its Lease {lease['metadata']['name']} expires within {PASS_LEASE_SECONDS}s"
        )
    return lease


def take_pass_lease(client: Client, cr: Manifest) -> Manifest | None:
    """None where the namespace is being deleted and so accepts no new object: deletion is never blocked."""
    namespace, name = cr["metadata"]["namespace"], _pass_lease_name(cr)
    expired = require_no_workstation(client, cr)
    owner = {
        "apiVersion": cr["apiVersion"],
        "kind": cr["kind"],
        **{key: cr["metadata"][key] for key in ("name", "uid")},
    }
    lease = expired or {"apiVersion": LEASE.api_version, "kind": LEASE.kind, "metadata": {"name": name}}
    lease["metadata"]["ownerReferences"] = [owner]
    lease["spec"] = held_by(new_identity(), PASS_LEASE_SECONDS, lease.get("spec", {}))
    try:
        return client.call("PUT" if expired else "POST", LEASE, namespace, name if expired else "", body=lease)
    except ApiError as error:
        if "NamespaceTerminating" in error.causes:
            return None
        if error.code == 409:
            raise LeaseHeld(f"another workstation has just begun to reconcile this {cr['kind']}") from None
        raise


def is_due_for_renewal(lease: Manifest) -> bool:
    return _CLOCK.seconds_since(lease["spec"]["renewTime"]) >= PASS_LEASE_SECONDS / 4


def renew_pass_lease(client: Client, lease: Manifest) -> Manifest:
    if not is_due_for_renewal(lease):
        return lease
    if not holder_of(lease):
        # The operator never writes this Lease, so a renewal would succeed even though it has moved in since.
        raise LeaseHeld(f"this pass was suspended for so long that its Lease {lease['metadata']['name']} expired")
    renewed = {**lease, "spec": held_by(lease["spec"]["holderIdentity"], PASS_LEASE_SECONDS, lease["spec"])}
    try:
        return client.call("PUT", LEASE, lease["metadata"]["namespace"], lease["metadata"]["name"], body=renewed)
    except ApiError as error:
        raise LeaseHeld(f"this pass lost its Lease {lease['metadata']['name']}: {error}") from None


def release_pass_lease(client: Client, lease: Manifest) -> None:
    metadata = lease["metadata"]
    options = {"preconditions": {key: metadata[key] for key in ("uid", "resourceVersion")}}
    try:
        client.call("DELETE", LEASE, metadata["namespace"], metadata["name"], body=options)
    except StepError:
        # It is gone with its resource, or it expires by itself.
        return

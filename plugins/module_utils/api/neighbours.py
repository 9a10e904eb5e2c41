"""The operators whose kinds Smalt uses, the oldest release of each that works, and what supplies the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .services import SERVICES

BOOTSTRAP = "`smalt bootstrap -f FILE`"
SHARED_STORE = "openbao-cluster-store"
_EXAMPLES = {
    ("ClusterIssuer", "openbao-ca-issuer"): "openbao-issuer.yaml",
    ("ClusterSecretStore", SHARED_STORE): "openbao-store.yaml",
}


@dataclass(frozen=True)
class Neighbour:
    name: str
    # Its API group, and any below that.
    group: str
    oldest: str = ""
    # What the release before that lacks.
    because: str = ""
    # Fields that the release before lacks, by which a CRD tells its age: the kind, then the path.
    fields: tuple[str, ...] = ()

    @property
    def release(self) -> str:
        return f"{self.name} {self.oldest} or later" if self.oldest else self.name


NEIGHBOURS = (
    Neighbour("External Secrets", "external-secrets.io", "0.16.0", "`external-secrets.io/v1`"),
    Neighbour("cert-manager", "cert-manager.io", "1.0.0", "`cert-manager.io/v1`"),
    Neighbour(
        "K-ORC",
        "openstack.k-orc.cloud",
        "commit 482412c0",
        "Region, RoleAssignment and an Endpoint's `regionRef`, which release 2.6.0 lacks",
        ("Endpoint.spec.resource.regionRef",),
    ),
    Neighbour(
        "mariadb-operator",
        "k8s.mariadb.com",
        "0.0.30",
        "A Database's `cleanupPolicy`, without which a deleted Neutron loses its schema",
        ("Database.spec.cleanupPolicy",),
    ),
    Neighbour(
        "the RabbitMQ cluster operator", "rabbitmq.com", "1.8.1", "`host` and `port` in the default user's Secret"
    ),
    Neighbour("CobaltCore's memcached-operator", "memcached.c5c3.io", "0.2.0", "`memcached.c5c3.io/v1beta1`"),
    Neighbour(
        "openbao-operator",
        "openbao.org",
        "0.5.0",
        "An OpenBaoCluster's `resources`",
        ("OpenBaoCluster.spec.resources",),
    ),
    Neighbour("the Gateway API", "gateway.networking.k8s.io", "1.0.0", "HTTPRoute in `gateway.networking.k8s.io/v1`"),
    Neighbour(
        "the Vertical Pod Autoscaler",
        "autoscaling.k8s.io",
        "0.10.0",
        "`updatePolicy.minReplicas`",
        ("VerticalPodAutoscaler.spec.updatePolicy.minReplicas",),
    ),
    *(
        Neighbour(f"CobaltCore's {service}-operator", f"{service}.openstack.c5c3.io")
        for service in sorted(["ovn", *(name for name, one in SERVICES.items() if not one.is_ours)])
    ),
)


def provider_of(name: str) -> Neighbour | None:
    """Of an API group or a CRD."""
    return next((one for one in NEIGHBOURS if f".{name}".endswith(f".{one.group}")), None)


def missing_crd(crd: str) -> str:
    provider = provider_of(crd)
    return f"the CRD {crd} is not installed" + (f"; install {provider.release}" if provider else "")


def other_versions(crd: str, served: Sequence[str], needed: str) -> tuple[str, str]:
    """What is wrong with a CRD that is installed without the version that Smalt uses, and the remedy."""
    provider = provider_of(crd)
    if provider and provider.oldest and any(_maturity(version) < _maturity(needed) for version in served):
        remedy = f"upgrade to {provider.release}"
    else:
        remedy = f"install a release of {provider.name if provider else 'its operator'} that serves {needed}"
    return f"serves only {', '.join(served)}, and Smalt needs {needed}", remedy


def _maturity(version: str) -> tuple[int, str, int]:
    found = re.fullmatch(r"v(\d+)(?:(alpha|beta)(\d+))?", version)
    return (int(found[1]), found[2] or "stable", int(found[3] or 0)) if found else (0, "", 0)


def example_for(kind: str, name: str) -> str:
    """The command that creates this object from a shipped example, or nothing."""
    return f"`smalt apply -f examples/{_EXAMPLES[kind, name]}`" if (kind, name) in _EXAMPLES else ""

"""Telling a CRD that is absent from one of another age. A request for either is answered with 404."""

from ..api.neighbours import missing_crd, other_versions
from ..api.resources import RESOURCES, Resource
from .client import Client
from .errors import StepError


def served_instead(client: Client, kind: Resource) -> list[str]:
    """The versions in which the cluster has this kind, if the one that Smalt uses is not among them."""
    try:
        offered = [version for version in client.versions(kind.group) if kind.plural in client.plurals(version)]
    except StepError:
        return []
    return [] if kind.api_version in offered else [version.rpartition("/")[2] for version in offered]


def why_not_served(client: Client, crd: str) -> str:
    """It costs a discovery, so ask only for a message that someone will read."""
    kind = next((known for known in RESOURCES if known.qualified_name == crd), None)
    if kind and (served := served_instead(client, kind)):
        return "the CRD {} {}; {}".format(crd, *other_versions(crd, served, kind.version))
    return missing_crd(crd)

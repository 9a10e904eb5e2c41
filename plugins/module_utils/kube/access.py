"""Asking the API server what the current user may do."""

from ..api.resources import Resource
from .client import Client

_REVIEW = Resource("authorization.k8s.io/v1", "SelfSubjectAccessReview", "selfsubjectaccessreviews", namespaced=False)


def is_allowed(client: Client, verb: str, resource: Resource, namespace: str = "", subresource: str = "") -> bool:
    """The empty namespace asks about all namespaces."""
    attributes = {"verb": verb, "group": resource.group, "resource": resource.plural, "subresource": subresource}
    spec = {"resourceAttributes": {**attributes, "namespace": namespace if resource.namespaced else ""}}
    review = {"apiVersion": _REVIEW.api_version, "kind": _REVIEW.kind, "spec": spec}
    return bool(client.call("POST", _REVIEW, body=review)["status"]["allowed"])

"""The few objects that a bootstrap creates in a cluster. It never replaces one."""

import base64
from collections.abc import Mapping

from ..api.resources import Manifest, resource_of
from ..engine.overlay import FILE_MANAGER
from ..kube.client import Client, describe
from ..kube.errors import ApiError, NotServed, StepError
from ..kube.redaction import scrub
from .changes import Change


def title(manifest: Manifest, cluster: str = "") -> str:
    metadata = manifest["metadata"]
    return describe(resource_of(manifest), metadata.get("namespace", ""), metadata["name"]) + (
        cluster and f" on the cluster {cluster}"
    )


def live_twin(client: Client, manifest: Manifest, cluster: str = "") -> Manifest | None:
    metadata = manifest["metadata"]
    try:
        return client.get(resource_of(manifest), metadata["name"], metadata.get("namespace", ""))
    except NotServed:
        return None
    except StepError as error:
        raise StepError(f"reading {title(manifest, cluster)}: {error}") from None


def encoded(values: Mapping[str, str]) -> dict[str, str]:
    return {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}


def creation(
    client: Client, manifest: Manifest, cluster: str = "", remedy: str = "use a kubeconfig that may"
) -> Change:
    """For an object that is known to be absent. `remedy` follows a refusal."""
    subject = title(manifest, cluster)
    # A Secret from a file may repeat its values in an annotation.
    shown = {"keys": sorted(manifest["data"])} if manifest.get("data") else manifest
    kind, namespace = resource_of(manifest), manifest["metadata"].get("namespace", "")

    def send(**query: str) -> None:
        try:
            client.call("POST", kind, namespace, body=manifest, query={"fieldManager": FILE_MANAGER, **query})
        except ApiError as error:
            advice = "; run this again" if error.code == 409 else ""
            raise ApiError(f"creating {subject}: {scrub(error.cause, manifest)}{advice}", error.code) from None

    def refusal() -> str:
        try:
            send(dryRun="All")
        except ApiError as error:
            # The server asks for the permission before it misses a namespace that is yet to be created.
            return "" if error.code == 404 else f"{error}; {remedy}"
        return ""

    return Change(subject, None, shown, send, refusal=refusal)

"""Kubernetes Events about the resource of a pass."""

from ..api.resources import Manifest, resource
from ..kube.conditions import truncate
from ..kube.errors import ApiError, StepError
from .run import Pass

_EVENT = resource("Event")
_MAX_MESSAGE_BYTES = 1024


def send_event(run: Pass, event: dict[str, str]) -> None:
    """An event that cannot be sent is a warning: the status already holds the truth."""
    cr, now = run.cr, run.clock.timestamp()
    component = f"{cr['kind'].lower()}-controller"
    body = {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"generateName": f"{run.name[:200].rstrip('.-')}-"},
        "involvedObject": {
            "apiVersion": cr["apiVersion"],
            "kind": cr["kind"],
            **{key: cr["metadata"][key] for key in ("namespace", "name", "uid")},
        },
        "type": event["type"],
        "reason": event["reason"],
        "message": truncate(event["message"], _MAX_MESSAGE_BYTES),
        "source": {"component": component},
        "reportingComponent": component,
        "firstTimestamp": now,
        "lastTimestamp": now,
        "count": 1,
    }
    try:
        _post(run, body)
    except StepError as error:
        run.warnings.append(f"The event {event['reason']} was not sent: {error}")


def _post(run: Pass, body: Manifest) -> None:
    """A namespace that is being deleted takes no event. Those about the Namespace itself are kept in `default`."""
    try:
        run.management.client.call("POST", _EVENT, run.namespace, body=body)
    except ApiError as error:
        if error.code != 404 and "is being terminated" not in error.cause:
            raise
        about = {"apiVersion": "v1", "kind": "Namespace", "name": run.namespace}
        message = truncate(f"{run.cr['kind']} {run.namespace}/{run.name}: {body['message']}", _MAX_MESSAGE_BYTES)
        run.management.client.call("POST", _EVENT, "default", body=body | {"involvedObject": about, "message": message})

"""Kubernetes Events about the resource of a pass."""

from ..api.resources import resource
from ..kube.conditions import truncate
from ..kube.errors import StepError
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
        run.management.client.call("POST", _EVENT, run.namespace, body=body)
    except StepError as error:
        run.warnings.append(f"The event {event['reason']} was not sent: {error}")

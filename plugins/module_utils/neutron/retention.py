"""Whether a schema outlives the resource that it was made for."""

from ..api.resources import Manifest

DROP_ANNOTATION = "smalt/drop-database"


def cleanup_policy(metadata: Manifest) -> str:
    """The `cleanupPolicy` of a Database.

    The MariaDB operator drops a schema by default, so one `kubectl delete` would drop every network.
    """
    return "Delete" if metadata.get("annotations", {}).get(DROP_ANNOTATION) == "true" else "Skip"

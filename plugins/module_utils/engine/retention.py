"""What cannot be made again, and so outlives the resource that it was made for."""

from ..api.resources import Manifest

DROP_ANNOTATION = "smalt/drop-database"


def drops_data(metadata: Manifest) -> bool:
    return bool(metadata.get("annotations", {}).get(DROP_ANNOTATION) == "true")


def cleanup_policy(metadata: Manifest) -> str:
    """The `cleanupPolicy` of a Database.

    The MariaDB operator drops a schema by default, so one `kubectl delete` would drop every network.
    """
    return "Delete" if drops_data(metadata) else "Skip"


def kept_keys_prefix(plane: str) -> str:
    """Of the Secrets with the plane's copies of Keystone's keys."""
    return f"{plane}-keystone-kept-"


def outlives(owner: Manifest, child: Manifest) -> bool:
    """A plane's MariaDBs, its copies of Keystone's keys, and Barbican's OpenBao with all that it needs to run."""
    plane, kind, name = owner["metadata"]["name"], child["kind"], child["metadata"]["name"]
    is_key_copy = kind == "Secret" and name.startswith(kept_keys_prefix(plane))
    is_data = kind == "MariaDB" or is_key_copy or name.startswith(f"{plane}-barbican-bao")
    return bool(owner["kind"] == "ControlPlane" and is_data)

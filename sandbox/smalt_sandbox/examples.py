"""The collection's example manifests."""

from importlib import import_module
from pathlib import Path

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests

EXAMPLES = Path(import_module("ansible_collections.smalt.openstack").__path__[0]).resolve() / "examples"
# The namespace that they name.
NAMESPACE = "openstack"


def read_example(file: str) -> Manifest:
    return read_manifests(EXAMPLES / file)[0]

from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

EXAMPLES = Path(__file__).parents[2] / "examples"
DROP = object()


@cache
def example(name):
    return next(yaml.safe_load_all((EXAMPLES / f"{name}.yaml").read_text()))


def full_path(path):
    """Paths in a case are under `spec`, and a service's name stands for its block."""
    head = path.split(".")[0]
    if head in ("metadata", "status", "spec"):
        return path
    services = ("keystone", "horizon", "glance", "placement", "barbican", "neutron", "cinder", "nova")
    return f"spec.services.{path}" if head in services else f"spec.{path}"


def edited(manifest, edits):
    manifest = deepcopy(manifest)
    for path, value in edits.items():
        *parents, last = [int(key) if key.isdigit() else key for key in full_path(path).split(".")]
        block = manifest
        for key in parents:
            block = block[key] if isinstance(key, int) else block.setdefault(key, {})
        if value is DROP:
            del block[last]
        else:
            block[last] = deepcopy(value)
    return manifest


@dataclass
class Case:
    """`errors` are "<type> <path>" and `warnings` are paths; both are complete. `old` makes the case an update."""

    rule: str
    base: dict
    edits: dict
    errors: list = field(default_factory=list)
    warnings: list = field(default_factory=list)
    old: dict | None = None
    # Other objects that the cluster holds.
    cluster: list = field(default_factory=list)
    # Text that the findings must contain.
    says: str = ""

    def __str__(self):
        return self.rule

    @property
    def before(self):
        return None if self.old is None else edited(self.base, self.old)

    @property
    def after(self):
        return edited(self.before or self.base, self.edits)

    @property
    def needs_cluster(self):
        """Whether it takes other objects, or their absence, to find the errors."""
        about_a_profile = "profileRef" in self.after["spec"].get("sizing", {})
        return any(self.cluster or about_a_profile or error.startswith("NotFound") for error in self.errors)

    @property
    def expected_errors(self):
        return sorted((error.split()[0], full_path(error.split(" ", 1)[1])) for error in self.errors)

    @property
    def expected_warnings(self):
        return sorted(map(full_path, self.warnings))


def gateway(hostname, **parent):
    return {"hostname": hostname, "parentRef": {"name": "public", **parent}}


def profile(name, **spec):
    return {"apiVersion": "c5c3.io/v1alpha1", "kind": "SizingProfile", "metadata": {"name": name}, "spec": spec}


VAULT = {"external": {"url": "https://bao.example.com", "credentialsSecretRef": {"name": "approle"}}}
RBD = {
    "pool": "volumes",
    "user": "cinder",
    "monitors": ["mon.example.com:6789"],
    "networks": ["10.0.0.0/24"],
    "keySecretRef": {"name": "ceph"},
}
MINIMAL = example("controlplane-minimal")
EXTERNAL = example("controlplane-external")
BROWNFIELD = example("controlplane-brownfield")
# Without the dedicated store, which always draws a warning, and without sizing for services that a case may drop.
FULL = edited(example("controlplane-full"), {"barbican.secretStore": VAULT, "sizing": DROP})
REGISTRATION = example("keystone-service")
ROTATION = example("credential-rotation")
PROFILE = profile("site")

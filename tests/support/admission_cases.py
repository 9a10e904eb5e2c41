"""Reads the table of admission cases in tests/admission_cases/."""

import copy
from dataclasses import dataclass
from pathlib import Path

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from tests.support.specs import AGENT, NEUTRON

FOLDER = Path(__file__).parents[1] / "admission_cases"


@dataclass(frozen=True)
class Case:
    """One object: the example of its kind with the merge patch `spec`. With `old`, an update from that patch."""

    id: str
    base: dict
    spec: dict
    name: str = ""
    old: dict | None = None
    # By path, part of the message of every error and of every warning. No error means that the object is admitted.
    errors: dict | None = None
    warnings: dict | None = None
    # What the API server says with no webhook. Without this, it stores the object.
    schema: str = ""
    # Whether a pass goes on with the object, although admission refuses it.
    kept: bool = False

    def manifest(self, namespace, spec=None):
        patch = {"metadata": {"name": self.name or self.id, "namespace": namespace}}
        return merged(copy.deepcopy(self.base), copy.deepcopy(patch | {"spec": self.spec if spec is None else spec}))


def _load():
    for file in sorted(FOLDER.glob("*.yaml")):
        for name, case in yaml.load(file.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)).items():
            yield Case(name, AGENT if file.stem == "agent" else NEUTRON, **{"spec": {}} | case)


CASES = list(_load())
assert len({case.id for case in CASES}) == len(CASES)

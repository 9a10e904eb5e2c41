"""From a plan's journal to the net change of each object."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..api.resources import Manifest, resource
from ..engine.journal import Entry
from ..engine.overlay import UNKNOWN_VALUE
from ..engine.ownership import controller_of
from ..engine.retention import drops_data, outlives
from ..kube import redaction
from .connection import Ref
from .inventory import Found, Inventory
from .simulation import Simulation

_CONFIG_MAP = resource("ConfigMap")


@dataclass
class Difference:
    """Holds Secrets with their values. `texts` does not."""

    cluster: str
    before: Manifest | None
    after: Manifest | None
    # create, update, replace, delete, or temporary: created and deleted again.
    action: str
    # Deleted by the garbage collector or another controller, along with its owner.
    cascade: bool = False
    # The ConfigMap whose place this one takes.
    predecessor: Manifest | None = field(default=None, repr=False)

    @property
    def manifest(self) -> Manifest:
        return self.after or self.before or {}

    @property
    def ref(self) -> Ref:
        return Ref.of(self.manifest)

    @property
    def name_is_unknown(self) -> bool:
        """A ConfigMap is named after its content."""
        return bool(self.manifest.get("immutable")) and UNKNOWN_VALUE.decode() in json.dumps(self.manifest.get("data"))

    def texts(self) -> tuple[str, str]:
        """Before and after, with Secret values and their digests hidden."""
        if self.manifest["kind"] == "CustomResourceDefinition":
            return "", ""
        if self.predecessor:
            shown = redaction.text_diff("", self.predecessor.get("data"), self.manifest.get("data"))
        elif self.action == "replace":
            shown = redaction.diff("", _shaped_like(self.before, self.after), self.after)
        else:
            shown = redaction.diff("", self.before, self.after)
        return shown["before"], shown["after"]


def differences_of(simulation: Simulation, inventory: Inventory) -> list[Difference]:
    """In the order of their first write."""
    differences = list(_written(simulation))
    _pair_config_maps(differences, inventory)
    cascades = list(_cascades(differences, simulation, inventory))
    return [*differences, *cascades]


def mounted_config_maps(workload: Manifest | None) -> dict[str, str]:
    """The ConfigMap of each volume."""
    volumes = ((workload or {}).get("spec") or {}).get("template", {}).get("spec", {}).get("volumes", ())
    return {volume["name"]: volume["configMap"]["name"] for volume in volumes if "configMap" in volume}


def _written(simulation: Simulation) -> Iterator[Difference]:
    writes: dict[str, list[Entry]] = {}
    for entry in simulation.journal.entries:
        if entry.is_write:
            writes.setdefault(entry.key, []).append(entry)
    for key, entries in writes.items():
        cluster, before = key.partition("|")[0], entries[0].before
        # The finalizers and notes that passes add to a file's resource would only hide the edit.
        after = simulation.from_files.get(key) or simulation.journal.planned[key]
        if after is None or "deletionTimestamp" in after["metadata"]:
            if before:
                # A teardown may set a policy first, and that decides what is lost.
                last = next((entry.before for entry in reversed(entries) if entry.planned is None), None)
                yield Difference(cluster, last or before, None, "delete")
            else:
                yield Difference(cluster, None, entries[0].planned, "temporary")
        elif before is None:
            yield Difference(cluster, None, after, "create")
        elif any(entry.planned is None for entry in entries):
            yield Difference(cluster, before, after, "replace")
        else:
            yield Difference(cluster, before, after, "update")


def _pair_config_maps(differences: list[Difference], inventory: Inventory) -> None:
    """A config edit makes a new ConfigMap, which is best read against the one that the pods mount now."""
    created = {(one.cluster, one.ref): one for one in differences if one.action == "create"}
    for workload in differences:
        old = mounted_config_maps(workload.before)
        for volume, name in mounted_config_maps(workload.after).items():
            new = created.get((workload.cluster, Ref("ConfigMap", workload.ref.namespace, name)))
            if new and not new.predecessor and volume in old:
                client = inventory.client_for(workload.cluster, Ref("Neutron", *workload.ref[1:]))
                new.predecessor = client.get(_CONFIG_MAP, old[volume], workload.ref.namespace) if client else None


def _cascades(differences: list[Difference], simulation: Simulation, inventory: Inventory) -> Iterator[Difference]:
    deleted = [Found(one.cluster, one.manifest) for one in differences if one.action == "delete"]
    listed = {found.key for found in deleted}
    updates = {Found(one.cluster, one.manifest).key: one for one in differences if one.action == "update"}
    for owner in deleted:
        record = simulation.records.get(owner.ref) if owner.is_reconciled else None
        # A teardown that was simulated to its end has named all that it deletes by label.
        torn_down = record is not None and record.outcome == "gone"
        for child in inventory.owned(owner):
            stays = outlives(owner.manifest, child.manifest) and not drops_data(owner.manifest["metadata"])
            if child.key not in listed and not stays and (controller_of(child.manifest) or not torn_down):
                listed.add(child.key)
                deleted.append(child)
                # A teardown may set a policy first, and that decides what is lost.
                if update := updates.get(child.key):
                    differences.remove(update)
                yield Difference(child.cluster, (update or child).manifest, None, "delete", cascade=True)


def _shaped_like(old: Any, new: Any) -> Any:
    """Without the server's defaults, which an object that is created anew gets again."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _shaped_like(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [_shaped_like(*pair) for pair in zip(old, new, strict=True)]
    return old

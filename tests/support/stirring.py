"""Changing random fields of all that a pass read, and telling which changes would wake the operator."""

import copy
import random
from contextlib import contextmanager, suppress

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from smalt.shim.controllers import CONTROLLERS
from smalt.shim.wakeups import Wakeups
from smalt.shim.work_queue import Key
from smalt_sandbox.api import ApiError, resource, resource_of

_KINDS = {known.qualified_name: known for known in RESOURCES}
_SET_BY_THE_SERVER = {"creationTimestamp", "generation", "managedFields", "name", "namespace", "resourceVersion", "uid"}
_DRAWS_FOR_EACH = 40


class AfterPass:
    """The operator's judgement of watch events, after the pass that gave this record."""

    def __init__(self, record):
        self._reads = record.reads
        self._key, self._wakeups = Key(record.kind, record.namespace, record.name), Wakeups()
        self._wakeups.pass_began(self._key)
        self._wakeups.pass_ended(self._key, record.reads)
        (self._watched,) = (one.watched for one in CONTROLLERS.values() if record.kind in one.playbooks)

    def is_watched(self, obj):
        return resource_of(obj) in self._watched

    def is_woken_by(self, changed, cluster="", deleted=False):
        """The object counts as one version later than it says."""
        version = int(changed["metadata"].get("resourceVersion", 0)) + 1
        later = {**changed, "metadata": {**changed["metadata"], "resourceVersion": str(version)}}
        sighting = self._wakeups.sighting_of(cluster, resource_of(changed).qualified_name, later, deleted)
        return self._key in self._wakeups.woken_by(sighting)

    def wakes(self, changed, cluster="", deleted=False):
        return self.is_watched(changed) and self.is_woken_by(changed, cluster, deleted)

    def read_objects(self, api, kind, cluster=""):
        """As they are stored now."""
        place = cluster, resource(kind).qualified_name
        keys = {key for read in self._reads if (read["cluster"], read["resource"]) == place for key in read["versions"]}
        return [api.get(kind, *key.split("/")) for key in sorted(keys)]


def failing(live):
    conditions = [{**one, "status": "False"} for one in live.get("status", {}).get("conditions", ())]
    return {**live, "status": {**live.get("status", {}), "conditions": conditions}}


class Stirring:
    def __init__(self, api, record, seed):
        self._api, self._random, self._after = api, random.Random(seed), AfterPass(record)
        self._found = sorted({(read["resource"], key) for read in record.reads for key in read["versions"]})
        # The kind and the path of each change that would have woken a pass, and of each that was stored.
        self.waking, self.quiet = [], []

    @contextmanager
    def quiet_changes(self):
        """Stores each drawn change that wakes no pass, and takes them back afterwards."""
        undo = []
        for name, key in self._found:
            kind = _KINDS[name]
            url = kind.path(*key.split("/"))
            live = self._api.request("GET", url)
            leaves = [("metadata", "annotations", "stirred"), *_leaves(live)]
            for path in self._random.sample(leaves, min(len(leaves), _DRAWS_FOR_EACH)):
                changed = _changed(live, path)
                if self._after.is_woken_by(changed):
                    self.waking.append((kind.kind, path))
                    continue
                target = f"{url}/status" if path[0] == "status" else url
                # A schema may refuse the value.
                with suppress(ApiError):
                    stored = self._patch(target, _top_of(changed, path))
                    undo.append((target, _top_of(live, path)))
                    self.quiet.append((kind.kind, path))
                    live = stored
        yield
        for target, patch in reversed(undo):
            self._patch(target, patch)

    def _patch(self, url, patch):
        return self._api.request("PATCH", url, patch, content_type="application/merge-patch+json")


def _leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if not (
                (path == ("metadata",) and key in _SET_BY_THE_SERVER) or (*path, key) in (("kind",), ("apiVersion",))
            ):
                yield from _leaves(item, (*path, key))
    else:
        yield path


def _changed(manifest, path):
    holder = changed = copy.deepcopy(manifest)
    for key in path[:-1]:
        holder = holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]
    holder[path[-1]] = _other(holder.get(path[-1], "") if isinstance(holder, dict) else holder[path[-1]])
    return changed


def _other(value):
    """Of the same type and format, so that most schemas admit it."""
    if not isinstance(value, str):
        return not value if isinstance(value, bool) else (value or 0) + 1
    if value.endswith("Z") and value[:4].isdigit():
        return f"{int(value[:4]) - 1}{value[4:]}"
    return {"True": "False", "False": "True"}.get(value, f"{value}x")


def _top_of(manifest, path):
    """A merge patch that sets the path as the manifest has it. Such a patch replaces a list whole."""
    key, *rest = path
    value = manifest.get(key)
    return {key: _top_of(value or {}, rest) if rest and not isinstance(value, list) else value}

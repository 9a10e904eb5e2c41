"""Changing or replacing a resource while a pass is about to write, and what must hold afterwards."""

import copy

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt_sandbox import condition
from tests.support.disturbances import AtWrite, Disturbance, Meanwhile
from tests.support.edits import replace_spec, settled_state
from tests.support.end_states import assert_same
from tests.support.trials import side_by_side


class Race:
    """An install of the patch `first`, which a user turns into `second`."""

    def __init__(self, new_trial, edits, first, second):
        self._new_trial, self._edits, self._first, self._second = new_trial, edits, first, second
        listing = Disturbance(AtWrite())
        runs = [(first, listing), (second, Disturbance(AtWrite()))]
        _, self._expected = side_by_side(lambda run: self._install(run[0], lambda _: run[1]), runs)
        self.points = listing.chooses.seen

    def edit_before(self, point):
        def edit(trial):
            replace_spec(trial, self._edits, self._second)

        def claims_nothing_of_the_edit(driven):
            stored = driven.get()
            assert stored["metadata"]["generation"] == 2
            assert stored["status"]["observedGeneration"] == condition(stored, "Ready")["observedGeneration"] == 1, (
                "the old pass claimed the edit"
            )

        return self._race(point, edit, claims_nothing_of_the_edit)

    def recreate_before(self, point):
        def recreate(trial):
            api, old = trial.api, trial.main.get()
            address = (old["kind"], trial.namespace, trial.main.name)
            api.patch(*address, {"metadata": {"finalizers": None}})
            api.delete(*address)
            annotations = {k: v for k, v in old["metadata"].get("annotations", {}).items() if "/allow-" in k}
            metadata = {"name": trial.main.name, "namespace": trial.namespace, "annotations": annotations}
            spec = merged(self._edits.base, copy.deepcopy(self._second))
            api.create({"apiVersion": old["apiVersion"], "kind": old["kind"], "metadata": metadata, "spec": spec})

        def leaves_the_successor_alone(driven):
            stored = driven.get()
            writers = {entry["manager"] for entry in stored["metadata"]["managedFields"]}
            untouched = ({"sandbox"}, {"observedGeneration": -1})
            assert (writers, stored["status"]) == untouched, "the old pass wrote to the successor"

        return self._race(point, recreate, leaves_the_successor_alone)

    def _race(self, point, action, check):
        """Returns whether the run came to that write."""
        chooses = AtWrite(point)
        state = self._install(self._first, lambda trial: Meanwhile(chooses, lambda: action(trial), check))
        if reached := point in chooses.seen:
            assert_same(state, self._expected, f"A race before {point}")
        return reached

    def _install(self, patch, disturbance_for):
        with self._new_trial() as trial:
            self._edits.start(trial, patch)
            trial.disturb(disturbance_for(trial))
            return settled_state(trial, self._edits)

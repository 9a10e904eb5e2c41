"""Give namespaces their own login to OpenBao, or take it away."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.tenant_stores import ensure_tenant_store, remove_tenant_store
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import StepError
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, present: list[Manifest], absent: list[Manifest], connection: Manifest) -> Result:
        clusters = {place["cluster"]: run.cluster(place["cluster"]) for place in (*present, *absent)}
        pending, failures = [], []

        @contextmanager
        def noting_failure(place: Manifest) -> Iterator[None]:
            try:
                yield
            except StepError as error:
                failures.append({**place, "error": str(error)})

        for place in present:
            with noting_failure(place):
                if lack := ensure_tenant_store(clusters[place["cluster"]], place["namespace"], connection):
                    pending.append({**place, "lack": lack})
        for place in absent:
            with noting_failure(place):
                remove_tenant_store(clusters[place["cluster"]], place["namespace"])
        return {"pending": pending, "failures": failures}

"""Check that a Service's API answers."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.outcomes import reports_a_case
from ..module_utils.engine.run import Pass
from ..module_utils.neutron.probe import probe
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, service: str, port: int, noun: str, unless: list[Manifest]
    ) -> Result | None:
        if reports_a_case(run, unless):
            return None
        url = f"http://{service}.{run.namespace}.svc.cluster.local:{port}/"
        probe(run.cluster(cluster), url, service, port, noun)
        return {"url": url}

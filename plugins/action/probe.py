"""Check that a Service's API answers."""

from ..module_utils.engine.run import Pass
from ..module_utils.neutron.probe import probe
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, service: str, port: int, noun: str) -> Result:
        url = f"http://{service}.{run.namespace}.svc.cluster.local:{port}/"
        probe(run.cluster(cluster), url, service, port, noun)
        return {"url": url}

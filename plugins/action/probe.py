"""Check that a Service's API answers."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.outcomes import reports_a_case
from ..module_utils.engine.run import Pass
from ..module_utils.kube.service_names import published_host
from ..module_utils.neutron.probe import probe
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, service: str, port: int, noun: str, unless: list[Manifest]
    ) -> Result | None:
        if reports_a_case(run, unless):
            return None
        where = run.cluster(cluster)
        probe(where, f"http://{service}.{run.namespace}.svc:{port}/", service, port, noun)
        host = published_host(service, run.namespace, run.settings.cluster_domain, where.name)
        return {"url": f"http://{host}:{port}/"}

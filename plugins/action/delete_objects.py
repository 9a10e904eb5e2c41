"""Delete a list of objects of different kinds."""

from ..module_utils.api.resources import Manifest, resource
from ..module_utils.engine.ownership import owns
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, namespace: str | None, objects: list[Manifest]) -> Result:
        where, remaining = run.cluster(cluster), []
        for wanted in objects:
            kind, name = resource(wanted["kind"]), wanted["name"]
            for live in [where.get(kind, name, namespace)] if name else where.list(kind, namespace=namespace):
                if live and owns(where, live):
                    where.delete(live)
                    remaining.append(f"{kind.kind}/{live['metadata']['name']}")
        return {"found": remaining}

"""Work out Horizon's login page from Keystone's identity backends."""

from ..module_utils.api.resources import Manifest, resource
from ..module_utils.controlplane.services.login import attached_backends, login_page
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import failing_as
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, keystone: Manifest, horizon: Manifest) -> Result:
        where = run.cluster(cluster)
        backends = attached_backends(where, keystone["namespace"], keystone["child"])
        with failing_as("HorizonError"):
            live = where.get(resource("Horizon"), horizon["child"], horizon["namespace"]) if backends else None
        page = login_page(backends, live, keystone["public_url"], horizon["public_url"])
        run.warnings += page.notes
        return {"spec": page.spec}

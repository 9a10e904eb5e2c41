"""Put the minted admin credential into its clouds.yaml."""

from dataclasses import asdict

from ..module_utils.controlplane.identity.admin_secrets import commit_credential
from ..module_utils.controlplane.identity.plane import access_of
from ..module_utils.credentials.korc.access import KORC_POLLING
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import Wait
from ..plugin_utils.pass_action import PassAction, Result

_SYNC_SECONDS = 15 * 60


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None) -> Result:
        minted = run.state.status.get("adminApplicationCredential") or {}
        if not minted.get("id"):
            raise Wait("WaitingForCredentialID", "K-ORC has not yet reported the credential's id", KORC_POLLING)
        content, delivered = commit_credential(run.cluster(cluster), access_of(run.cr), minted["id"])
        overdue = "lastRotation" in minted and run.clock.seconds_since(minted["lastRotation"]) > _SYNC_SECONDS
        return {"content": asdict(content), "delivered": delivered, "overdue": overdue}

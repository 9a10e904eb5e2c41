"""Have K-ORC mint a ControlPlane's admin application credential."""

from ..module_utils.api.resources import Manifest
from ..module_utils.identity.minting import ensure_credential, is_stuck, reflected, wanted_fields
from ..module_utils.identity.plane import access_of
from ..module_utils.korc import status
from ..module_utils.korc.failures import classify
from ..module_utils.korc.survey import Survey, survey
from ..module_utils.kube.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        user: str,
        password_digest: str,
        restricted: bool,
        access_rules: list[Manifest],
    ) -> Result:
        where, access = run.cluster(cluster), access_of(run.cr)
        fields = wanted_fields(access, user, restricted, access_rules)
        credential, cause = ensure_credential(where, access, fields, password_digest)
        terminating = status.is_terminating(credential)
        found = Survey()
        if not (cause or terminating):
            run.state.status["adminApplicationCredential"] = reflected(where, credential)
            found = survey(where, access, [credential])
        return found.as_result() | {
            "available": status.is_available(credential) and not cause,
            "replaced_because": cause,
            "terminating": terminating,
            "stuck": is_stuck(where, credential),
            "obstacle": next(filter(classify, status.messages(credential)), ""),
        }

"""Have External Secrets deliver the login for one schema."""

from ..module_utils.api.resources import Manifest, resource
from ..module_utils.controlplane.layout import DBCredential
from ..module_utils.controlplane.openbao_access import db_credential_objects, db_login_issuers
from ..module_utils.controlplane.source_store import connection_on
from ..module_utils.credentials.values import SECRET, values_of
from ..module_utils.engine.applying import ensure
from ..module_utils.engine.cluster import Cluster
from ..module_utils.engine.ownership import owns
from ..module_utils.engine.run import Pass
from ..module_utils.kube.conditions import has_condition
from ..module_utils.kube.errors import StepError
from ..module_utils.kube.intervals import SECRET_POLLING
from ..plugin_utils.pass_action import PassAction, Result

_ENGINE_PREFIX = "v-"


class ActionModule(PassAction):
    def perform(self, run: Pass, credential: Manifest, store: Manifest, connection: Manifest) -> Result:
        wanted = DBCredential(**credential)
        cluster = run.cluster(wanted.cluster)
        if wanted.dynamic:
            connection = connection_on(cluster, wanted.namespace, connection)
        *_, external = [ensure(cluster, each, adopt=False) for each in db_credential_objects(wanted, store, connection)]
        if not wanted.dynamic:
            _remove_issuers(cluster, wanted)
        synced, other_user = has_condition(external), ""
        issued = synced and cluster.is_planned(external)
        if synced and wanted.dynamic and not issued:
            user = values_of(cluster.get(SECRET, wanted.secret, wanted.namespace)).get("username", b"")
            issued = user.startswith(_ENGINE_PREFIX.encode())
            other_user = "" if issued else user.decode(errors="replace")
        return {"synced": synced, "issued": issued and wanted.dynamic, "other_user": other_user}


def _remove_issuers(cluster: Cluster, credential: DBCredential) -> None:
    """They are unused by now, so a failure must not hold up the service."""
    try:
        for issuer in db_login_issuers(credential):
            live = cluster.get(resource(issuer["kind"]), issuer["name"], credential.namespace)
            if live and owns(cluster, live):
                cluster.delete(live)
    except StepError as error:
        cluster.run.warnings.append(str(error))
        cluster.run.requeue_within(SECRET_POLLING)

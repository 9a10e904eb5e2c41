"""Write the Secrets with which K-ORC logs in as a ControlPlane's admin."""

from dataclasses import asdict
from functools import partial

from ..module_utils.controlplane.identity.admin_secrets import (
    password_digest,
    read_admin_password,
    read_ca_bundle,
    write_logins,
)
from ..module_utils.controlplane.identity.plane import access_of, admin_password_source, ca_bundle_source
from ..module_utils.controlplane.identity.stranded import release_stranded
from ..module_utils.controlplane.identity.superseded import still_serves
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None) -> Result:
        password = read_admin_password(run, admin_password_source(run.cr))
        ca_bundle = read_ca_bundle(run, ca_bundle_source(run.cr))
        where, access = run.cluster(cluster), access_of(run.cr)
        release_stranded(where, access)
        content = write_logins(where, access, password, ca_bundle, partial(still_serves, where, access))
        return {"password_digest": password_digest(where, access, password), "content": asdict(content)}

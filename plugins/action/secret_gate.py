"""Wait for a secret store and for credentials."""

from ..module_utils.api.resources import Manifest
from ..module_utils.credentials.escaping import escape_passwords
from ..module_utils.credentials.gates import require_secret, require_store
from ..module_utils.credentials.keyed_digests import keyed_digest
from ..module_utils.engine.run import Pass
from ..module_utils.kube.intervals import SECRET_POLLING
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, store: Manifest | None, secrets: list[Manifest], escape: bool
    ) -> Result:
        where = run.cluster(cluster)
        if store:
            require_store(where, store["kind"], store["name"], store["namespace"], store["requeue"] or SECRET_POLLING)
        passwords = {}
        for secret in secrets:
            if secret["name"]:
                values = require_secret(
                    where, secret["name"], secret["required_keys"], secret["noun"], secret["reason"]
                )
                if secret["digest_as"]:
                    passwords[secret["digest_as"]] = values[secret["required_keys"][0]]
        return {
            "digests": {name: keyed_digest(where, value) for name, value in passwords.items()},
            "escaped": escape_passwords(where, passwords) if escape else [],
        }

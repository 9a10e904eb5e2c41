"""Store config files in a ConfigMap named after their content."""

from ..module_utils.engine.run import Pass
from ..module_utils.neutron.config_maps import ensure_config_map
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        base_name: str,
        files: dict[str, str],
        keep: int,
        mounted_by: str,
        with_secret_options: bool,
    ) -> Result:
        return {
            "name": ensure_config_map(run.cluster(cluster), base_name, files, keep, mounted_by, with_secret_options)
        }

"""Apply manifests, and reconcile them until they are Ready."""

from ..plugin_utils.requirements import first_action

ActionModule = first_action("converge")

"""Keep the operator away from a resource, or hand it back."""

from ..plugin_utils.requirements import first_action

ActionModule = first_action("pause")

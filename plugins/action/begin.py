"""Begin a pass over one resource."""

from ..plugin_utils.requirements import first_action

ActionModule = first_action("begin")

"""Tell what is running, and the root cause if something is not Ready."""

from ..plugin_utils.requirements import first_action

ActionModule = first_action("info")

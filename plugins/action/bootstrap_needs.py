"""Work out what the planes in a file need of OpenBao."""

from ..plugin_utils.requirements import first_action

ActionModule = first_action("bootstrap_needs", "hvac")

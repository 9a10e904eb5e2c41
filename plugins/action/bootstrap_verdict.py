"""Stop for what the other modules of a bootstrap have found."""

from ..module_utils.bootstrap.changes import require_no_obstacles
from ..module_utils.kube.errors import StepError
from ..plugin_utils.arguments import plain
from ..plugin_utils.bootstrap_action import NO_FINDINGS, BootstrapAction


class ActionModule(BootstrapAction):
    def perform(self) -> None:
        found, self.findings = self.findings, plain(NO_FINDINGS)
        previewing = self._task.check_mode and not self.rehearsing
        notes = self.result["notes"] = []
        try:
            require_no_obstacles(found["lacking"], found["refusals"])
        except StepError as error:
            if not previewing:
                raise
            notes.append(f"a real run would stop: {error}")
        waits = f"{'; '.join(found['deferred'])}, so the database logins there are not registered"
        if found["deferred"] and previewing:
            notes.append(f"a real run would not finish: {waits}")
        for note in notes:
            self._display.warning(note)
        if found["differences"] and self.settings["on_difference"] == "stop":
            raise StepError(
                f"OpenBao differs from what the planes need: {'; '.join(found['differences'])}. See how with --dry-run"
                " (--check --diff), then choose --on-difference (smalt_on_difference) keep or overwrite"
            )
        if found["deferred"] and not self._task.check_mode and not self.rehearsing:
            raise StepError(f"{waits}; all else is done. Start `smalt apply`, and run this again while it waits")

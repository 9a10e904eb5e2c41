"""The part that all of the collection's actions share: resume the pass, do the work, hand the pass on."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

from ..module_utils.api.resources import UnknownKind
from ..module_utils.engine.course import Step
from ..module_utils.engine.mirroring import Outdated
from ..module_utils.engine.run import Pass
from ..module_utils.engine.state import WHOLE_PASS, PassState
from ..module_utils.engine.steps import step_of
from ..module_utils.kube.errors import ApiError, NotServed, StepError, Wait
from .arguments import checked_arguments, empty_result, validator_for
from .tags import is_past_the_chosen

Result = dict[str, Any]
STATE_FACT = "smalt_private_state"


class PassAction(ActionBase):
    """A wait or an error is a value in the pass, which `finish` reports. Ansible drops the facts of a failed task."""

    _requires_connection = False
    module: ClassVar[str]
    # Whether it also works after a wait or a failure.
    ignores_stop: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.module = cls.__module__.rpartition(".")[2]
        # Ansible imports an action before it forks for the task, so this is then paid once and not per task.
        validator_for(cls.module)

    @classmethod
    def finalize_task_arg(cls, name: str, value: Any, templar: Any, context: Any) -> Any:
        """After a stop, arguments refer to results that were never made."""
        try:
            return super().finalize_task_arg(name, value, templar, context)
        except AnsibleError:
            if cls.ignores_stop or not _is_stopped(templar.available_variables, templar):
                raise
            return None

    def perform(self, run: Pass, *args: Any, **kwargs: Any) -> Result | None:
        """Receives the module's options as keyword arguments."""
        raise NotImplementedError

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> Result:
        self.variables: Mapping[str, Any] = task_vars or {}
        if not self.ignores_stop and _is_stopped(self.variables, self._templar):
            return {**empty_result(self.module), "changed": False, "skipped": True}
        try:
            arguments, state = checked_arguments(self.module, self._task.args), self.resume()
            run = Pass(state, self.step(state), bool(self._task.check_mode), bool(self._task.diff))
        except StepError as error:
            return {"failed": True, "msg": str(error)}
        on_error = arguments.pop("on_error", None) or {}
        result: Result = {}
        if is_past_the_chosen(run, self._task):
            run.state.stopped, run.state.is_cut_short, run.step = WHOLE_PASS, True, Step()
            return _handed_on(run, result)
        try:
            run.keep_lease()
            result = self.perform(run, **arguments) or {}
        except Wait as wait:
            run.stop_for(wait)
        except Outdated:
            run.start_over()
        except StepError as error:
            run.stop_for(_as_role_wants(error, on_error))
        except UnknownKind as error:
            run.fail(str(error))
        if not result and state.stopped and run.step.name:
            result = empty_result(self.module)
        result = _handed_on(run, result)
        if "ansible_loop_var" in self.variables and "ansible_facts" in self.variables:
            # Ansible stores facts only after a loop's last item, so each item would undo the one before it.
            self.variables["ansible_facts"].update(result["ansible_facts"])
        return result

    def resume(self) -> PassState:
        if state := _state_in(self.variables):
            return state
        raise StepError(f"smalt.openstack.{self.module} runs inside a pass: call smalt.openstack.begin first")

    def step(self, state: PassState) -> Step:
        return _step_in(self.variables, self._templar, state)

    def variable(self, name: str) -> str:
        return _text(self.variables, self._templar, name)


def _state_in(variables: Mapping[str, Any]) -> PassState | None:
    dumped = variables.get("ansible_facts", {}).get(STATE_FACT)
    return PassState.load(dumped) if dumped else None


def _is_stopped(variables: Mapping[str, Any], templar: Any) -> bool:
    stopped = variables.get("ansible_facts", {}).get("smalt_stopped")
    if not stopped or variables.get("smalt_despite_stop") or not variables["ansible_facts"].get(STATE_FACT):
        return False
    if step := _text(variables, templar, "smalt_step"):
        return stopped in (WHOLE_PASS, step)
    state = _state_in(variables)
    return state is not None and stopped in (WHOLE_PASS, _step_in(variables, templar, state).name)


def _step_in(variables: Mapping[str, Any], templar: Any, state: PassState) -> Step:
    """Where a playbook does not name the step, a stock role is the step that it is in the stock playbook."""
    name, condition, role = (_text(variables, templar, key) for key in ("smalt_step", "smalt_condition", "role_name"))
    if not name:
        listed = step_of(state.cr["kind"], [role, *variables.get("ansible_parent_role_names", ())])
        name, condition = (listed.name, condition or listed.condition) if listed else (role or "Tasks", condition)
    flags = ("smalt_grouped", "smalt_errors_end_pass", "smalt_hook")
    return Step(name, condition, *(bool(variables.get(flag)) for flag in flags))


def _text(variables: Mapping[str, Any], templar: Any, name: str) -> str:
    value = variables.get(name) or ""
    return str(templar.template(value) if "{" in str(value) else value)


def _as_role_wants(error: StepError, on_error: Mapping[str, str | None]) -> StepError:
    if not on_error or isinstance(error, NotServed):
        return error
    rejected = isinstance(error, ApiError) and error.code == 422
    reason = (rejected and on_error["rejected_reason"]) or error.reason or on_error["reason"]
    return StepError(f"{on_error['prefix']}: {error}" if on_error["prefix"] else str(error), reason or "")


def _handed_on(run: Pass, result: Result) -> Result:
    if result.get("failed"):
        return {**result, "changed": run.changed}
    run.account_for_time()
    state = run.state
    state.diffs += run.diffs
    state.warnings += run.warnings
    result["changed"] = run.changed
    result["ansible_facts"] = {
        STATE_FACT: "" if "record" in result else state.dump(),
        "smalt_stopped": state.stopped,
        "smalt_holds": run.gates,
        "smalt_reasons": {
            kind: found["reason"] for kind, found in state.conditions.items() if found and found["status"] == "False"
        },
    }
    if run.step.name:
        result["step"] = {"name": run.step.name, "outcome": run.report["outcome"], "msg": run.report["msg"]}
    if run.diffs:
        result["diff"] = run.diffs
    if run.warnings:
        result["warnings"] = run.warnings
    return result

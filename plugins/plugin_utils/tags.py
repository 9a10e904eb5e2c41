"""Running part of a pass with `--tags`.

A step that later ones depend on is tagged `always`, so Ansible would run it for any tag. The pass therefore ends
at the first step that is not asked for, once all that were asked for have run.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ansible.playbook.block import Block

from ..module_utils.engine.run import Pass
from ..module_utils.engine.state import WHOLE_PASS
from ..module_utils.kube.errors import StepError


def choose_steps(run: Pass, begin: Any, variables: Mapping[str, Any]) -> None:
    wanted = set(variables.get("ansible_run_tags") or ["all"])
    skipped = set(variables.get("ansible_skip_tags") or ())
    if wanted == {"all"} and not skipped:
        return
    of_steps = set(_tags_in(begin.get_play().compile())) - {*begin.tags, "always"}
    if refused := skipped & {*of_steps, "tagged"}:
        raise StepError(
            f"--skip-tags {','.join(sorted(refused))} is refused, as later steps rely on earlier ones;"
            " name the steps that you want with --tags"
        )
    if wanted & {"all", "tagged", *begin.tags} - {"always"}:
        return
    run.state.chosen_tags = sorted(wanted & of_steps)
    run.state.awaited_tags = list(run.state.chosen_tags)
    if not run.state.chosen_tags:
        run.warnings.append(f"No step has such a tag, so none runs. The steps' tags are {', '.join(sorted(of_steps))}.")
        run.state.stopped, run.state.is_cut_short = WHOLE_PASS, True


def is_past_the_chosen(run: Pass, task: Any) -> bool:
    state = run.state
    if not (state.chosen_tags and run.step.name):
        return False
    state.awaited_tags = [tag for tag in state.awaited_tags if tag not in task.tags]
    return not state.awaited_tags and not set(state.chosen_tags) & set(task.tags)


def _tags_in(tasks: list[Any]) -> Iterator[str]:
    for task in tasks:
        if isinstance(task, Block):
            yield from _tags_in(task.block)
        elif not task.implicit:
            yield from task.tags

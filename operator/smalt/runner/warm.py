"""All of Smalt's use of Ansible's private API. Only the fork server imports this.

It parses the playbooks and compiles their templates before any fork, and runs the collection's plain tasks in the
pass's own process where Ansible would fork a worker for each. The strategy is still the stock one. A playbook with
known results is run at start, and if anything here is amiss the server runs ansible-playbook instead.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, wraps
from importlib.resources import files
from pathlib import Path
from typing import Any

from ansible import context
from ansible._internal._task import TaskContext
from ansible._internal._templating._engine import TemplateEngine, TemplateOptions
from ansible.cli.playbook import PlaybookCLI
from ansible.errors import AnsibleError
from ansible.executor.task_queue_manager import TaskQueueManager
from ansible.executor.task_result import _RawTaskResult
from ansible.playbook import Playbook
from ansible.playbook.block import Block
from ansible.playbook.role import Role
from ansible.plugins import loader as plugins
from ansible.plugins.strategy import StrategyBase
from ansible.utils.collection_loader import AnsibleCollectionConfig
from ansible.utils.collection_loader._collection_finder import _get_collection_playbook_path
from ansible.utils.context_objects import CLIArgs
from ansible.utils.display import Display

_COLLECTION = "smalt.openstack"
# A task with any other keyword, such as a loop or a retry, is left to a stock worker.
_PLAIN_KEYWORDS = {"name", "register", "vars", "when"}
_SELF_CHECK = Path(__file__).with_name("self_check.yml")


class WarmAnsible:
    def __init__(self, playbooks: Sequence[str]) -> None:
        cli = PlaybookCLI(["ansible-playbook", *playbooks])
        cli.parse()
        plugins.init_plugin_loader()
        self._loader, self._inventory, self._variables = cli._play_prereqs()
        _keep_compiled_templates()
        _keep_role_variables()
        _run_plain_tasks_in_process()
        self._playbooks = {name: self._load(name) for name in (*playbooks, str(_SELF_CHECK))}
        _load_plugins()
        for source in (*files(f"ansible_collections.{_COLLECTION}.roles").iterdir(),):
            for part in Path(str(source)).glob("[dtv]*/*.yml"):
                _compile_templates(self._loader.load_from_file(str(part), trusted_as_template=True))
        self._check()

    def run(self, arguments: Sequence[str]) -> int:
        """Takes the few arguments that Smalt's runner gives. Call it in a forked child, since it leaves state behind."""
        name, _, variables, *flags = arguments
        playbook = self._playbooks.get(name) or self._load(name)
        self._variables._extra_vars = {key: value["__ansible_unsafe"] for key, value in json.loads(variables).items()}
        context.CLIARGS = CLIArgs({**context.CLIARGS, "check": "--check" in flags, "diff": "--diff" in flags})
        manager = TaskQueueManager(self._inventory, self._variables, self._loader, passwords={}, forks=1)
        self._loader.set_basedir(playbook._basedir)
        status = 0
        for play in playbook.get_plays():
            status = status or manager.run(play)
        manager.send_callback("v2_playbook_on_stats", manager._stats)
        return int(status)

    def _load(self, name: str) -> Any:
        found = _get_collection_playbook_path(name)
        AnsibleCollectionConfig.default_collection = None
        path = found[1] if found else name
        _compile_templates(self._loader.load_from_file(path, trusted_as_template=True))
        playbook = Playbook.load(path, variable_manager=self._variables, loader=self._loader)
        for play in playbook.get_plays():
            for task in _tasks_of(play.tasks):
                _is_plain(task)
        return playbook

    def _check(self) -> None:
        if (child := os.fork()) == 0:
            status = 1
            try:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                status = self.run([str(_SELF_CHECK), "-e", json.dumps({"text": {"__ansible_unsafe": "{{ 7*7 }}"}})])
            finally:
                os._exit(status)
        if os.waitpid(child, 0)[1]:
            raise RuntimeError("the self-check playbook gave a wrong result")


def _tasks_of(entries: Sequence[Any]) -> Iterator[Any]:
    for entry in entries:
        if isinstance(entry, Block):
            yield from _tasks_of([*entry.block, *entry.rescue, *entry.always])
        else:
            yield entry


@cache
def _action_class(action: str) -> Any:
    return plugins.action_loader.get(action, class_only=True)


def _is_plain(task: Any) -> bool:
    ours = task.action.startswith(f"{_COLLECTION}.") and _action_class(task.action) is not None
    return ours and task.get_ds().keys() <= {task.action, *_PLAIN_KEYWORDS}


def _load_plugins() -> None:
    for module in files(f"ansible_collections.{_COLLECTION}.plugins.action").iterdir():
        if not module.name.startswith("_"):
            _action_class(f"{_COLLECTION}.{module.name.removesuffix('.py')}")
    plugins.strategy_loader.get("linear", class_only=True)
    plugins.callback_loader.get(f"{_COLLECTION}.steps", class_only=True)
    plugins.connection_loader.get("local", class_only=True)
    # Every pass would scan all callback plugins for ones that turn themselves on. Ansible ships none that does.
    plugins.callback_loader.all = lambda *_, **__: iter(())  # type: ignore[method-assign]


def _memoised(function: Callable[..., Any], key_of: Callable[..., object]) -> Callable[..., Any]:
    results: dict[object, Any] = {}

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        key = key_of(*args, **kwargs)
        if key not in results:
            results[key] = function(*args, **kwargs)
        return results[key]

    return call


def _keep_compiled_templates() -> None:
    """A compiled template takes its variables and its engine from the call, so one serves every pass."""

    def key_of(_engine: Any, source: str, options: Any) -> object:
        return str.__str__(source), options.escape_backslashes, options.overrides

    for name in ("_compile_template", "_compile_expression"):
        setattr(TemplateEngine, name, _memoised(getattr(TemplateEngine, name), key_of))


def _keep_role_variables() -> None:
    """Ansible merges every role's variable files again for every task."""

    def key_of(role: Any, dep_chain: Sequence[Any] | None = None, **options: bool) -> object:
        return role._uuid, tuple(parent._uuid for parent in dep_chain or ()), tuple(options.items())

    for name in ("get_default_vars", "get_vars"):
        setattr(Role, name, _memoised(getattr(Role, name), key_of))


def _compile_templates(data: Any, key: str = "") -> None:
    if isinstance(data, Mapping):
        for name, value in data.items():
            _compile_templates(value, name)
    elif isinstance(data, list):
        for value in data:
            _compile_templates(value, key)
    elif isinstance(data, str) and key == "when":
        TemplateEngine()._compile_expression(data.strip(), TemplateOptions(escape_backslashes=False))
    elif isinstance(data, str) and ("{{" in data or "{%" in data):
        # A syntax error is raised again, with its context, by the task that uses the template.
        with suppress(Exception):
            TemplateEngine()._compile_template(data, TemplateOptions.DEFAULT)


def _run_plain_tasks_in_process() -> None:
    fork_worker = StrategyBase._queue_task

    def queue_task(strategy: Any, host: Any, task: Any, task_vars: dict[str, Any], play_context: Any) -> None:
        with TaskContext(task):
            result = _result_of(strategy._loader, task, task_vars, play_context)
        if result is None:
            fork_worker(strategy, host, task, task_vars, play_context)
            return
        queued = {"host": host, "task": task, "task_vars": task_vars, "play_context": play_context}
        strategy._queued_task_cache[host.name, task._uuid] = queued
        strategy._results.append(_RawTaskResult(host=host, task=task, return_data=result, task_fields={}))
        strategy._pending_results += 1

    StrategyBase._queue_task = queue_task  # type: ignore[method-assign,assignment]


def _result_of(loader: Any, task: Any, variables: dict[str, Any], play_context: Any) -> dict[str, Any] | None:
    """None leaves the task to a stock worker, which also words any error in its templates."""
    engine = TemplateEngine(loader=loader, variables=variables)
    try:
        if not (task.loop or task.loop_with or all(map(engine.evaluate_conditional, task.when))):
            return {"changed": False, "skipped": True, "skip_reason": "Conditional result was False"}
        if not _is_plain(task):
            return None
        arguments = engine.template(task.args)
    except AnsibleError:
        return None
    action = _action_class(task.action)(_Resolved(arguments), None, play_context, loader, engine)
    try:
        result: dict[str, Any] = action.run(task_vars=variables)
    except Exception as error:
        result = {"failed": True, "msg": f"Task failed: {error}"}
    for warning in result.pop("warnings", ()):
        Display().warning(warning)
    sys.stdout.flush()
    return {"changed": False, "failed": False, **result}


class _Resolved:
    """What the collection's actions read of a task."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self.args = arguments
        self.check_mode = context.CLIARGS["check"]
        self.diff = context.CLIARGS["diff"]

"""All of Smalt's use of Ansible's private API. Only the fork server imports this.

Whatever is the same in every pass is worked out before any fork: the parsed playbooks, each task's static variables
and the compiled templates. The collection's plain tasks then run in the pass's own process, where Ansible would fork
a worker for each. The strategy is still the stock one. A playbook with known results is run at start, and if anything
here is amiss the server runs ansible-playbook instead.
"""

import json
import marshal
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ansible import context
from ansible._internal import _task
from ansible._internal._templating._engine import TemplateEngine
from ansible.cli.playbook import PlaybookCLI
from ansible.errors import AnsibleError
from ansible.executor.play_iterator import PlayIterator
from ansible.executor.task_queue_manager import TaskQueueManager
from ansible.playbook import Playbook
from ansible.playbook.block import Block
from ansible.playbook.play_context import PlayContext
from ansible.playbook.role import Role
from ansible.plugins import loader as plugins
from ansible.plugins.strategy import StrategyBase
from ansible.template import trust_as_template
from ansible.utils.collection_loader._collection_finder import _get_collection_playbook_path
from ansible.utils.context_objects import CLIArgs

from smalt.runner.plain_templates import Scope, condition_of, is_plain, renderer_of
from smalt.runner.reach import named_parts, reachable_names

_COLLECTION = "smalt.openstack"
# A task with any other keyword, such as a loop or a retry, is left to a stock worker.
_PLAIN_KEYWORDS = {"collections", "name", "register", "tags", "vars", "when"}
# All that a worker does for these is to template their arguments.
_INCLUDES = {"ansible.builtin.include_role", "ansible.builtin.include_tasks"}
_SELF_CHECK = str(Path(__file__).with_name("self_check.yml"))
_SKIPPED = {"changed": False, "skipped": True, "skip_reason": "Conditional result was False"}
_ROLE_ENDS = {"changed": False}


@dataclass(frozen=True)
class _Prepared:
    """What is fixed about a task."""

    variables: dict[str, Any]
    conditions: list[Any]
    arguments: dict[str, Any]
    register: str
    # None if the task is an include or needs a stock worker.
    action: Any
    is_include: bool
    meta: str | None
    # The variables that the task can reach; None if that cannot be told.
    names: frozenset[str] | None
    # Only the collection's own templates are known to be plain, and to change no value in place.
    is_own: bool


@dataclass(frozen=True)
class _Resolved:
    """What the collection's actions read of a task."""

    args: dict[str, Any]
    check_mode: bool
    diff: bool


class _CoreUpTo220:
    """How ansible-core 2.19 and 2.20 hand a result from a worker to the strategy."""

    def __init__(self) -> None:
        self._results: Any = import_module("ansible.executor.task_result")

    def task_context(self, host: Any, task: Any, variables: dict[str, Any]) -> Any:
        return _TASKS.TaskContext(task)

    def task_result(self, host: Any, task: Any, result: dict[str, Any]) -> Any:
        return self._results._RawTaskResult(host=host, task=task, return_data=result, task_fields={})

    def message(self, task_result: Any) -> object:
        return task_result._return_data.get("msg")


class _CoreFrom221:
    """From 2.21 on, the worker also says which facts and variables the strategy is to store."""

    def __init__(self) -> None:
        # It would start threads and leave a socket in each pass, to serve inventory changes that no role makes.
        import_module("ansible._internal._rpc_host").LocalManager.shared_instance = lambda: None
        _TASKS.UnifiedTaskResult.from_action_result_dict({}).as_result_dict()

    def task_context(self, host: Any, task: Any, variables: dict[str, Any]) -> Any:
        return _TASKS.TaskContext.create(task, variables, host.name)

    def task_result(self, host: Any, task: Any, result: dict[str, Any]) -> Any:
        unified = _TASKS.UnifiedTaskResult.from_action_result_dict(result)
        if facts := result.get("ansible_facts"):
            unified.pending_changes.register_host_variables[_TASKS.VariableLayer.CACHEABLE_FACT] = facts
        unified.include_file, unified.include_args = result.get("include"), result.get("include_args")
        unified.registered_values = dict.fromkeys(task.register or (), result)
        return _TASKS.HostTaskResult(host=host, task=task, utr=unified)

    def message(self, task_result: Any) -> object:
        return task_result.utr.msg


_TASKS: Any = _task
_CORE = _CoreFrom221() if hasattr(_task, "UnifiedTaskResult") else _CoreUpTo220()


class WarmAnsible:
    def __init__(self, playbooks: Sequence[str]) -> None:
        cli = PlaybookCLI(["ansible-playbook", *playbooks])
        cli.parse()
        plugins.init_plugin_loader()
        self._loader, self._inventory, self._variables = cli._play_prereqs()
        self._host = self._inventory.get_host("localhost")
        self._prepared: dict[str, _Prepared] = {}
        # The result of the task that the strategy is about to queue, if that has run already.
        self._handed_on: dict[str, Any] | None = None
        self._stock_variables = self._variables.get_vars
        self._stock_queue_task: Callable[..., None] = StrategyBase._queue_task
        _remember_what_never_changes()
        self._playbooks = {name: self._load(name) for name in (*playbooks, _SELF_CHECK)}
        self._load_collection()
        strategy = plugins.strategy_loader.get("linear", class_only=True)
        self._stock_next_tasks = strategy._get_next_task_lockstep
        strategy._get_next_task_lockstep = lambda *arguments: self._next_tasks(*arguments)
        self._variables.get_vars = self._variables_of
        StrategyBase._queue_task = lambda *arguments: self._queue_task(*arguments)  # type: ignore[method-assign]
        self._check()

    def run(self, arguments: Sequence[str]) -> int:
        """Takes the arguments that Smalt's runner gives. Call it in a forked child: it leaves state behind."""
        name, _, variables, *flags = arguments
        playbook = self._playbooks.get(name) or self._load(name)
        check, diff = "--check" in flags, "--diff" in flags
        context.CLIARGS = CLIArgs({**context.CLIARGS, "check": check, "diff": diff})
        self._variables._extra_vars = {key: value["__ansible_unsafe"] for key, value in json.loads(variables).items()}
        self._variables._options_vars |= {"ansible_check_mode": check, "ansible_diff_mode": diff}
        self._loader.set_basedir(playbook._basedir)
        _holding().hold_answers()
        manager: Any = TaskQueueManager(self._inventory, self._variables, self._loader, passwords={}, forks=1)
        # The record says all that a callback would, and each callback costs a deep copy of the task's result.
        manager.load_callbacks, manager.send_callback = lambda: None, _print_failure
        return next((int(status) for status in map(manager.run, playbook.get_plays()) if status), 0)

    def _load(self, name: str) -> Any:
        found = _get_collection_playbook_path(name)
        path = found[1] if found else name
        playbook = Playbook.load(path, variable_manager=self._variables, loader=self._loader)
        for play in playbook.get_plays():
            # There is no inventory here, so no pass needs to work these out.
            play.hosts, play.serial = [self._host.name], []
            for task in PlayIterator(self._inventory, play, PlayContext(play), self._variables, {}).all_tasks:
                variables = self._stock_variables(play=play, host=self._host, task=task, include_hostvars=False)
                self._prepared[task._uuid] = _prepare(task, variables)
        return playbook

    def _load_collection(self) -> None:
        playbooks = [Path(playbook._file_name) for playbook in self._playbooks.values()]
        files, actions = named_parts(_collection_root(), playbooks)
        for file in files:
            # `unsafe` spares a deep copy of what is only read here.
            _compile_templates(self._loader.load_from_file(str(file), unsafe=True, trusted_as_template=True))
        for action in actions:
            _action_class(f"{_COLLECTION}.{action}")
        import_module("multiprocessing.synchronize")
        import_module("ansible_collections.ansible.builtin.plugins.test")
        plugins.connection_loader.get("local", class_only=True)

    def _check(self) -> None:
        if (child := os.fork()) == 0:
            status = 1
            try:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                status = self.run([_SELF_CHECK, "-e", json.dumps({"text": {"__ansible_unsafe": "{{ 7*7 }}"}})])
            finally:
                os._exit(status)
        if os.waitpid(child, 0)[1]:
            raise RuntimeError("the self-check playbook gave a wrong result")

    def _variables_of(self, **scope: Any) -> dict[str, Any]:
        """Ansible merges every role's variable files again for every task, though only results have changed."""
        prepared = self._prepared.get(getattr(scope.get("task"), "_uuid", ""))
        # Only the strategy passes `_hosts`. What it fetches for a task ends up in `_queue_task`.
        if prepared is None or prepared.names is None or "_hosts" not in scope or scope.get("host") is None:
            return dict(self._stock_variables(**scope))
        return self._reachable(prepared)

    def _layers(self, static: Mapping[str, Any]) -> tuple[Mapping[str, Any], ...]:
        """A task's variables, by precedence."""
        manager, host = self._variables, self._host.name
        facts = manager._fact_cache.get(host) if manager._fact_cache.contains(host) else {}
        results = manager._nonpersistent_fact_cache.get(host, {})
        return manager._extra_vars, manager._options_vars, results, {"ansible_facts": facts}, static

    def _reachable(self, prepared: _Prepared) -> dict[str, Any]:
        """Only these, because Ansible copies all the variables that it is given for each template."""
        extra, *layers = self._layers(prepared.variables)
        names = prepared.names or frozenset()
        return {name: layer[name] for layer in reversed(layers) for name in names & layer.keys()} | dict(extra)

    def _next_tasks(self, strategy: Any, hosts: list[Any], iterator: Any) -> Any:
        """Runs the collection's own tasks on the way. The strategy gets all others, and the results that are news."""
        is_leaving_role = False
        while upcoming := self._stock_next_tasks(strategy, hosts, iterator):
            task = upcoming[0][1]
            if is_leaving_role and (is_leaving_role := _meta_of(task) != "role_complete"):
                continue
            prepared = self._prepared.get(task._uuid)
            if prepared is None or prepared.names is None or not prepared.is_own:
                break
            result = self._plain_result(prepared, Scope(*self._layers(prepared.variables)))
            if result is _ROLE_ENDS:
                is_leaving_role = True
                continue
            if result is None or result.get("failed") or "include" in result or not is_plain(result):
                self._handed_on = result
                break
            # A copy, since the pass may go on changing what a module has returned.
            result = marshal.loads(marshal.dumps(result, 2))
            if facts := result.get("ansible_facts"):
                self._variables.set_host_facts(self._host.name, facts)
            if prepared.register:
                self._variables.set_nonpersistent_facts(self._host.name, {prepared.register: result})
        return upcoming

    def _plain_result(self, prepared: _Prepared, scope: Scope, variables: Any = None) -> dict[str, Any] | None:
        """None leaves the task to Ansible's own templating."""
        try:
            # None of the collection's roles depends on whether another has run.
            if prepared.meta == "role_complete" or not all(map(scope.holds, prepared.conditions)):
                return dict(_SKIPPED)
            if not (prepared.is_include or prepared.action):
                return _ROLE_ENDS if prepared.meta == "end_role" else None
            arguments = scope.template(prepared.arguments)
        except Exception:
            return None
        return self._perform(prepared, arguments, variables or self._reachable(prepared), scope)

    def _queue_task(self, strategy: Any, host: Any, task: Any, variables: dict[str, Any], play_context: Any) -> None:
        result, self._handed_on = self._handed_on, None
        with _CORE.task_context(host, task, variables):
            result = result or self._result_of(task, variables)
        if result is None:
            _holding().share_the_pass()
            variables = self._stock_variables(play=task.get_play(), host=host, task=task)
            self._stock_queue_task(strategy, host, task, variables, play_context)
            return
        queued = {"host": host, "task": task, "task_vars": variables, "play_context": play_context}
        strategy._queued_task_cache[host.name, task._uuid] = queued
        strategy._results.append(_CORE.task_result(host, task, result))
        strategy._pending_results += 1

    def _result_of(self, task: Any, variables: dict[str, Any]) -> dict[str, Any] | None:
        """None leaves the task to a stock worker, which also words any error in its templates."""
        if not (prepared := self._prepared.get(task._uuid)):
            prepared = _prepare(task, {})
            if prepared.is_own and (result := self._plain_result(prepared, Scope(variables), variables)):
                return result
        engine = TemplateEngine(loader=self._loader, variables=variables)
        try:
            if not all(map(engine.evaluate_conditional, prepared.conditions)):
                return dict(_SKIPPED)
            if not (prepared.is_include or prepared.action):
                return None
            arguments = engine.template(task.args)
        except AnsibleError:
            return None
        return self._perform(prepared, arguments, variables, engine)

    def _perform(
        self, prepared: _Prepared, arguments: dict[str, Any], variables: dict[str, Any], templar: Any
    ) -> dict[str, Any]:
        if prepared.is_include:
            others = {name: value for name, value in arguments.items() if name != "_raw_params"}
            return {"changed": False, "include": arguments.get("_raw_params"), "include_args": others}
        resolved = _Resolved(arguments, context.CLIARGS["check"], context.CLIARGS["diff"])
        try:
            result = prepared.action(resolved, None, None, self._loader, templar).run(task_vars=variables)
        except Exception as error:
            result = {"failed": True, "msg": f"Task failed: {error}"}
        return {"changed": False, "failed": False, **result}


def _meta_of(task: Any) -> str | None:
    return task.args.get("_raw_params") if task.action in ("meta", "ansible.builtin.meta") else None


def _prepare(task: Any, variables: dict[str, Any]) -> _Prepared:
    written = task.get_ds() or {}
    registers_plainly = isinstance(written.get("register", ""), str)
    has_plain_keywords = registers_plainly and written.keys() <= {task.action, *_PLAIN_KEYWORDS}
    meta = _meta_of(task)
    # A loop's conditions are about its items, and most meta tasks ignore theirs.
    is_conditional = registers_plainly and not (task.loop or task.loop_with) and meta in (None, "end_role")
    conditions = list(task.when) if is_conditional else []
    names = reachable_names([task.name, task.args], conditions, variables) if variables else None
    path = task._role.get_role_path() + "/" if meta == "role_complete" else task.get_path()
    prepared = _Prepared(
        variables={name: value for name, value in variables.items() if name in (names or ())},
        conditions=conditions,
        arguments=task.args,
        register=str(written.get("register", "")),
        action=_action_class(task.action) if has_plain_keywords and task.action.startswith(f"{_COLLECTION}.") else None,
        is_include=has_plain_keywords and task.action in _INCLUDES,
        meta=meta,
        names=names,
        is_own=path.startswith(tuple(f"{_collection_root()}/{part}/" for part in ("playbooks", "roles"))),
    )
    if prepared.is_own:
        for value in (prepared.arguments, *prepared.variables.values()):
            renderer_of(value)
    return prepared


@cache
def _collection_root() -> Path:
    return Path(import_module(f"ansible_collections.{_COLLECTION}").__path__[0])


def _holding() -> Any:
    """Imported late: the collection must come through Ansible's own loader, or it finds no playbook in it."""
    return import_module(f"ansible_collections.{_COLLECTION}.plugins.module_utils.engine.holding")


@cache
def _action_class(action: str) -> Any:
    return plugins.action_loader.get(action, class_only=True)


def _print_failure(event: str, *arguments: Any, **_: Any) -> None:
    if event == "v2_runner_on_failed" and not arguments[0].task.no_log:
        print(_CORE.message(arguments[0]) or "", flush=True)


def _memoise(owner: Any, name: str, key_of: Callable[..., object]) -> None:
    """A key of None is not remembered."""
    function, results = getattr(owner, name), dict[object, Any]()

    def call(*args: Any, **kwargs: Any) -> Any:
        key = key_of(*args, **kwargs)
        if key is None:
            return function(*args, **kwargs)
        if key not in results:
            results[key] = function(*args, **kwargs)
        return results[key]

    setattr(owner, name, call)


def _remember_what_never_changes() -> None:
    # A compiled template takes its variables and its engine from the call, so one serves every pass.
    for name in ("_compile_template", "_compile_expression"):
        _memoise(TemplateEngine, name, lambda _, text, how: (str.__str__(text), how.escape_backslashes, how.overrides))
    filtered: Any = Block.filter_tagged_tasks
    Block.filter_tagged_tasks = lambda *arguments: _flattened(filtered(*arguments))  # type: ignore[method-assign]
    # No tags are ever given, so a top-level block is always filtered alike.
    _memoise(Block, "filter_tagged_tasks", lambda block, _: None if block._parent else block._uuid)
    # Ansible copies a role's files for each use of the role, text and all.
    type(trust_as_template("text")).__deepcopy__ = lambda text, _: text  # type: ignore[attr-defined]
    _memoise(Role, "get_role_path", lambda role: role._role_path)
    _memoise(plugins.action_loader, "get", lambda name, *_, **options: name if options.get("class_only") else None)


def _flattened(block: Any) -> Any:
    """Each import is a block, and Ansible copies its state in all enclosing ones several times for each task."""
    items = [_flattened(item) if isinstance(item, Block) else item for item in block.block]
    # A task still inherits through its own parent.
    block.block = [
        task
        for item in items
        for task in (item.block if isinstance(item, Block) and not (item.rescue or item.always) else [item])
    ]
    return block


def _compile_templates(data: Any, key: str = "") -> None:
    if isinstance(data, Mapping):
        for name, value in data.items():
            _compile_templates(value, name)
    elif isinstance(data, list):
        for value in data:
            _compile_templates(value, key)
    elif isinstance(data, str):
        (condition_of if key == "when" else renderer_of)(data)

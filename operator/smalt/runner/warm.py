"""All of Smalt's use of Ansible's private API. Only the fork server imports this.

Whatever is the same in every pass is worked out before any fork: the parsed playbooks, each task's static variables
and the compiled templates. The collection's plain tasks then run in the pass's own process, where Ansible would fork
a worker for each. The strategy is still the stock one. A playbook with known results is run at start, and if anything
here is amiss the server runs ansible-playbook instead.
"""

import json
import marshal
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ansible import context
from ansible._internal import _task
from ansible._internal._templating import _jinja_bits, _jinja_plugins, _lazy_containers
from ansible._internal._templating._engine import TemplateEngine, TemplateOptions
from ansible._internal._templating._utils import TemplateContext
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

from smalt.runner.reach import named_parts, names_behind, reachable_names

_COLLECTION = "smalt.openstack"
# A task with any other keyword, such as a loop or a retry, is left to a stock worker.
_PLAIN_KEYWORDS = {"collections", "name", "register", "tags", "vars", "when"}
# All that a worker does for these is to template their arguments.
_INCLUDES = {"ansible.builtin.include_role", "ansible.builtin.include_tasks"}
_SELF_CHECK = str(Path(__file__).with_name("self_check.yml"))
_SKIPPED = {"changed": False, "skipped": True, "skip_reason": "Conditional result was False"}
_STATE_FACT = "smalt_private_state"
# Registered results with their plain copies, by the result's id, and the ids of those copies.
_COPIES: dict[int, tuple[Any, Any]] = {}
_SHARED: set[int] = set()


@dataclass(frozen=True)
class _Prepared:
    """What is fixed about a task."""

    variables: dict[str, Any]
    # Each with the variables that it can reach.
    conditions: list[tuple[Any, tuple[str, ...] | None]]
    # None if the task is an include or needs a stock worker.
    action: Any
    is_include: bool
    # The variables that the task can reach; None if that cannot be told.
    names: frozenset[str] | None
    # The collection's own templates change no value in place, so its tasks can share one copy of each result.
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
        self._facts: dict[str, Any] | None = None
        self._public_facts: dict[str, Any] = {}
        self._verdicts: dict[object, tuple[bool, object]] = {}
        self._stock_variables = self._variables.get_vars
        self._stock_queue_task: Callable[..., None] = StrategyBase._queue_task
        _remember_what_never_changes()
        _pass_over_plain_data()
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

    def _reachable(self, prepared: _Prepared) -> dict[str, Any]:
        """Only these, because each template copies all the variables that it is given."""
        manager, host = self._variables, self._host.name
        if self._facts is None:
            # A copy, because Ansible updates facts in place and a verdict is remembered by its values' identities.
            self._facts = dict(manager._fact_cache.get(host)) if manager._fact_cache.contains(host) else {}
            public = {name: value for name, value in self._facts.items() if name != _STATE_FACT}
            self._public_facts = self._public_facts if public == self._public_facts else public
        results = manager._nonpersistent_fact_cache.get(host, {})
        changing = {"ansible_facts": self._facts, **results, **manager._options_vars}
        reachable = {name: changing[name] for name in changing.keys() & (prepared.names or ())}
        if prepared.is_own:
            reachable |= {name: _shared_copy(reachable[name]) for name in reachable.keys() & results.keys()}
        return {**prepared.variables, **reachable, **manager._extra_vars}

    def _next_tasks(self, strategy: Any, hosts: list[Any], iterator: Any) -> Any:
        """Passes over the tasks that would be skipped, which after a wait is most of them."""
        self._facts = None
        while upcoming := self._stock_next_tasks(strategy, hosts, iterator):
            host, task = upcoming[0]
            prepared = self._prepared.get(task._uuid)
            if prepared is None or prepared.names is None or _is_for_the_strategy(task):
                break
            try:
                if self._applies(prepared, self._reachable(prepared)):
                    break
            except AnsibleError:
                break
            if registered := task.get_ds().get("register"):
                self._variables.set_nonpersistent_facts(host.name, {registered: dict(_SKIPPED)})
        return upcoming

    def _applies(self, prepared: _Prepared, variables: dict[str, Any]) -> bool:
        """A block's condition is asked for each of its tasks, mostly of the same values."""
        if self._facts is not None and variables.get("ansible_facts") is self._facts:
            # Each task changes the state, which no condition reads.
            variables = {**variables, "ansible_facts": self._public_facts}
        for condition, names in prepared.conditions:
            values = [variables.get(name) for name in names or ()]
            key = (id(condition), *map(id, values))
            if names is None or key not in self._verdicts:
                given = variables if names is None else {name: variables[name] for name in names if name in variables}
                verdict = TemplateEngine(loader=self._loader, variables=given).evaluate_conditional(condition)
                # Keeping the values keeps their ids from being used again.
                self._verdicts[key] = verdict, (condition, values)
            if not self._verdicts[key][0]:
                return False
        return True

    def _queue_task(self, strategy: Any, host: Any, task: Any, variables: dict[str, Any], play_context: Any) -> None:
        with _CORE.task_context(host, task, variables), _engine_for_one_task(self._loader, variables) as engine:
            result = self._result_of(task, variables, play_context, engine)
        if result is None:
            # The worker may write anything.
            _holding().forget_answers()
            variables = self._stock_variables(play=task.get_play(), host=host, task=task)
            self._stock_queue_task(strategy, host, task, variables, play_context)
            return
        queued = {"host": host, "task": task, "task_vars": variables, "play_context": play_context}
        strategy._queued_task_cache[host.name, task._uuid] = queued
        strategy._results.append(_CORE.task_result(host, task, result))
        strategy._pending_results += 1

    def _result_of(self, task: Any, variables: dict[str, Any], play_context: Any, engine: Any) -> dict[str, Any] | None:
        """None leaves the task to a stock worker, which also words any error in its templates."""
        prepared = self._prepared.get(task._uuid) or _prepare(task, {})
        try:
            if not self._applies(prepared, variables):
                return dict(_SKIPPED)
            if prepared.is_include:
                arguments = engine.template(task.args)
                return {"changed": False, "include": arguments.pop("_raw_params", None), "include_args": arguments}
            if prepared.action is None:
                return None
            resolved = _Resolved(engine.template(task.args), context.CLIARGS["check"], context.CLIARGS["diff"])
        except AnsibleError:
            return None
        try:
            result = prepared.action(resolved, None, play_context, self._loader, engine).run(task_vars=variables)
        except Exception as error:
            result = {"failed": True, "msg": f"Task failed: {error}"}
        return {"changed": False, "failed": False, **result}


def _is_for_the_strategy(task: Any) -> bool:
    return task.action in ("meta", "ansible.builtin.meta") and task.args.get("_raw_params") != "end_role"


def _prepare(task: Any, variables: dict[str, Any]) -> _Prepared:
    written = task.get_ds() or {}
    registers_plainly = isinstance(written.get("register", ""), str)
    is_plain = registers_plainly and written.keys() <= {task.action, *_PLAIN_KEYWORDS}
    # A loop's conditions are about its items.
    conditions = task.when if registers_plainly and not (task.loop or task.loop_with) else []
    names = reachable_names([task.name, task.args], conditions, variables) if variables else None
    return _Prepared(
        variables={name: value for name, value in variables.items() if name in (names or ())},
        conditions=[(each, names_behind(each, variables) if names else None) for each in conditions],
        action=_action_class(task.action) if is_plain and task.action.startswith(f"{_COLLECTION}.") else None,
        is_include=is_plain and task.action in _INCLUDES,
        names=names,
        is_own=task.get_path().startswith(tuple(f"{_collection_root()}/{part}/" for part in ("playbooks", "roles"))),
    )


@contextmanager
def _engine_for_one_task(loader: Any, variables: dict[str, Any]) -> Iterator[Any]:
    """It renders each variable once, where Ansible would do so again for each template that names it."""
    engine = TemplateEngine(loader=loader)
    with TemplateContext(template_value=variables, templar=engine, options=TemplateOptions.DEFAULT):
        engine.available_variables = _lazy_containers._AnsibleLazyTemplateMixin._try_create(variables)
    yield engine
    # The two refer to each other, and a pass collects no garbage.
    engine.available_variables = {}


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


def _pass_over_plain_data() -> None:
    """Ansible wraps and inspects every value that a template touches, though data from a cluster holds no template."""
    template, finalize = TemplateEngine.template, _jinja_bits._finalize_template_result

    def quick_template(engine: Any, variable: Any, **how: Any) -> Any:
        if isinstance(variable, str):
            # Only a lazy container passes `lazy_options`, and it finalizes the value later.
            is_inert = "lazy_options" in how and "{" not in variable and not variable.startswith("#jinja2")
            return variable if is_inert else template(engine, variable, **how)
        return _plain_copy(variable) or template(engine, variable, **how)

    TemplateEngine.template = quick_template  # type: ignore[method-assign,assignment]
    _jinja_bits._finalize_template_result = lambda o, mode: _plain_copy(o) or finalize(o, mode)
    # The arguments and the result of a filter.
    wrap_argument, wrap_result = _lazy_containers.lazify_container, _jinja_plugins._wrap_plugin_output
    _lazy_containers.lazify_container = lambda value: _plain_copy(value) or wrap_argument(value)
    _jinja_plugins._wrap_plugin_output = lambda o: _plain_copy(o) or wrap_result(o)


def _plain_copy(value: Any) -> Any:
    """marshal refuses subclasses, and so any text that is trusted as a template, and any undefined value."""
    if id(value) in _SHARED:
        return value
    try:
        return marshal.loads(marshal.dumps(value, 2)) if type(value) in (dict, list) else None
    except ValueError:
        return None


def _shared_copy(result: Any) -> Any:
    if id(result) not in _COPIES:
        copy = _plain_copy(result)
        # Keeping both keeps their ids from being used again.
        _COPIES[id(result)] = result, copy or result
        _SHARED.update([id(copy)] if copy else [])
    return _COPIES[id(result)][1]


def _compile_templates(data: Any, key: str = "") -> None:
    if isinstance(data, Mapping):
        for name, value in data.items():
            _compile_templates(value, name)
    elif isinstance(data, list):
        for value in data:
            _compile_templates(value, key)
    elif isinstance(data, str):
        # A syntax error is raised again, with its context, by the task that uses the template.
        with suppress(Exception):
            if key == "when":
                TemplateEngine()._compile_expression(data.strip(), TemplateOptions(escape_backslashes=False))
            elif "{{" in data or "{%" in data:
                TemplateEngine()._compile_template(data, TemplateOptions.DEFAULT)

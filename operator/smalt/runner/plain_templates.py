"""The collection's own templates, rendered by Jinja alone. Ansible wraps and inspects every value that one touches.

This is only for what the two agree on: expressions over plain data, with the filters and tests named here. Everything
else raises, as does every error, and the caller then leaves the task to Ansible.
"""

import marshal
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce, wraps
from importlib import import_module
from typing import Any

from ansible.plugins.filter import core, mathstuff
from ansible.plugins.test import core as core_tests
from ansible.template import is_trusted_as_template
from jinja2 import ChainableUndefined, StrictUndefined, Undefined, nodes, pass_context
from jinja2.nativetypes import NativeEnvironment
from jinja2.runtime import Context
from jinja2.utils import missing

_COLLECTION = "smalt.openstack"
_JINJAS_FILTERS = ("first", "join", "length", "list", "map", "reject", "rejectattr", "select", "selectattr", "sort")
_ANSIBLES_FILTERS = ("combine", "difference", "hash", "intersect", "regex_replace", "unique")
_JINJAS_TESTS = ("==", "eq", "in")
_ANSIBLES_TESTS = ("all", "any", "match")
# Half of all templates only name a value, and are not worth compiling.
_PATH = re.compile(r"\{\{ ((?!(?i:true|false|none|not)\b)[a-z_]\w*(?:\.[a-z_]\w*)*) \}\}")
# Ansible has rules of its own for a backslash and for a line's end. No role needs a statement or a comment.
_UNUSUAL = re.compile(r"[\\\r\n]|\{[%#]|^#jinja2")
_DICT_ATTRIBUTES = frozenset(dir(dict))
Renderer = Callable[["Scope"], Any]


class NotPlain(Exception):
    pass


class _Missing(ChainableUndefined, StrictUndefined):
    """As under Ansible, an attribute of it is undefined too, and any other use is an error."""


class _Broken(StrictUndefined):
    """What a template has raised for. As under Ansible, that matters only if the value is used."""


class _Environment(NativeEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        return super().getattr(obj, attribute)


class Scope(Context):
    """The variables of one task. Each is rendered once, when a template first names it."""

    def __init__(self, *layers: Mapping[str, Any]) -> None:
        """The first layer that has a name counts."""
        super().__init__(_environment(), {}, None, {})
        self._layers = layers

    def resolve_or_missing(self, key: str) -> Any:
        if key not in self.vars:
            layer = next((layer for layer in self._layers if key in layer), None)
            # Ansible changes the facts in place.
            prepare = _of_value if key == "ansible_facts" else renderer_of
            self.vars[key] = missing if layer is None else prepare(layer[key])(self)
        return self.vars[key]

    def template(self, value: Any) -> Any:
        """The result may share parts with the variables."""
        result = renderer_of(value)(self)
        if not is_plain(result):
            raise NotPlain
        return result

    def holds(self, condition: Any) -> bool:
        verdict = condition if isinstance(condition, bool) else condition_of(condition)(self)
        if not isinstance(verdict, bool):
            raise NotPlain
        return verdict


def is_plain(value: Any) -> bool:
    """marshal refuses subclasses, and so any text that is trusted as a template, and any undefined value."""
    try:
        marshal.dumps(value, 2)
    except ValueError:
        return False
    return True


# By the id of each value, which is kept so that its id is not used again.
_renderers: dict[int, tuple[Any, Renderer]] = {}


def renderer_of(value: Any) -> Renderer:
    if id(value) not in _renderers:
        _renderers[id(value)] = value, _of_value(value)
    return _renderers[id(value)][1]


def condition_of(condition: Any) -> Renderer:
    return _of_template(f"{{{{ {str.strip(condition)} }}}}") if is_trusted_as_template(condition) else refuse


def refuse(_: Scope) -> Any:
    return _Broken()


def _of_value(value: Any) -> Renderer:
    if is_plain(value):
        return lambda _: value
    if isinstance(value, str):
        is_template = is_trusted_as_template(value) and any(mark in value for mark in ("{{", "{%", "{#", "#jinja2"))
        return _of_template(str.__str__(value)) if is_template else _of_value(str.__str__(value))
    if isinstance(value, dict):
        entries = [(_of_key(key), renderer_of(item)) for key, item in value.items()]
        return lambda scope: {key: render(scope) for key, render in entries}
    if isinstance(value, list):
        items = [renderer_of(item) for item in value]
        return lambda scope: [render(scope) for render in items]
    return next((_of_value(kind(value)) for kind in (int, float) if isinstance(value, kind)), refuse)


def _of_key(key: Any) -> Any:
    return str.__str__(key) if isinstance(key, str) else key


@cache
def _of_template(text: str) -> Renderer:
    if (render := _compiled(text)) is refuse:
        return refuse

    def guarded(scope: Scope) -> Any:
        try:
            return render(scope)
        except Exception:
            return _Broken()

    return guarded


def _compiled(text: str) -> Renderer:
    environment = _environment()
    if path := _PATH.fullmatch(text):
        name, *attributes = path[1].split(".")
        return lambda scope: reduce(environment.getattr, attributes, scope.resolve(name))
    try:
        tree = environment.parse(text)
        if _UNUSUAL.search(text.replace("\n", " ") + text[-1]) or any(map(_is_unusual, tree.find_all(nodes.Expr))):
            return refuse
        parts = environment.from_string(tree).root_render_func
    except Exception:
        return refuse
    return lambda scope: _joined([part for part in parts(scope) if part is not None])


def _is_unusual(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Const):
        return "{{" in str(node.value)
    if isinstance(node, nodes.Filter | nodes.Test):
        return node.name not in (_environment().filters if isinstance(node, nodes.Filter) else _environment().tests)
    return isinstance(node, nodes.CondExpr) and node.expr2 is None


def _joined(parts: list[Any]) -> Any:
    if len(parts) < 2:
        return parts[0] if parts else None
    if not all(type(part) in (str, int, bool) for part in parts):
        raise NotPlain
    return "".join(map(str, parts))


@cache
def _environment() -> _Environment:
    # A `finalize` that wants the context keeps Jinja from turning constants into text.
    finalize = pass_context(lambda _, value: value)
    environment = _Environment(undefined=_Missing, finalize=finalize, optimized=False)
    jinjas_filters, jinjas_tests = environment.filters, environment.tests
    ansibles_filters: dict[str, Any] = core.FilterModule().filters() | mathstuff.FilterModule().filters()
    ansibles_tests: dict[str, Any] = core_tests.TestModule().tests()
    environment.globals = {}
    environment.filters = _strict({"default": jinjas_filters["default"]}, _Broken) | _strict(
        {name: jinjas_filters[name] for name in _JINJAS_FILTERS}
        | {name: ansibles_filters[name] for name in _ANSIBLES_FILTERS}
        | _own("filter", lambda module: module.FilterModule().filters())
    )
    environment.tests = _strict({"defined": jinjas_tests["defined"]}, _Broken) | _strict(
        {name: jinjas_tests[name] for name in _JINJAS_TESTS}
        | {name: ansibles_tests[name] for name in _ANSIBLES_TESTS}
        | _own("test", lambda module: module.TestModule().tests())
    )
    return environment


def _own(kind: str, plugins_of: Callable[[Any], Mapping[str, Any]]) -> dict[str, Any]:
    package = import_module(f"ansible_collections.{_COLLECTION}.plugins.{kind}")
    modules = (import_module(f"{package.__name__}.{found.name}") for found in pkgutil.iter_modules(package.__path__))
    return {f"{_COLLECTION}.{name}": plugin for module in modules for name, plugin in plugins_of(module).items()}


def _strict(plugins: Mapping[str, Any], refused: type[Undefined] = Undefined) -> dict[str, Any]:
    """As under Ansible, none is called with an undefined value, and none returns an iterator."""

    def strictly(plugin: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(plugin)
        def call(*arguments: Any, **options: Any) -> Any:
            if any(isinstance(given, refused) for given in (*arguments, *options.values())):
                raise NotPlain
            result = plugin(*arguments, **options)
            return list(result) if isinstance(result, Iterator) else result

        return call

    return {name: strictly(plugin) for name, plugin in plugins.items()}

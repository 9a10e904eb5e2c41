"""On the path of a fork server, this has Ansible render again whatever Jinja alone has rendered.

Each result is a line in the file that SMALT_COMPARISONS names: `same`, `differs` or `left` to Ansible.
"""

import json
import os
import sys


def _note(*words):
    with open(os.environ["SMALT_COMPARISONS"], "a") as file:  # noqa: PTH123
        print(*(str(word).replace("\n", " ")[:400] for word in words), file=file)


def _compare(warm):
    plain_result = warm.WarmAnsible._plain_result

    def comparing(self, prepared, scope, variables=None):
        engine = warm.TemplateEngine(loader=self._loader, variables=variables or self._reachable(prepared))

        def both(plain, stock):
            def call(template):
                try:
                    result = plain(template)
                except Exception as error:
                    _note("left", repr(error), str(template)[:150])
                    raise
                try:
                    expected = stock(template)
                except Exception as error:
                    expected = repr(error)
                if json.dumps(result) != json.dumps(expected):
                    _note("differs", template, result, expected)
                elif not isinstance(result, bool):
                    _note("same")
                return result

            return call

        scope.holds, scope.template = (
            both(scope.holds, engine.evaluate_conditional),
            both(scope.template, engine.template),
        )
        return plain_result(self, prepared, scope, variables)

    warm.WarmAnsible._plain_result = comparing


def _compare_states():
    """A frozen state must be what its text would have given."""
    state = sys.modules["ansible_collections.smalt.openstack.plugins.module_utils.engine.state"].PassState
    dump = state.dump

    def comparing(self):
        for name, value in vars(self).items():
            if value != json.loads(json.dumps(value)):
                _note("differs", "state", name, value)
        return dump(self)

    state.dump = comparing


if "smalt.runner.server" in sys.orig_argv and "warm" in sys.orig_argv:
    from smalt.runner import warm

    _compare(warm)
    _check = warm.WarmAnsible._check
    warm.WarmAnsible._check = lambda self: (_compare_states(), _check(self))

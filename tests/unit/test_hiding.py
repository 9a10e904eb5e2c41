import json

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.kube.hiding import forms_of, hide


@pytest.mark.parametrize(
    ("value", "quoted"),
    [
        ("rabbit://u:first@a,u:p%40ss%20word@b/", "p@ss word"),
        ("mysql+pymysql://u:p%40ss@db/neutron", "p%40ss"),
        ('auth:\n  password: "p\\"ss"\n', 'p"ss'),
        ('auth:\n  password: "p\\"ss"\n', json.dumps('p\\"ss')[1:-1]),
        ("two\n  lines", "two lines"),
        (f"-----BEGIN KEY-----\n{'A' * 64}\n-----END KEY-----\n", "A" * 64),
    ],
)
def test_a_value_is_hidden_where_only_its_secret_part_is_quoted(value, quoted):
    assert hide(f"refused {quoted} for user u", forms_of([value.encode()])) == "refused (hidden) for user u"

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.kube.selectors import parse_selector


def test_spelling_and_order_do_not_matter():
    assert parse_selector("b in (y, x),a=1") == parse_selector(" a == 1, b in (x,y)") != parse_selector("a=1")


@pytest.mark.parametrize("text", ["a=b,", "a in b", "a=b=c", "a b", "!a=b", "a in (b"])
def test_a_malformed_selector_is_refused(text):
    with pytest.raises(ValueError, match="is not a label requirement"):
        parse_selector(text)

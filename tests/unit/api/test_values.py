import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api import quantity, release, resource_defaults


@pytest.mark.parametrize(
    ("left", "right", "order"),
    [("1Gi", "1024Mi", 0), ("1G", "1Gi", -1), (1, "999m", 1), ("1e3", "1k", 0), ("1E", "1e18", 0), ("-1", "0", -1)],
)
def test_quantities_compare_by_value(left, right, order):
    assert quantity.compare(left, right) == order


@pytest.mark.parametrize("text", ["", "Gi", "1GB", "1K", "1 Gi", "1\n", "1e9999999", "9" * 5000, "1.2.3"])
def test_what_is_no_quantity(text):
    assert not quantity.is_quantity(text)
    with pytest.raises(quantity.QuantityError):
        quantity.nanos(text)


def test_releases_follow_each_other_twice_a_year():
    first, second, third = map(release.parse, ("2026.1", "2026.2-p3", "2027.1"))
    assert first == release.parse("2026.1-p1") < second < third
    assert release.is_next(first, second)
    assert release.is_next(second, third)
    assert not any(release.is_next(*pair) for pair in ((first, third), (first, first), (second, first)))


@pytest.mark.parametrize("text", ["", "latest", "2026", "2026.3", "2026.10", "2009.2", "2026.1-", "2026.1\n"])
def test_what_is_no_release(text):
    assert release.try_parse(text) is None


@pytest.mark.parametrize(("processes", "threads", "memory"), [(2, 1, "720Mi"), (4, 1, "1424Mi"), (4, 2, "1552Mi")])
def test_the_memory_of_the_api_follows_its_concurrency(processes, threads, memory):
    defaults = resource_defaults.api_defaults({"processes": processes, "threads": threads})
    assert resource_defaults.with_resource_defaults(None, defaults) == {
        "requests": {"cpu": "70m", "memory": memory},
        "limits": {"memory": memory},
    }


def test_a_named_resource_is_left_as_written():
    written = {"requests": {"cpu": 0}, "limits": {"memory": "1Gi", "example.com/nic": 1}}
    assert resource_defaults.with_resource_defaults(written, resource_defaults.WORKER) == written


def test_the_sync_gets_no_limit():
    resolved = resource_defaults.with_resource_defaults({}, resource_defaults.OVN_DB_SYNC)
    assert resolved == {"requests": {"cpu": "70m", "memory": "256Mi"}}

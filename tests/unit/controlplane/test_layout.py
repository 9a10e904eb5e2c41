import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.layout import layout
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.projection import rotation_schedule

GATEWAY = {"hostname": "api.example.com", "parentRef": {"name": "public"}}
ON_EDGE = {"namespace": {"name": "far"}, "targetClusterRef": {"name": "edge"}}
IN_CLUSTER = "http://cp-keystone.home.svc:5000/v3"


def plane(infrastructure=None, **services):
    spec = {"openStackRelease": "2026.1", "services": services, "infrastructure": infrastructure or {}}
    return layout({"metadata": {"name": "cp", "namespace": "home"}, "spec": spec})


@pytest.mark.parametrize(
    ("service", "block", "url"),
    [
        ("keystone", {}, ""),
        ("keystone", {"gateway": GATEWAY}, "https://api.example.com/v3"),
        ("keystone", {"gateway": GATEWAY, "publicEndpoint": "https://a:5000/v3"}, "https://a:5000/v3"),
        ("horizon", {"publicEndpoint": "https://a//"}, "https://a"),
        ("glance", {"publicEndpoint": "https://a/"}, "https://a/"),
        ("cinder", {"publicEndpoint": "https://a/"}, "https://a/v3"),
        ("nova", {"gateway": GATEWAY}, "https://api.example.com/v2.1"),
    ],
)
def test_public_urls(service, block, url):
    assert plane(**{service: block}).services[service].public_url == url


def test_keystone_is_reached_by_its_public_url_only_across_clusters():
    at_home = plane(keystone={"gateway": GATEWAY}, glance=ON_EDGE, placement={})
    assert at_home.auth_url == at_home.services["placement"].keystone_url == IN_CLUSTER
    assert at_home.services["glance"].keystone_url == "https://api.example.com/v3"

    placed = plane(keystone={"gateway": GATEWAY, **ON_EDGE}, glance=ON_EDGE, placement={})
    assert placed.auth_url == placed.services["placement"].keystone_url == "https://api.example.com/v3"
    assert placed.services["glance"].keystone_url == "http://cp-keystone.far.svc:5000/v3"
    assert [(each.cluster, each.namespace) for each in placed.namespaces] == [("edge", "far")]


@pytest.mark.parametrize(
    ("shared", "block", "dynamic"),
    [
        ({}, {}, True),
        ({"credentialsMode": "Static"}, {}, False),
        ({"credentialsMode": "Static"}, {"databaseCredentialsMode": "Dynamic"}, True),
        ({}, {"databaseCredentialsMode": "Static"}, False),
        ({}, {"dedicatedBackingServices": {"database": {"credentialsMode": "Dynamic"}}}, False),
    ],
)
def test_which_logins_are_dynamic(shared, block, dynamic):
    assert plane({"database": shared}, glance=block).services["glance"].db_credentials[0].dynamic is dynamic


@pytest.mark.parametrize(
    ("interval", "schedule"),
    [("168h", "0 0 * * 0"), ("1440m", "0 0 * * *"), ("336h", "0 0 * * *"), ("0s", ""), ("-24h", ""), ("1d", "")],
)
def test_rotation_schedules(interval, schedule):
    assert rotation_schedule(interval) == schedule

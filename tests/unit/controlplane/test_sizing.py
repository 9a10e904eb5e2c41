from copy import deepcopy

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.sizing.layers import (
    base_profile,
    merge,
    resolve,
)
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.sizing import backing
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.sizing.services import service_sizing

API_SERVICES = ["keystone", "glance", "placement", "barbican", "neutron", "cinder", "nova"]
ONE, THREE = {"replicas": 1}, {"replicas": 3}
SMALL = {"resources": {"requests": {"cpu": "15m"}}}
SPREAD = {"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}
TOP = {"nodeSelector": {"pool": "control"}, "tolerations": [{"key": "control"}], "priorityClassName": "high"}


def plane(**sizing):
    return {"metadata": {"name": "cp"}, "spec": {"sizing": sizing}}


def projected(service, **sizing):
    return service_sizing(resolve(plane(**sizing)), plane(), service)


def fixed(cpu, memory):
    return {"resources": {"requests": {"cpu": cpu, "memory": memory}, "limits": {"memory": memory}}}


def test_standard_is_the_default_profile():
    expected = {service: {"api": THREE} for service in [*API_SERVICES, "horizon"]}
    expected["neutron"]["workers"] = THREE
    expected["cinder"]["scheduler"] = ONE
    expected["nova"] |= {"metadata": ONE, "scheduler": ONE, "conductor": ONE, "consoleProxy": ONE}
    expected |= {"database": {"replicas": 3, "storageSize": "100Gi"}, "cache": THREE, "messaging": THREE}
    assert resolve({"spec": {}}) == expected


def test_minimal_profile():
    server = ONE | SMALL | {"processes": 1, "threads": 1}
    worker = ONE | SMALL | {"workers": 1}
    expected = {service: {"api": server, "jobs": SMALL} for service in API_SERVICES}
    expected["neutron"]["workers"] = ONE | SMALL
    expected["cinder"] |= {"scheduler": ONE | SMALL, "volume": SMALL, "backup": SMALL}
    expected["nova"] |= {"metadata": server, "scheduler": worker, "conductor": worker, "consoleProxy": ONE | SMALL}
    expected |= {
        "horizon": {"api": ONE | SMALL},
        "database": ONE | {"storageSize": "512Mi"} | fixed("65m", "1Gi"),
        "cache": ONE | fixed("15m", "96Mi"),
        "messaging": ONE | fixed("815m", "1Gi"),
        "secretStore": fixed("35m", "64Mi"),
    }
    assert resolve(plane(profile="Minimal")) == expected


def test_the_plane_beats_its_profile_which_beats_the_base():
    profile = {"spec": {"base": "Minimal", "keystone": {"api": {"replicas": 4, "processes": 8}}}}
    own = plane(profileRef={"name": "site"}, keystone={"api": {"replicas": 5}})
    assert base_profile(own, profile) == "Minimal"
    assert resolve(own, profile)["keystone"]["api"] == {"replicas": 5, "processes": 8, "threads": 1, **SMALL}


@pytest.mark.parametrize(
    ("setting", "lower", "upper", "merged"),
    [
        ("priorityClassName", "high", "", ""),
        ("priorityClassName", "high", None, "high"),
        ("nodeSelector", {"a": "1"}, {"b": "2"}, {"b": "2"}),
        ("nodeSelector", {"a": "1"}, {}, {"a": "1"}),
        ("tolerations", [{"key": "a"}], [{"key": "b"}], [{"key": "b"}]),
        ("tolerations", [{"key": "a"}], [], [{"key": "a"}]),
        ("spreadConstraints", [SPREAD], [], [SPREAD]),
        ("autoscaling", {"minReplicas": 2, "maxReplicas": 4}, {"maxReplicas": 9}, {"maxReplicas": 9}),
        (
            "resources",
            {"requests": {"cpu": "1", "memory": "1Gi"}, "limits": {"cpu": "2"}, "claims": [{"name": "a"}]},
            {"requests": {"cpu": 0}, "claims": [{"name": "b"}]},
            {"requests": {"cpu": 0, "memory": "1Gi"}, "limits": {"cpu": "2"}, "claims": [{"name": "b"}]},
        ),
    ],
)
def test_merging_one_setting(setting, lower, upper, merged):
    layers = [{"nova": {"api": {setting: value}}} for value in (lower, upper)]
    before = deepcopy(layers)
    assert merge(*layers) == {"nova": {"api": {setting: merged}}}
    assert layers == before


@pytest.mark.parametrize(
    ("service", "expected"),
    [
        *[(service, {"deployment": THREE}) for service in ("keystone", "horizon", "glance", "placement", "barbican")],
        ("neutron", {"deployment": THREE, "workers": {"deployment": THREE}}),
        ("cinder", {"api": THREE, "scheduler": ONE, "volume": ONE, "backup": ONE}),
        ("nova", {"api": THREE, "metadata": ONE, "scheduler": ONE, "conductor": ONE, "consoleProxy": ONE}),
    ],
)
def test_standard_writes_only_replica_counts(service, expected):
    if "api" in expected:
        expected = {block: {"deployment": count} for block, count in expected.items()}
    assert projected(service) == expected
    assert service_sizing({}, plane(), service) == expected


@pytest.mark.parametrize(
    ("service", "component", "block"),
    [
        ("keystone", "api", None),
        *[(service, "api", "apiServer") for service in ("glance", "placement", "barbican", "neutron")],
        ("cinder", "api", "api"),
        ("nova", "api", "api"),
        ("nova", "metadata", "metadata"),
    ],
)
def test_uwsgi_holds_only_what_is_set(service, component, block):
    spec = projected(service, **{service: {component: {"threads": 4}}})
    assert spec.get(block, spec)["uwsgi"] == {"threads": 4}


@pytest.mark.parametrize(
    ("service", "component", "label"),
    [
        *[(service, "api", None) for service in ("keystone", "horizon", "glance", "placement", "barbican")],
        *[(service, "api", "api") for service in ("neutron", "cinder", "nova")],
        ("cinder", "scheduler", "scheduler"),
        *[("nova", name, name) for name in ("metadata", "scheduler", "conductor")],
        ("nova", "consoleProxy", "novncproxy"),
    ],
)
def test_spread_selects_the_pods_of_the_component(service, component, label):
    spec = projected(service, **{service: {component: {"spreadConstraints": [SPREAD]}}})
    labels = {"app.kubernetes.io/name": service, "app.kubernetes.io/instance": f"cp-{service}"}
    if label:
        labels["app.kubernetes.io/component"] = label
    assert spec.get(component, spec)["deployment"]["topologySpreadConstraints"] == [
        SPREAD | {"labelSelector": {"matchLabels": labels}}
    ]


def test_each_placement_setting_falls_back_by_itself_and_jobs_do_not():
    own = {"api": {"nodeSelector": {"gpu": "no"}, "priorityClassName": ""}, "jobs": {"priorityClassName": ""}}
    assert projected("neutron", **TOP, neutron=own) == {
        "deployment": THREE | {"nodeSelector": {"gpu": "no"}, "tolerations": [{"key": "control"}]},
        "workers": {"deployment": THREE | TOP},
        "jobs": {"priorityClassName": ""},
    }


def test_autoscaling_and_the_federation_proxy():
    autoscaling = {"maxReplicas": 6, "targetCPUUtilization": 80}
    assert projected("keystone", **TOP, keystone={"api": {"autoscaling": autoscaling}, "federationProxy": SMALL}) == {
        "deployment": THREE | TOP,
        "autoscaling": autoscaling,
        "federation": {"proxyResources": SMALL["resources"]},
    }


def test_nova_workers_and_a_console_proxy_that_is_off():
    minimal = plane(profile="Minimal", nova={"conductor": {"workers": 4}})
    minimal["spec"]["services"] = {"nova": {"consoleProxy": {"enabled": False}}}
    spec = service_sizing(resolve(minimal), minimal, "nova")
    assert spec["conductor"] == {"deployment": ONE | SMALL, "workers": 4}
    assert spec["scheduler"]["workers"] == 1
    assert "consoleProxy" not in spec


def test_backing_services_under_standard():
    sizing = resolve(plane())
    assert backing.mariadb_sizing(sizing, {}) == THREE | {"galera": {"enabled": True}, "storage": {"size": "100Gi"}}
    assert backing.memcached_sizing(sizing, {}) == THREE
    assert backing.rabbitmq_sizing(sizing, {"replicas": 0}) == THREE
    assert backing.openbao_sizing(sizing) == {}


def test_backing_services_take_placement_where_they_can_and_prefer_declared_counts():
    sizing = resolve(plane(profile="Minimal", **TOP))
    assert backing.mariadb_sizing(sizing, {"storageSize": "2Ti"}) == {
        "galera": {"enabled": False},
        "storage": {"size": "2Ti"},
        **ONE | TOP | fixed("65m", "1Gi"),
    }
    assert backing.memcached_sizing(sizing, {"replicas": 2}) == {"replicas": 2, **fixed("15m", "96Mi")}
    pod = {"nodeSelector": {"pool": "control"}, "priorityClassName": "high", "containers": []}
    assert backing.rabbitmq_sizing(sizing, {}) == {
        "tolerations": [{"key": "control"}],
        "override": {"statefulSet": {"spec": {"template": {"spec": pod}}}},
        **ONE | fixed("815m", "1Gi"),
    }
    assert backing.openbao_sizing(sizing) == fixed("35m", "64Mi")

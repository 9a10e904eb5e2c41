"""Smalt's idea of options, held against the real oslo.config."""

import pytest
from oslo_config import cfg, types

from ansible_collections.smalt.openstack.plugins.module_utils.api import release
from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron import catalog
from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron.option_flaws import option_flaws
from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron.option_types import expectation
from ansible_collections.smalt.openstack.plugins.module_utils.api.options import entries, is_secret_option
from ansible_collections.smalt.openstack.plugins.module_utils.converge.needs import needs_of
from ansible_collections.smalt.openstack.plugins.module_utils.kube.redaction import diff
from ansible_collections.smalt.openstack.plugins.module_utils.neutron.config import agent_files, neutron_files
from tests.controlplane_cases.case import FULL, edited, example

OPTIONS = [one for name in ("2026.1", "2026.2") for one in entries(catalog.load(release.parse(name)))]
TEXTS = [
    *("", "0", "1", "-1", "4", "+5", "01500", "1_0", "1.5", "1e3", "0x10", "99", "65536", "9" * 30, "nan", "1 2"),
    *("true", "True", "ON", "y", "jumbo", "log", "LOG", "info", "4,6", "4,5", "1, 2,", ",", "a,b"),
    *("a:1", "a:1,b:2", "a:1,b", "b,a:1", "a:1,a:2", ":1", "a:1,", "a=1", "tcp:a:1", "tcp:a,b"),
    *("a.example.", "a_b", "-a", "10.0.0.1", "10.0.0.300", "fd00::1", "[fd00::1]", "a..b", "x" * 300),
    *("https://a/b", "ftp://a", "http://", "http://[fd00::1]:1/", "http://u:p@a", "a/b"),
]
LOGGING = {"logging": {"format": "text", "debug": False}}


def real_type(option):
    limits = {name: option[name] for name in ("min", "max", "choices", "regex", "schemes") if name in option}
    limits |= {name: option[name] for name in ("max_length", "ignore_case") if name in option}
    item = {"item_type": real_type(option["item"])} if "item" in option else {}
    return getattr(types, option.get("type", "String"))(**limits, **item)


def is_taken(convert, text):
    try:
        convert(text)
    except ValueError:
        return False
    return True


def test_each_type_takes_what_the_real_one_does():
    traits = ("secret", "multi", "only", "deprecated")
    distinct = {str(kind := {k: v for k, v in option.items() if k not in traits}): kind for _, _, option in OPTIONS}
    assert len(distinct) > 40
    for option in distinct.values():
        convert = real_type(option)
        if option.get("item", {}).get("type") != "Dict":
            disputed = [text for text in TEXTS if is_taken(convert, text) == bool(expectation(option, text))]
            # The real list joins an entry that fails to the next one.
            assert set(disputed) <= {"tcp:a,b"}, option


def read(tmp_path, text, *options):
    (tmp_path / "a.conf").write_text(text)
    conf = cfg.ConfigOpts()
    for section, option in options:
        conf.register_opt(option, None if section == "DEFAULT" else section)
    conf(["--config-file", str(tmp_path / "a.conf")], use_env=False)
    return conf


@pytest.mark.parametrize(
    "text",
    [
        *("$state_path/a", "${state_path}", "$username", "${ml2.path_mtu}", "$$a", r"\$a", "$", "$1", "${", "$$$host"),
        *("$nothing", "$STATE_PATH", "$state_path.bak", "$ml2", "${ml2.none}", "${DEFAULT.host}", "$$$a", "$logfile"),
    ],
)
def test_a_reference_is_refused_when_the_real_one_fails(tmp_path, text):
    known = [("DEFAULT", cfg.StrOpt(name, default="a")) for name in ("state_path", "host")]
    known += [("DEFAULT", cfg.StrOpt("log_file", deprecated_name="logfile")), ("ml2", cfg.IntOpt("path_mtu"))]
    known += [("designate", cfg.StrOpt(name)) for name in ("username", "project_name")]
    conf = read(tmp_path, f"[designate]\nproject_name = {text}\n", *known)
    try:
        is_read = conf.designate.project_name is not None
    except cfg.Error:
        is_read = False
    assert is_read != any(option_flaws("", {"designate": {"project_name": text}}, "2026.1", "server", ()))


@pytest.mark.parametrize("files", [neutron_files, agent_files])
@pytest.mark.parametrize(
    ("section", "key", "text", "values"),
    [
        (
            "service_providers",
            "service_provider",
            "L3_ROUTER_NAT:one:x.One,L3_ROUTER_NAT:two:x.Two",
            ["L3_ROUTER_NAT:one:x.One", "L3_ROUTER_NAT:two:x.Two"],
        ),
        ("oslo_messaging_notifications", "driver", "messagingv2, log", ["messagingv2", "log"]),
        ("OSLO_POLICY", "policy_dirs", '"a,b"', ["a", "b"]),
        ("oslo_policy", "policy_dirs", "a", ["a"]),
    ],
)
def test_each_value_of_a_multi_valued_option_arrives(tmp_path, files, section, key, text, values):
    rendered = "".join(files({}, {"extraConfig": {section: {key: text}}, **LOGGING}).values())
    assert read(tmp_path, rendered, (section.lower(), cfg.MultiStrOpt(key)))[section.lower()][key] == values


def test_only_what_is_a_secret_leaves_the_config_map():
    by_name = {
        key for section, key, option in OPTIONS if is_secret_option(section, key, "a") and "secret" not in option
    }
    assert by_name <= {"access_key", "access_secret", "consumer_secret", "idp_otp_key"} | {
        "memcache_password",
        "ssl_client_key_password",
    }
    assert all(is_secret_option(section, key, "a") for section, key, option in OPTIONS if "secret" in option)
    assert is_secret_option("profiler", "connection_string", "redis://:pw@a:6379")
    assert not is_secret_option("profiler", "connection_string", "redis://a:6379")


@pytest.mark.parametrize(
    "holding",
    [
        lambda value: {"spec": {"extraConfig": {"designate": {"password": value, "username": "shown"}}}},
        lambda value: {"spec": {"globalExtraConfig": {"profiler": {"hmac_keys": value, "a": "shown"}}}},
        lambda value: {"spec": {"services": {"horizon": {"extraConfig": {"EMAIL_PASSWORD": value, "A": "shown"}}}}},
        lambda value: {"extraConfig": {"SECRET_KEY_FALLBACKS": [value], "A": ["shown"]}},
        lambda value: {"extraConfig": {"key_manager": {"fixed_key": value, "backend": "shown"}}},
        lambda value: {"extraConfig": {"DEFAULT": {"backup_swift_key": value, "backup_swift_user": "shown"}}},
        lambda value: {"extraConfig": {"p11_crypto_plugin": {"login": value}, "a": {"login": "shown"}}},
        lambda value: {"extraConfig": {"a": {"b": f"mysql://u:1a/{value}@db/a", "c": "http://shown:80/a@b"}}},
        lambda value: {"extraConfig": {"a": {"b": f"https://me@a.example:{value}@b", "c": "https://shown@b:1"}}},
        lambda value: {"extraConfig": {"a": {"b": f"redis://a?db=1&sentinel_password={value}", "c": "shown"}}},
        lambda value: {"data": {"neutron.conf": f"[cache]\nbackend = shown\nbackend_argument = {value}\n"}},
    ],
)
def test_a_diff_says_only_that_a_secret_option_changes(holding):
    old, new = ({"metadata": {}, **holding(value)} for value in ("first-value", "second-value"))
    shown = diff("", old, new)
    assert "-value" not in str(shown)
    assert shown["after"] == shown["before"].replace("(hidden)", "(hidden, changed)") != shown["before"]
    assert "shown" in shown["after"]


@pytest.mark.parametrize(
    ("base", "block"), [(example("neutron"), "spec"), (example("neutron-metadata-agent"), "spec"), (FULL, "neutron")]
)
def test_preflight_looks_for_the_secret_that_supplies_an_option(base, block):
    supplied = {f"{block}.extraConfigFrom.designate.password.secretRef": {"name": "login", "key": "word"}}
    (need,) = (need for need in needs_of(edited(base, supplied)) if need.name == "login")
    assert (need.kind.kind, need.namespace, [key.name for key in need.keys]) == ("Secret", "openstack", ["word"])

"""Fuzzing the parsers that the project wrote. Nothing but a parser's documented error may come out."""

import base64
import json
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace

import click
import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from ansible_collections.smalt.openstack.plugins.module_utils.api import cron, duration, quantity, release
from ansible_collections.smalt.openstack.plugins.module_utils.api.admission import Review
from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.key_rotation import rotation_schedule
from ansible_collections.smalt.openstack.plugins.module_utils.api.rules.configuration import check_ini
from ansible_collections.smalt.openstack.plugins.module_utils.api.urls import url_problem
from ansible_collections.smalt.openstack.plugins.module_utils.converge.outline import outline_diff
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.korc.clouds import credential_in
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.transport_url import resolve_transport
from ansible_collections.smalt.openstack.plugins.module_utils.engine import leases, overlay
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import unpack
from ansible_collections.smalt.openstack.plugins.module_utils.kube import hiding, targets
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError, Wait
from ansible_collections.smalt.openstack.plugins.module_utils.kube.selectors import parse_selector, selects
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import ManifestError, read_documents
from ansible_collections.smalt.openstack.plugins.module_utils.manifests.validation import validate_documents
from ansible_collections.smalt.openstack.plugins.module_utils.neutron.egress import egress_rules
from ansible_collections.smalt.openstack.plugins.module_utils.neutron.ini import render
from smalt.cli import operator, options
from tests.support import specs
from tests.support.driving import ROOT
from tests.support.hostile import OsloReader

# What has broken parsers before: Python's limit on digits, deep nesting, digits and spaces outside ASCII, and tags.
AWKWARD = ("9" * 5000, "[" * 1100, "\u0663", "\u00b2", "\x00", "\x85", "\u2028", "\ufeff", "1e999", "-0", "99999")
SYNTAX = (*"\n\r\t \"'\\,:=/@#%&*!|>-+.?()[]{}", "---\n", "<<: ", "!!binary ", "!!int ", "&a ", "*a", "null", "{{ a }}")
KUBECONFIG = """\
current-context: a
contexts: [{name: a, context: {cluster: a, user: a, namespace: a}}]
clusters: [{name: a, cluster: {server: "https://a.example", insecure-skip-tls-verify: true}}]
users: [{name: a, user: {token: a}}]
"""
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {a: YQ==}\nstringData: {b: c}\n"
EXAMPLES = [path.read_text() for path in sorted((ROOT / "examples").glob("*.yaml")) if "rbac" not in path.name]


@st.composite
def damaged(draw, samples):
    """A good sample with a few stretches replaced. Random text alone would not get past a parser's first check."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        inserted = draw(st.sampled_from(AWKWARD) | st.sampled_from(SYNTAX) | st.text(max_size=3))
        text = text[:start] + inserted + text[start + draw(st.integers(0, 6)) :]
    return text


def encoded(values):
    return {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}


def require_ports(ports):
    assert all(0 < port < 65536 for port in ports)


def read_file(text, folder):
    path = folder / "manifests.yaml"
    path.write_bytes(text.encode(("utf-8", "utf-16", "utf-8-sig")[len(text) % 3]))
    documents = read_documents(path)
    validate_documents(documents, [], "default", None)
    overlay.index_seeds([document.manifest for document in documents], "default")


def read_quantity(text):
    assert quantity.compare(text, text) == 0
    quantity.canonical(text)


def read_keystone_url(text):
    if not url_problem(text):
        read_addresses({"keystoneEndpoint": text})


def read_addresses(fields):
    spec = {"keystoneEndpoint": "http://a", "database": {}, "cache": {}, **fields}
    require_ports(port["port"] for rule in egress_rules(spec, [], []) for port in rule["ports"])


def read_transport(values, messaging):
    objects = {"bus": {"status": {"defaultUser": {"secretReference": {"name": "a"}}}}, "a": {"data": encoded(values)}}
    stored = SimpleNamespace(get=lambda _kind, name, _namespace: objects[name])
    require_ports(resolve_transport(stored, messaging, "openstack").ports)


def read_broker_port(text):
    read_transport({"username": "a", "password": "a", "host": "a", "port": text}, {"clusterRef": {"name": "bus"}})


def read_registration(**values):
    metadata = {"labels": {targets.REGISTRATION_LABEL: "true"}}
    targets.registration_of("edge", "a", {"metadata": metadata, "data": encoded({"kubeconfig": KUBECONFIG, **values})})


def read_lease(text):
    selects(leases.recorded_settings({"smalt/settings": text}).selector, {})


def hide_itself(text):
    said = f"refused {text}."
    assert len(text.strip()) < 4 or hiding.hide(said, hiding.forms_of([text.encode()])) != said


@dataclass
class Parser:
    read: object
    errors: tuple
    samples: list


DURATIONS = ["1h30m", "168h", "-1.5s", "0", "10ms"]
PARSERS = {
    "manifests": Parser(read_file, (ManifestError,), [*EXAMPLES, SECRET, json.dumps(specs.NEUTRON)]),
    "secret manifests": Parser(read_file, (ManifestError,), [SECRET]),
    "quantity": Parser(read_quantity, (quantity.QuantityError,), ["500m", "1.5Gi", "2e3", "+.5"]),
    "cron": Parser(cron.check, (cron.CronError,), ["*/5 1-3 ? jan,JUL mon-fri", "@daily", "@every 90m"]),
    "duration": Parser(duration.nanoseconds, (duration.DurationError,), DURATIONS),
    "rotation interval": Parser(rotation_schedule, (duration.DurationError,), DURATIONS),
    "duration flag": Parser(lambda text: round(options.duration(text)), (click.BadParameter,), DURATIONS),
    "address flag": Parser(operator.address, (click.BadParameter,), [":8080", "[::1]:80", "0"]),
    "release": Parser(release.parse, (release.ReleaseError,), ["2026.1", "2027.2-p1"]),
    "selector": Parser(parse_selector, (ValueError,), ["a=b,c!=d", "a in (b, c),!d", "a.io/b notin (c)"]),
    "URL": Parser(read_keystone_url, (), ["https://u:p@a.example:5000/v3?a#b", "http://[fd00::1]:1/"]),
    "cache server": Parser(lambda text: read_addresses({"cache": {"servers": [text]}}), (), ["a:11211", "[::1]:1"]),
    "transport URL": Parser(
        lambda text: read_transport({"transport_url": text}, {"secretRef": {"name": "a"}}),
        (StepError, Wait),
        ["rabbit://u:p@a:5671,u:p@[::1]:1/v?a=b"],
    ),
    "broker port": Parser(read_broker_port, (StepError, Wait), ["5672"]),
    "registration": Parser(lambda text: read_registration(kubeconfig=text), (targets.ClusterNotFound,), [KUBECONFIG]),
    "registered namespaces": Parser(lambda text: read_registration(namespaces=text), (Wait,), ["a, b"]),
    "clouds.yaml": Parser(
        lambda text: credential_in(text.encode()),
        (),
        ["clouds:\n  a:\n    auth: {application_credential_id: a, application_credential_secret: b}\n"],
    ),
    "memo": Parser(unpack, (StepError,), ["eyJhIjogMX0="]),
    "decoded memo": Parser(lambda text: unpack(encoded({"": text})[""]), (StepError,), ['{"a": [1]}']),
    "Lease settings": Parser(read_lease, (), ['{"selector": "a in (b)", "watch_namespace": "a"}']),
    "secret value": Parser(hide_itself, (), ["rabbit://u:p%40ss@a/", 'password: "a\\tb c"', "plain"]),
    "outline": Parser(lambda text: outline_diff(SECRET, text), (), [SECRET]),
}


def fuzz(chaos, strategy, check, examples):
    count = examples * (25 if chaos.exhaustive else 1)
    chosen = settings(specs.seeded(count), derandomize=False, database=None, report_multiple_bugs=False)
    seed(chaos.random.getrandbits(32))(chosen(given(strategy)(check)))()


def fuzz_parser(chaos, parser, folder):
    def check(text):
        with suppress(*parser.errors):
            parser.read(text, folder) if parser.read is read_file else parser.read(text)

    # Each awkward piece at each end, since a few random examples would seldom put one there.
    for piece in AWKWARD:
        for text in (piece, piece + parser.samples[0], parser.samples[0] + piece):
            check(text)
    fuzz(chaos, damaged(parser.samples), check, 20)


@pytest.mark.parametrize("name", PARSERS)
def test_only_the_documented_error_comes_out(chaos, tmp_path, name):
    fuzz_parser(chaos, PARSERS[name], tmp_path)
    chaos.count("faults")


def test_the_fuzzer_catches_a_parser_that_lets_another_error_out(chaos, tmp_path):
    careless = Parser(lambda text: text.isdigit() and int(text), (StepError,), ["5672"])
    with pytest.raises(ValueError, match=r"digits|invalid literal"):
        fuzz_parser(chaos, careless, tmp_path)


def test_oslo_config_reads_an_admitted_option_as_exactly_that_option(chaos):
    def check(entry):
        section, key, value = entry
        review = Review()
        check_ini(review, "spec.extraConfig", {section: {key: value}})
        if not review.errors:
            read_section, (read_key, lines) = OsloReader(render({section: {key: value}})).found
            assert (read_section, read_key, len(lines)) == (section, key, 1)

    fuzz(chaos, st.tuples(damaged(["DEFAULT"]), damaged(["debug"]), damaged(["true"])), check, 60)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "user", "a"]), inner),
    max_leaves=4,
)
KUBECONFIG_FIELDS = {
    "user": ("token", "username", "password", "client-certificate-data", "client-key-data", "exec", "as"),
    "cluster": ("server", "certificate-authority-data", "tls-server-name", "proxy-url", "insecure-skip-tls-verify"),
    "context": ("cluster", "user", "namespace"),
}


def test_any_value_in_a_registrations_kubeconfig_is_used_or_refused(chaos):
    def check(change):
        (part, key), value = change
        config = yaml.safe_load(KUBECONFIG)
        config[f"{part}s"][0][part][key] = value
        with suppress(targets.ClusterNotFound):
            metadata = {"labels": {targets.REGISTRATION_LABEL: "true"}}
            secret = {"metadata": metadata, "data": encoded({"kubeconfig": json.dumps(config)})}
            targets.registration_of("edge", "a", secret).client()

    places = [(part, key) for part, keys in KUBECONFIG_FIELDS.items() for key in keys]
    for value in (True, "socks5://a.example", "http://[", "a.example"):
        check((("cluster", "proxy-url"), value))
    fuzz(chaos, st.tuples(st.sampled_from(places), JSON), check, 30)

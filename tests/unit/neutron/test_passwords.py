"""Any password reaches the library that uses it: through the environment, oslo.config and the URL's parser."""

import base64
import os
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import example, given
from hypothesis import strategies as st
from oslo_config import cfg
from oslo_messaging import TransportURL
from sqlalchemy import make_url

from ansible_collections.smalt.openstack.plugins.module_utils.credentials.database_url import connection_url
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.escaping import escaped
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.transport_url import resolve_transport
from tests.support.specs import seeded

AWKWARD = "p@ss:/?#[]%41 $word ${a.b} \\$ $$ &+,;=\"'\n{{ 7*7 }}ü☁"
CREDENTIALS = st.text(min_size=1) | st.text(AWKWARD, min_size=1)


def as_oslo_reads(group, option, value):
    config = cfg.ConfigOpts()
    config.register_opt(cfg.StrOpt(option, secret=True), group=group)
    config([], default_config_files=[], default_config_dirs=[])
    with patch.dict(os.environ, {f"OS_{group or 'DEFAULT'}__{option}".upper(): value}):
        return (config[group] if group else config)[option]


@seeded(100)
@given(CREDENTIALS, CREDENTIALS, st.sampled_from(["db.example.com", "fd00::1"]))
@example(AWKWARD, AWKWARD, "fd00::1")
def test_sqlalchemy_reads_the_database_login_back(user, password, host):
    written = connection_url({"host": host, "database": "neutron"}, "openstack", user, password.encode(), "/tls/")
    url = make_url(as_oslo_reads("database", "connection", written))
    assert (url.username, url.password, url.host, url.port, url.database) == (user, password, host, 3306, "neutron")


@seeded(100)
@given(CREDENTIALS, CREDENTIALS, st.sampled_from(["bus.example.com", "fd00::1"]))
@example(AWKWARD, AWKWARD, "fd00::1")
def test_oslo_messaging_reads_the_broker_login_back(user, password, host):
    values = {"username": user, "password": password, "host": host, "port": "5671"}
    objects = {
        "bus": {"status": {"defaultUser": {"secretReference": {"name": "user"}}}},
        "user": {"data": {key: base64.b64encode(value.encode()) for key, value in values.items()}},
    }
    stored = SimpleNamespace(get=lambda _kind, name, _namespace: objects[name])
    transport = resolve_transport(stored, {"clusterRef": {"name": "bus"}}, "openstack")
    text = as_oslo_reads(None, "transport_url", transport.url.decode())
    (broker,) = TransportURL.parse(cfg.ConfigOpts(), text).hosts
    assert (broker.username, broker.password, broker.hostname, broker.port) == (user, password, host, 5671)
    assert transport.ports == [5671]


@seeded(100)
@given(st.text(AWKWARD, min_size=1))
@example(AWKWARD)
def test_oslo_config_reads_a_bare_password_back(password):
    assert as_oslo_reads("keystone_authtoken", "password", escaped(password.encode()).decode()) == password

"""What SQLAlchemy makes of the URL's TLS options. PyMySQL ignores `ssl` if it gets any `ssl_*` argument as well."""

import pytest
from sqlalchemy import make_url

from ansible_collections.smalt.openstack.plugins.module_utils.credentials.database_url import connection_url

FILES = {"ca": "/tls/ca.crt", "cert": "/tls/tls.crt", "key": "/tls/tls.key"}


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("disabled", {}),
        ("prefer", {"ssl": FILES}),
        ("require", {"ssl": FILES}),
        ("verify-ca", {"ssl": {**FILES, "check_hostname": False}}),
        ("verify-full", {"ssl": FILES}),
    ],
)
def test_the_driver_gets_the_files_and_nothing_that_overrides_them(mode, expected):
    url = make_url(connection_url({"host": "db", "database": "a", "tls": {"mode": mode}}, "a", "a", b"a", "/tls/"))
    _, arguments = url.get_dialect()().create_connect_args(url)
    assert {name: value for name, value in arguments.items() if name.startswith("ssl")} == expected

"""An administrator's login, from the variables that `bao` reads."""

import ssl
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from ..api.duration import DurationError, nanoseconds
from ..kube.errors import StepError

_DEFAULT_TIMEOUT = "60"
_TRUE, _FALSE = ("1", "t", "true"), ("", "0", "f", "false")


@dataclass(frozen=True)
class Login:
    address: str
    token: str = field(repr=False)
    tls: ssl.SSLContext
    tls_server_name: str
    has_client_certificate: bool
    namespace: str
    proxy: str = field(repr=False)
    timeout: float


class _Variables:
    """A BAO_ variable outranks its VAULT_ twin, even when it is empty."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment

    def name(self, suffix: str) -> str:
        only_vault = f"BAO_{suffix}" not in self._environment and f"VAULT_{suffix}" in self._environment
        return f"VAULT_{suffix}" if only_vault else f"BAO_{suffix}"

    def __getitem__(self, suffix: str) -> str:
        return self._environment.get(self.name(suffix), "")


def http_url(text: str) -> Url | None:
    """None unless it is a plain http or https URL, without a user or a query."""
    with suppress(LocationParseError):
        url = parse_url(text)
        if url.scheme in ("http", "https") and url.host and not (url.auth or url.query or url.fragment):
            return url
    return None


def login_from(environment: Mapping[str, str]) -> Login:
    """No message quotes a value, since a token or a key may have been put in the wrong variable."""
    given = _Variables(environment)
    address, token = given["ADDR"].strip(), given["TOKEN"].strip()
    if not address:
        raise StepError("BAO_ADDR is not set; set it to OpenBao's address, such as https://openbao.example.com:8200")
    if not http_url(address):
        raise StepError(f"{given.name('ADDR')} is not an address; write it like https://openbao.example.com:8200")
    if not token:
        raise StepError("BAO_TOKEN is not set; after `bao login`, run: export BAO_TOKEN=$(bao print token)")
    for suffix in ("TOKEN", "NAMESPACE"):
        if not (given[suffix].isascii() and given[suffix].strip().isprintable()):
            raise StepError(f"{given.name(suffix)} has a line break or a character outside ASCII; set it again")
    return Login(
        address=address.rstrip("/"),
        token=token,
        tls=_tls(given),
        tls_server_name=given["TLS_SERVER_NAME"],
        has_client_certificate=bool(given["CLIENT_CERT"]),
        namespace=given["NAMESPACE"].strip(),
        proxy=given["PROXY_ADDR"] or given["HTTP_PROXY"],
        timeout=_timeout(given),
    )


def _tls(given: _Variables) -> ssl.SSLContext:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if given["SKIP_VERIFY"].lower() not in (*_TRUE, *_FALSE):
        raise StepError(f"{given.name('SKIP_VERIFY')} is neither true nor false; unset it")
    if given["SKIP_VERIFY"].lower() in _TRUE:
        tls.check_hostname = False
        tls.verify_mode = ssl.CERT_NONE
    _trust(tls, given)
    names = f"{given.name('CLIENT_CERT')} and {given.name('CLIENT_KEY')}"
    if bool(given["CLIENT_CERT"]) != bool(given["CLIENT_KEY"]):
        raise StepError(f"only one of {names} is set; set both")
    if given["CLIENT_CERT"]:
        try:
            # Without a password, OpenSSL would ask for one at the terminal.
            tls.load_cert_chain(given["CLIENT_CERT"], given["CLIENT_KEY"], password="")
        except OSError as error:
            raise StepError(
                f"{names} cannot be used ({_fault(error)}); they must name a PEM certificate and its unencrypted key"
            ) from None
    return tls


def _trust(tls: ssl.SSLContext, given: _Variables) -> None:
    source = next(filter(given.__getitem__, ("CACERT", "CACERT_BYTES", "CAPATH")), "")
    try:
        if source == "CACERT":
            tls.load_verify_locations(given[source])
        elif source == "CACERT_BYTES":
            tls.load_verify_locations(cadata=given[source])
        elif source == "CAPATH":
            for file in filter(Path.is_file, Path(given[source]).iterdir()):
                tls.load_verify_locations(file)
        else:
            tls.load_default_certs()
    except (OSError, TypeError) as error:
        raise StepError(
            f"{given.name(source)} cannot be used ({_fault(error)}); it must give the PEM certificate of OpenBao's CA"
        ) from None


def _fault(error: Exception) -> str:
    if isinstance(error, OSError) and not isinstance(error, ssl.SSLError):
        return str(error.strerror).lower()
    return "the key is another certificate's" if "MISMATCH" in str(error) else "not PEM"


def _timeout(given: _Variables) -> float:
    text = given["CLIENT_TIMEOUT"] or _DEFAULT_TIMEOUT
    with suppress(DurationError):
        if (seconds := nanoseconds(f"{text}s" if text.isdigit() else text) / 10**9) > 0:
            return seconds
    raise StepError(f"{given.name('CLIENT_TIMEOUT')} is not a positive duration; write it like 60s")

"""Requests to OpenBao. Every failure becomes one line that says what to do."""

import ssl
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import requests
from hvac.adapters import RawAdapter
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies

from ..api.resources import Manifest
from ..kube.errors import StepError
from ..kube.hiding import forms_of, hide
from .login import Login

RIGHTS_ADVICE = "use a token with the policy in docs/bootstrap.md"
# A new version 2 store refuses requests until it has set itself up.
_UPGRADING = "upgrading from non-versioned to versioned data"
_UPGRADE_SECONDS = 30
_SECRET_FIELDS = ("password", "token_reviewer_jwt")


class Refused(StepError):
    """OpenBao answered with an error."""

    def __init__(self, message: str, code: int) -> None:
        super().__init__(message)
        self.code = code


class _Transport(HTTPAdapter):
    """Trusts what the login trusts, and not also the bundle of `requests`."""

    def __init__(self, login: Login) -> None:
        self._tls: dict[str, Any] = {"ssl_context": login.tls, "cert_reqs": login.tls.verify_mode}
        if login.tls_server_name:
            self._tls["server_hostname"] = login.tls_server_name
        super().__init__()

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        return super().build_connection_pool_key_attributes(request, verify, cert)[0], self._tls

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        pass


class Server:
    def __init__(self, login: Login) -> None:
        self.address = login.address
        self._login = login
        session = requests.Session()
        session.trust_env = False
        session.mount("https://", _Transport(login))
        if login.address.lower().startswith("https:"):
            # A redirect must not take the token out of TLS.
            del session.adapters["http://"]
        proxies = {"all": login.proxy} if login.proxy else get_environ_proxies(login.address)
        self._adapter = RawAdapter(
            login.address,
            login.token,
            timeout=login.timeout,  # type: ignore[arg-type]
            proxies=proxies,
            session=session,
            namespace=login.namespace or None,
        )

    def require_usable(self) -> None:
        answer = self._send("GET", "sys/seal-status")
        state = _json(answer)
        if "sealed" not in state:
            said = "it expects https" if b"HTTPS server" in answer.content else f"HTTP {answer.status_code}"
            raise StepError(f"what answers at {self.address} is not OpenBao's API ({said}); correct BAO_ADDR")
        if not state.get("initialized"):
            raise StepError(f"OpenBao at {self.address} is not initialised; run `bao operator init`, and unseal it")
        if state["sealed"]:
            raise StepError(self._sealed)
        if self._send("GET", "auth/token/lookup-self").status_code == 403:
            raise StepError(
                f"OpenBao at {self.address} does not accept the token: it is wrong, has expired or lacks the policy"
                " default; log in again and set BAO_TOKEN"
            )

    def read(self, path: str) -> Manifest | None:
        """None if there is nothing, or no mount yet."""
        answer = self._send("GET", path)
        return None if answer.status_code == 404 and _json(answer) else self._data(answer, "read", path)

    def write(self, path: str, body: Manifest) -> Manifest:
        return self._data(self._send("POST", path, body), "write", path, _secrets_in(body))

    def lacking(self, rights: Mapping[str, Iterable[str]]) -> list[str]:
        """Those of the capabilities, by path, that the token does not have."""
        held = self.write("sys/capabilities-self", {"paths": list(rights)}) if rights else {}
        missing = {
            path: [one for one in needed if not {one, "root"} & set(held[path])] for path, needed in rights.items()
        }
        return [f"{' and '.join(needed)} on {path}" for path, needed in missing.items() if needed]

    @property
    def _sealed(self) -> str:
        return f"OpenBao at {self.address} is sealed; unseal it with `bao operator unseal`"

    def _data(self, answer: requests.Response, verb: str, path: str, secrets: Iterable[str] = ()) -> Manifest:
        body = _json(answer)
        if answer.status_code == 204 or (answer.status_code == 200 and body):
            return dict(body.get("data") or {})
        said = "; ".join(map(str, body.get("errors") or ())) or f"HTTP {answer.status_code}"
        if answer.status_code == 403:
            message = f"the token may not {verb} {path}; {RIGHTS_ADVICE}"
        elif answer.status_code == 503 and "sealed" in said:
            message = self._sealed
        else:
            said = hide(said, forms_of(secret.encode() for secret in (*secrets, self._login.token)))
            message = f"OpenBao refused to {verb} {path}: {' '.join(said.split())}"
        raise Refused(message, answer.status_code)

    def _send(self, method: str, path: str, body: Manifest | None = None) -> requests.Response:
        deadline = time.monotonic() + _UPGRADE_SECONDS
        while True:
            try:
                answer: requests.Response = self._adapter.request(
                    method, f"v1/{path}", raise_exception=False, json=body
                )
            except (requests.RequestException, ValueError) as error:
                raise StepError(self._explain(error)) from None
            if answer.status_code != 400 or _UPGRADING not in answer.text.lower() or time.monotonic() > deadline:
                return answer
            time.sleep(0.05)

    def _explain(self, error: Exception) -> str:
        where, chain = f"OpenBao at {self.address}", list(_causes(error))
        cause = next((one for one in reversed(chain) if isinstance(one, OSError)), error)
        if isinstance(error, requests.exceptions.InvalidSchema | requests.TooManyRedirects):
            return f"{where} redirects in a loop or away from TLS; set BAO_ADDR to the active server's address"
        if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidURL):
            return f"the proxy to {where} cannot be used; correct BAO_PROXY_ADDR or HTTPS_PROXY, or set NO_PROXY"
        if isinstance(cause, ssl.SSLCertVerificationError):
            if "mismatch" in cause.verify_message:
                return f"the certificate of {where} is for another name; set BAO_TLS_SERVER_NAME to that name"
            return f"the certificate of {where} is not trusted ({cause.verify_message}); set BAO_CACERT to its CA's"
        if isinstance(error, requests.Timeout) or isinstance(cause, TimeoutError):
            return f"{where} did not answer in {self._login.timeout:g}s; check BAO_ADDR and the network"
        if isinstance(cause, ssl.SSLError) and cause.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
            return f"{where} does not speak TLS; correct BAO_ADDR"
        # Under TLS 1.3 a refused certificate can show as no more than a closed connection.
        if isinstance(cause, ssl.SSLError | ConnectionResetError | BrokenPipeError):
            fault = "may not accept this" if self._login.has_client_certificate else "may require a"
            return (
                f"{where} closed the connection, and {fault} client certificate;"
                " set BAO_CLIENT_CERT and BAO_CLIENT_KEY to one that it trusts"
            )
        reason = getattr(cause, "strerror", None) or type(cause).__name__
        return f"cannot reach {where} ({reason.lower()}); start it or a port forward to it, or correct BAO_ADDR"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        wrapped = [one for one in error.args if isinstance(one, BaseException)]
        error = error.__cause__ or next(iter(wrapped), None) or error.__context__


def _json(answer: requests.Response) -> Manifest:
    try:
        body = answer.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _secrets_in(body: Manifest) -> list[str]:
    return [*(body[name] for name in _SECRET_FIELDS if body.get(name)), *body.get("data", {}).values()]

"""Turning a kubeconfig or a service account into what an HTTPS client needs."""

import os
import ssl
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from kubernetes.client.configuration import Configuration
from kubernetes.config import incluster_config, kube_config
from kubernetes.config.config_exception import ConfigException

from .errors import BadKubeconfig
from .exec_plugin import Login
from .kubeconfig import IMPERSONATION, Context, chosen_context, existing_files, merged
from .oidc import id_token
from .proxies import SOCKS_SCHEMES, UnusableProxy, parse_proxy, proxy_from_environment
from .shared_logins import login_from

_SERVICE_ACCOUNT_NAMESPACE = Path(incluster_config.SERVICE_TOKEN_FILENAME).with_name("namespace")
_DEFAULT_KUBECONFIG = "~/.kube/config"
# Anything longer may be a kubeconfig's content, put where its path belongs.
_LONGEST_QUOTED_PATH = 200


@dataclass(frozen=True)
class Credentials:
    server: str
    tls: ssl.SSLContext
    headers: dict[str, str] = field(repr=False)
    tls_server_name: str | None
    proxy: str | None = field(repr=False)
    namespace: str
    in_cluster: bool
    impersonation: tuple[tuple[str, str], ...] = ()
    # When to load them again, in seconds since the epoch.
    expires: float | None = None
    # To call when the server has rejected them, so that the next load gives others.
    renew: Callable[[], object] = field(default=lambda: None, repr=False, compare=False)


class _Tls(ssl.SSLContext):
    """Applies `tls-server-name` itself, since not every way through a proxy hands it on."""

    server_name: str | None = None

    def wrap_socket(self, *arguments: Any, **options: Any) -> ssl.SSLSocket:
        return super().wrap_socket(*arguments, **self._named(options))

    def wrap_bio(self, *arguments: Any, **options: Any) -> ssl.SSLObject:
        return super().wrap_bio(*arguments, **self._named(options))

    def _named(self, options: dict[str, Any]) -> dict[str, Any]:
        return options | {"server_hostname": self.server_name or options.get("server_hostname")}


def memory_backed_directory() -> str | None:
    """Where short-lived files stay off the disk, if this machine has such a place."""
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def pod_namespace() -> str:
    """The namespace of the pod that this process runs in, or nothing."""
    if named := os.environ.get("POD_NAMESPACE"):
        return named
    return _SERVICE_ACCOUNT_NAMESPACE.read_text().strip() if _SERVICE_ACCOUNT_NAMESPACE.is_file() else ""


def load_credentials(kubeconfig: str = "", context: str = "") -> Credentials:
    with _located(kubeconfig, context) as (chosen, files):
        return _as_kubectl(chosen, files) if chosen else _from_service_account()


def pinned_context(kubeconfig: str = "", context: str = "") -> str:
    """The name to load credentials by from now on, so that `kubectl config use-context` moves no running work."""
    if context:
        return context
    with _located(kubeconfig, context) as (chosen, _):
        return chosen.name if chosen else ""


def credentials_from_mapping(config: dict[str, Any]) -> Credentials:
    """For a kubeconfig that someone else wrote. It runs no program."""
    with _explaining_faults("the kubeconfig"):
        chosen = chosen_context(config)
        # Ignoring it would act with the rights that the writer meant to put aside.
        if any(map(chosen.user.get, IMPERSONATION)):
            raise ConfigException("its user asks for impersonation, which a registration may not")
        if chosen.cluster.get("proxy-url", "").lower().startswith(SOCKS_SCHEMES):
            raise ConfigException("its proxy is not an http or https URL")
        return _from_context(chosen)


@contextmanager
def _located(kubeconfig: str, context: str) -> Iterator[tuple[Context | None, list[Path]]]:
    """Look where kubectl looks: the given file, KUBECONFIG, the home folder, then the pod's service account (None)."""
    paths = kubeconfig or os.environ.get("KUBECONFIG", "")
    files = existing_files(paths or _DEFAULT_KUBECONFIG)
    may_be_pod = not paths and "KUBERNETES_SERVICE_HOST" in os.environ
    if files:
        with _explaining_faults(f"the kubeconfig {os.pathsep.join(map(str, files))}"):
            config = merged(files)
            is_pod = may_be_pod and not (context or config["current-context"])
            yield None if is_pod else chosen_context(config, context), files
    elif may_be_pod:
        with _explaining_faults("the pod's service account"):
            yield None, []
    elif "\n" in paths or len(paths) > _LONGEST_QUOTED_PATH:
        raise BadKubeconfig("the kubeconfig does not exist; set KUBECONFIG to a file's path, not to its content")
    else:
        raise BadKubeconfig(
            f"the kubeconfig {paths or _DEFAULT_KUBECONFIG} does not exist; set KUBECONFIG to one that does"
        )


@contextmanager
def _explaining_faults(source: str) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        # PyYAML's own text quotes the line, which may hold a token.
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadKubeconfig(f"{source} is not valid YAML{line}") from None
    except ssl.SSLError as error:
        raise BadKubeconfig(f"{source} has an unusable certificate or key ({error.reason or 'not PEM'})") from None
    except (ConfigException, OSError, UnusableProxy) as error:
        raise BadKubeconfig(f"{source} cannot be used: {error}") from None
    except (yaml.YAMLError, AttributeError, LookupError, TypeError, ValueError):
        raise BadKubeconfig(f"{source} does not have the structure of a kubeconfig") from None


def _from_service_account() -> Credentials:
    configuration = Configuration()
    incluster_config.load_incluster_config(configuration, try_refresh_token=False)
    return _credentials(configuration, pod_namespace(), in_cluster=True)


def _as_kubectl(chosen: Context, files: list[Path]) -> Credentials:
    """Adds what the library lacks, or does otherwise."""
    cluster, user, impersonation = chosen.cluster, chosen.user, chosen.impersonation()
    if "://" not in cluster["server"]:
        cluster["server"] = f"http://{cluster['server']}"
    if cluster["server"].startswith("http://"):
        # No login is sent in the clear.
        user.clear()
    elif cluster.get("insecure-skip-tls-verify") and any(key.startswith("certificate-authority") for key in cluster):
        raise ConfigException("its cluster has both a certificate authority and insecure-skip-tls-verify")
    # The file wins, since it is what gets renewed.
    with suppress(KeyError, OSError):
        user["token"] = Path(user["tokenFile"]).read_text().strip() or user["token"]
    if "auth-provider" in user and "token" not in user:
        user["token"] = id_token(chosen, files)
    credentials = _from_plugin(chosen) if "exec" in user and not chosen.has_own_login() else _from_context(chosen)
    return replace(credentials, impersonation=impersonation)


def _from_plugin(chosen: Context) -> Credentials:
    # Whatever else is wrong with the kubeconfig is said before any prompt.
    credentials, plugin = _from_context(chosen), chosen.plugin()
    login = login_from(plugin)
    if login.certificate:
        try:
            _present_certificate(credentials.tls, login)
        except OSError:
            raise plugin.fault("gave an unusable certificate or key") from None
    headers = _authorization(login.token and f"Bearer {login.token}")
    return replace(credentials, headers=headers, expires=login.expires, renew=partial(login_from, plugin, login.serial))


def _present_certificate(tls: ssl.SSLContext, login: Login) -> None:
    """`ssl` reads only paths. These two lead to pipes, so that the key is in no file."""
    with _piped(login.certificate) as certificate, _piped(login.key) as key:
        tls.load_cert_chain(certificate, key, password="")


@contextmanager
def _piped(text: str) -> Iterator[str]:
    read_end, write_end = os.pipe()
    try:
        with open(write_end, "wb", buffering=0) as pipe:  # noqa: PTH123
            # What a pipe cannot hold is cut off, and then refused as not PEM.
            os.set_blocking(write_end, False)
            pipe.write(f"{text}\n".encode())
        yield f"/dev/fd/{read_end}"
    finally:
        os.close(read_end)


def _from_context(chosen: Context) -> Credentials:
    configuration = Configuration()
    # The loader puts inline keys into files, and its own clean-up never runs in a forked worker.
    with tempfile.TemporaryDirectory(prefix="smalt-", dir=memory_backed_directory()) as scratch:
        kube_config.KubeConfigLoader(chosen.as_kubeconfig(), temp_file_path=scratch).load_and_set(configuration)
        return _credentials(configuration, chosen.namespace, in_cluster=False, proxy=chosen.cluster.get("proxy-url"))


def _credentials(
    configuration: Configuration, namespace: str, in_cluster: bool, proxy: str | None = None
) -> Credentials:
    tls = _Tls(ssl.PROTOCOL_TLS_CLIENT)
    tls.server_name = configuration.tls_server_name
    # As in Go, an intermediate authority or the server's own certificate can be what is trusted.
    tls.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    if not configuration.verify_ssl:
        tls.check_hostname = False
        tls.verify_mode = ssl.CERT_NONE
    elif configuration.ssl_ca_cert:
        tls.load_verify_locations(configuration.ssl_ca_cert)
    else:
        tls.load_default_certs()
    if configuration.cert_file:
        tls.load_cert_chain(configuration.cert_file, configuration.key_file)
    if not configuration.host.startswith(("https://", "http://")):
        raise ConfigException("its cluster's server is not a URL")
    # NO_PROXY speaks only of the environment's proxy.
    if proxy := proxy or proxy_from_environment(configuration.host):
        parse_proxy(proxy)
    if not all(isinstance(name or "", str) for name in (configuration.tls_server_name, namespace)):
        raise ConfigException("its tls-server-name and its namespace must be text")
    return Credentials(
        server=configuration.host.rstrip("/"),
        tls=tls,
        headers=_authorization(configuration.api_key.get("BearerToken") or configuration.api_key.get("authorization")),
        tls_server_name=configuration.tls_server_name,
        proxy=proxy,
        namespace=namespace or "default",
        in_cluster=in_cluster,
    )


def _authorization(value: str | None) -> dict[str, str]:
    if value and not (value.isascii() and value.strip().isprintable()):
        # An HTTP library would refuse the header, and quote it.
        raise ConfigException("its token contains a character that a header cannot carry")
    return {"Authorization": value.strip()} if value else {}

"""Turning a kubeconfig or a service account into what an HTTPS client needs."""

import os
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml
from kubernetes.client.configuration import Configuration
from kubernetes.config import incluster_config, kube_config
from kubernetes.config.config_exception import ConfigException
from requests.utils import should_bypass_proxies
from urllib3.util import parse_url

from .errors import BadKubeconfig
from .kubeconfig import Context, chosen_context, existing_files, merged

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


def memory_backed_directory() -> str | None:
    """Where short-lived files stay off the disk, if this machine has such a place."""
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def pod_namespace() -> str:
    """The namespace of the pod that this process runs in, or nothing."""
    if named := os.environ.get("POD_NAMESPACE"):
        return named
    return _SERVICE_ACCOUNT_NAMESPACE.read_text().strip() if _SERVICE_ACCOUNT_NAMESPACE.is_file() else ""


def load_credentials(kubeconfig: str = "", context: str = "") -> Credentials:
    with _located(kubeconfig, context) as chosen:
        return _from_context(chosen) if chosen else _from_service_account()


def pinned_context(kubeconfig: str = "", context: str = "") -> str:
    """The name to load credentials by from now on, so that `kubectl config use-context` moves no running work."""
    if context:
        return context
    with _located(kubeconfig, context) as chosen:
        return chosen.name if chosen else ""


def credentials_from_mapping(config: dict[str, Any]) -> Credentials:
    with _explaining_faults("the kubeconfig"):
        return _from_context(chosen_context(config))


@contextmanager
def _located(kubeconfig: str, context: str) -> Iterator[Context | None]:
    """Look where kubectl looks: the given file, KUBECONFIG, the home folder, then the pod's service account (None)."""
    paths = kubeconfig or os.environ.get("KUBECONFIG", "")
    files = existing_files(paths or _DEFAULT_KUBECONFIG)
    if files:
        with _explaining_faults(f"the kubeconfig {os.pathsep.join(map(str, files))}"):
            yield chosen_context(merged(files), context)
    elif not paths and "KUBERNETES_SERVICE_HOST" in os.environ:
        with _explaining_faults("the pod's service account"):
            yield None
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
    except (ConfigException, OSError) as error:
        raise BadKubeconfig(f"{source} cannot be used: {error}") from None
    except (yaml.YAMLError, AttributeError, LookupError, TypeError, ValueError):
        raise BadKubeconfig(f"{source} does not have the structure of a kubeconfig") from None


def _from_service_account() -> Credentials:
    configuration = Configuration()
    incluster_config.load_incluster_config(configuration, try_refresh_token=False)
    return _credentials(configuration, pod_namespace(), in_cluster=True)


def _from_context(chosen: Context) -> Credentials:
    configuration = Configuration()
    # The loader puts inline keys into files, and its own clean-up never runs in a forked worker.
    with tempfile.TemporaryDirectory(prefix="smalt-", dir=memory_backed_directory()) as scratch:
        kube_config.KubeConfigLoader(chosen.as_kubeconfig(), temp_file_path=scratch).load_and_set(configuration)
        # The loader only logs a plugin's failure.
        if "exec" in chosen.user and not (configuration.api_key or configuration.cert_file):
            raise ConfigException(f"its credential plugin {chosen.user['exec'].get('command')} gave no credentials")
        credentials = _credentials(configuration, chosen.namespace, in_cluster=False)
    # NO_PROXY speaks only of the environment's proxy.
    return replace(credentials, proxy=configuration.proxy) if "proxy-url" in chosen.cluster else credentials


def _credentials(configuration: Configuration, namespace: str, in_cluster: bool) -> Credentials:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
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
    if configuration.proxy and not _is_http_url(configuration.proxy):
        raise ConfigException("its proxy is not an http or https URL")
    if not all(isinstance(name or "", str) for name in (configuration.tls_server_name, namespace)):
        raise ConfigException("its tls-server-name and its namespace must be text")
    token = configuration.api_key.get("BearerToken") or configuration.api_key.get("authorization")
    if token and not (token.isascii() and token.strip().isprintable()):
        # An HTTP library would refuse the header, and quote it.
        raise ConfigException("its token contains a character that a header cannot carry")
    return Credentials(
        server=configuration.host.rstrip("/"),
        tls=tls,
        headers={"Authorization": token.strip()} if token else {},
        tls_server_name=configuration.tls_server_name,
        proxy=None if _bypasses_proxy(configuration) else configuration.proxy,
        namespace=namespace or "default",
        in_cluster=in_cluster,
    )


def _is_http_url(text: str) -> bool:
    url = parse_url(text)
    return url.scheme in ("http", "https") and bool(url.host)


def _bypasses_proxy(configuration: Configuration) -> bool:
    return bool(configuration.proxy) and should_bypass_proxies(configuration.host, configuration.no_proxy)

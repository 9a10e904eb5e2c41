"""The `oidc` auth-provider. Renewing its token may use up the refresh token, so kubectl does it, and saves both."""

import base64
import fcntl
import json
import os
import subprocess
import time
from pathlib import Path

from kubernetes.config.config_exception import ConfigException

from .kubeconfig import Context, Entry, chosen_context, merged

_TIMEOUT = 60
# kubectl renews a token that has less left.
_MARGIN_SECONDS = 10


def id_token(chosen: Context, files: list[Path]) -> str:
    if chosen.user["auth-provider"].get("name") != "oidc":
        raise ConfigException("its auth-provider is not oidc; use an exec plugin")
    config = _config_of(chosen)
    if _is_due(config):
        config = _renewed(chosen.name, files)
    if not config.get("id-token"):
        raise ConfigException("its auth-provider has no id-token, and no refresh-token to get one")
    return str(config["id-token"])


def _renewed(context: str, files: list[Path]) -> Entry:
    with files[0].open() as lock:
        # Passes run side by side, and only one may spend the refresh token.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _is_due(config := _config_of(chosen_context(merged(files), context))):
            return config
        command = ["kubectl", f"--context={context}", "get", "--raw=/version"]
        environment = {**os.environ, "KUBECONFIG": os.pathsep.join(map(str, files))}
        try:
            said = subprocess.run(
                command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=_TIMEOUT
            ).stderr
        except (OSError, subprocess.TimeoutExpired) as error:
            said = "it is not on PATH" if isinstance(error, FileNotFoundError) else str(error)
        if _is_due(config := _config_of(chosen_context(merged(files), context))):
            raise ConfigException(f"its id-token has expired, and kubectl did not renew it: {' '.join(said.split())}")
        return config


def _config_of(chosen: Context) -> Entry:
    return chosen.user["auth-provider"].get("config") or {}


def _is_due(config: Entry) -> bool:
    if not (config.get("refresh-token") and config.get("id-token")):
        return bool(config.get("refresh-token"))
    try:
        claims = json.loads(base64.urlsafe_b64decode(config["id-token"].split(".")[1] + "=="))
        return bool(claims["exp"] < time.time() + _MARGIN_SECONDS)
    except (LookupError, TypeError, ValueError):
        return False

"""The options that must not be in a ConfigMap. Pods read them from one more config file, which is in a Secret."""

from ..api.options import entries, folded, is_secret_option
from ..api.resources import Manifest
from ..credentials.escaping import escaped
from ..credentials.gates import require_secret
from ..engine.cluster import Cluster
from ..kube.errors import Wait
from ..kube.intervals import SECRET_POLLING
from .ini import render

FILE = "options.conf"
_WAITING = "WaitingForOptionSecret"

Options = dict[str, dict[str, str]]


def written_options(spec: Manifest, *, secret: bool) -> Options:
    """The part of `extraConfig` that is secret, or the rest. The rest keeps each section's header."""
    sections = {
        section: {key: value for key, value in options.items() if is_secret_option(section, key, value) == secret}
        for section, options in folded(spec.get("extraConfig", {})).items()
    }
    return {section: options for section, options in sections.items() if options or not secret}


def secret_option_names(spec: Manifest) -> list[str]:
    options = folded(written_options(spec, secret=True), spec.get("extraConfigFrom", {}))
    return sorted(f"[{section}] {key}" for section, key, _ in entries(options))


def secret_file(cluster: Cluster, spec: Manifest) -> str:
    """Empty where there is no secret option."""
    options = written_options(spec, secret=True)
    for section, key, source in entries(folded(spec.get("extraConfigFrom", {}))):
        options.setdefault(section, {})[key] = _supplied(cluster, f"[{section}] {key}", source["secretRef"])
    return render({section: dict(sorted(options[section].items())) for section in sorted(options)})


def _supplied(cluster: Cluster, option: str, reference: Manifest) -> str:
    """Written so that oslo.config reads it back as it is in the Secret."""
    name, key = reference["name"], reference["key"]
    value = require_secret(cluster, name, [key], f"the value of {option}", _WAITING)[key]
    try:
        text = escaped(value).decode()
    except UnicodeDecodeError:
        problem = "is not UTF-8 text"
    else:
        if "\n" not in text and "\r" not in text:
            return f'"{text}"'
        problem = "has a line break, as `echo` without -n leaves one"
    where = f"Secret {cluster.run.namespace}/{name}"
    raise Wait(_WAITING, f'{where} cannot supply {option}: its key "{key}" {problem}', SECRET_POLLING)

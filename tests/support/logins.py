"""Kubeconfigs of many shapes for the sandbox, with the plugin, proxies and issuer that they name."""

import base64
import json
import os
import pty
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler
from string import Template

import pytest
import yaml

from smalt_sandbox.pki import Authority
from smalt_sandbox.servers import Background
from tests.support.proxies import Connect, Forward, Proxy, Socks, serving

V1, BETA = (f"client.authentication.k8s.io/{version}" for version in ("v1", "v1beta1"))
# It notes what it was told, and prints its answer.
PLUGIN = """#!/bin/sh
cd "$(dirname "$0")"
printf '%s\\n' "$KUBERNETES_EXEC_INFO" >> starts
if [ -n "$CODE" ]; then
  printf 'Code: ' >&2
  read -r code
  [ "$code" = "$CODE" ] || { echo 'that code is wrong' >&2; exit 3; }
fi
printf '%s' "${ANSWER:-$(cat "$1")}"
"""
CERTIFICATE = {"client-certificate-data": "$certificate64", "client-key-data": "$key64"}
PEM = {"clientCertificateData": "$certificate", "clientKeyData": "$key"}
EVERYTHING = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}
NO_AUTHORITY = {"certificate-authority-data": None}
# Only a proxy knows this name.
BEHIND = {"server": "https://api.cluster.test:6443", "tls-server-name": "localhost"}
PIPED = {"flag": '"$@" --kubeconfig <(cat config)', "list": 'KUBECONFIG=absent:/dev/fd/7 "$@" 7< <(cat config)'}


def plugin(answer=None, version=V1, **settings):
    """`answer` is the status, or as text all that the plugin prints."""
    if not isinstance(answer, str):
        status = {"token": "$token"} if answer is None else answer
        answer = {"apiVersion": version, "kind": "ExecCredential", "status": status}
    variables = [{"name": "ANSWER", "value": answer}]
    defaults = {"apiVersion": version, "command": "./plugin", "interactiveMode": "Never", "env": variables}
    return {"exec": defaults | settings}


class Issuer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200, {"token_endpoint": f"http://{self.headers['Host']}/token"})

    def do_POST(self):
        if b"refresh_token=good" in self.rfile.read(int(self.headers["Content-Length"])):
            self.answer(200, {"access_token": "unused", "id_token": self.server.token, "refresh_token": "next"})
        else:
            self.answer(400, {"error": "invalid_grant"})

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


def encoded(text):
    return base64.b64encode(text.encode()).decode()


class World:
    """What the shapes refer to."""

    def __init__(self, sandbox, folder, stack):
        self.sandbox = sandbox
        config = yaml.safe_load(sandbox.users.kubeconfig("alice").read_text())
        self.cluster, user = config["clusters"][0]["cluster"], config["users"][0]["user"]
        certificate, key, authority = (
            base64.b64decode(text).decode()
            for text in (*map(user.get, CERTIFICATE), self.cluster["certificate-authority-data"])
        )
        port, other = int(sandbox.server.rpartition(":")[2]), Authority("proxy")
        token = sandbox.users.token("default", "logins")
        self.files = {"alice.crt": certificate, "alice.key": key, "ca.crt": authority, "token": f"{token}\n"}
        self.proxies = {
            "http": Proxy(Connect, port),
            "locked": Proxy(Connect, port, "u:p@ss"),
            "https": Proxy(Connect, port, tls=serving(other.issue("proxy", hosts=["127.0.0.1"]), folder)),
            "socks": Proxy(Socks, port),
        }
        if socket.has_dualstack_ipv6():
            self.proxies["socks6"] = Proxy(Socks, port, "u:p@ss", host="::1")
            self.proxies["forward6"] = Proxy(Forward, port, host="::1")
        issuer = Background(("127.0.0.1", 0), Issuer)
        issuer.token = token
        for server in (issuer, *self.proxies.values()):
            stack.callback(server.stop)
        command = [sandbox.programs / "kubectl", "proxy", "--port=0", f"--kubeconfig={sandbox.kubeconfig}"]
        plain = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(plain.terminate)
        self.values = {name: proxy.address for name, proxy in self.proxies.items()} | {
            "certificate": certificate,
            "key": key,
            "certificate64": encoded(certificate),
            "key64": encoded(key),
            "leaf64": encoded(ssl.get_server_certificate(("127.0.0.1", port))),
            "both64": encoded(authority + other.certificate),
            "token": token,
            "plain": plain.stdout.readline().split()[-1],
            "issuer": f"127.0.0.1:{issuer.server_address[1]}",
        }

    def filled(self, value, folder, key=""):
        if isinstance(value, dict):
            inner = {name: self.filled(each, folder, name) for name, each in value.items() if each is not None}
            return json.dumps(inner) if key == "value" else inner
        if isinstance(value, list):
            return [self.filled(each, folder) for each in value]
        if not isinstance(value, str):
            return value
        if value.rpartition("$")[2].strip("/") in {"socks6", "forward6"} - self.proxies.keys():
            pytest.skip("this kernel has no IPv6")
        return Template(value).substitute(self.values, folder=folder, path=os.environ["PATH"])

    def kubeconfig(self, folder, user, cluster=None):
        (folder / "keys").mkdir(exist_ok=True)
        for name, text in self.files.items():
            (folder / "keys" / name).write_text(text)
        (folder / "plugin").write_text(PLUGIN)
        (folder / "plugin").chmod(0o700)
        parts = {"cluster": self.cluster | (cluster or {}), "user": user, "context": {"cluster": "a", "user": "a"}}
        config = {f"{part}s": [{"name": "a", part: self.filled(each, folder)}] for part, each in parts.items()}
        (folder / "config").write_text(yaml.safe_dump(config | {"current-context": "a"}))
        return folder / "config"


@contextmanager
def running_world(sandbox, folder):
    """With kubectl on PATH, and none of this machine's proxies."""
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        patch.setenv("PATH", f"{sandbox.programs}:{os.environ['PATH']}")
        patch.setenv("KUBECACHEDIR", str(folder / "cache"))
        yield World(sandbox, folder, stack)


def starts(folder):
    file = folder / "starts"
    return [json.loads(line) for line in file.read_text().splitlines() if line] if file.exists() else []


def answering_from_a_file(world, folder, **status):
    (folder / "answer").write_text(json.dumps({"apiVersion": V1, "kind": "ExecCredential", "status": status}))
    return world.kubeconfig(folder, plugin("", args=["answer"]))


def at_a_terminal(world, folder, *command):
    """With a plugin that asks for a one-time code, which is typed once."""
    token = world.sandbox.users.token("default", "typist")
    world.sandbox.users.grant("system:serviceaccount:default:typist", [EVERYTHING])
    answering_from_a_file(world, folder, token=token)
    asking = plugin(args=["answer"], interactiveMode="Always", env=[{"name": "CODE", "value": "123456"}])
    environment = {**os.environ, "KUBECONFIG": str(world.kubeconfig(folder, asking))}
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard, "wb", 0) as keys:
        keys.write(b"123456\n")
        streams = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        ran = subprocess.run(command, env=environment, cwd="/", text=True, timeout=300, **streams)
    os.close(terminal)
    assert ran.returncode == 0, ran.stdout
    assert [told["spec"] for told in starts(folder)] == [{"interactive": True}]
    assert ran.stdout.count("Code: ") == 1 and token not in ran.stdout
    return ran.stdout


def through_a_pipe(world, folder, line, *command):
    world.kubeconfig(folder, {**CERTIFICATE, "as": "bob", "as-groups": ["system:masters"]})
    ran = subprocess.run(["bash", "-c", line, "-", *command], cwd=folder, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def written(folder, manifest):
    (folder / "manifest.yaml").write_text(yaml.safe_dump(manifest))
    return folder / "manifest.yaml"

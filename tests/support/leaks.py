"""Learning every secret value of a namespace, and searching for them wherever Smalt says or keeps anything."""

import base64
import json
import re
import secrets
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import quote, unquote

import psutil

from smalt_sandbox import ApiError, manifest
from smalt_sandbox.servers import Background

_SAYS_WHO_AND_WHERE = re.compile(r"user(name)?|host|port|type|provider|database|auth_url|\w+_name")
_INNER_SECRETS = (r"://[^:/@\s]*:([^@\s]+)@", r'(?:password|secret): "(.+)"', r"(?m)^([A-Za-z0-9+/]{64})$")
_MARKER = re.compile(r"marker[0-9a-f]{16}")
# A shorter value could turn up by chance.
_SHORTEST = 12
_NEIGHBOURS = ("admin", "stand-ins")


def marked():
    """A password that needs escaping everywhere, around a marker that needs none."""
    return f'p@ss/"$\u00fc marker{secrets.token_hex(8)}'


def _needles(value):
    """A generated value is its own marker. Base64 spells a text in three ways, by where it starts."""
    inner = [unquote(found) for pattern in _INNER_SECRETS for found in re.findall(pattern, value)]
    for core in _MARKER.findall(value) or inner or [value]:
        if len(core) >= _SHORTEST:
            yield from (core, quote(core, safe=""))
            yield from (base64.b64encode(b"." * shift + core.encode()).decode()[4:-4] for shift in range(3))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["request"]
        refusal = self.server.review(request)
        response = {"uid": request["uid"], "allowed": not refusal, "status": {"code": 403, "message": refusal}}
        body = json.dumps({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Witness(Background):
    """An admission webhook that sees every Secret, whoever writes it and however briefly it exists.

    It refuses Smalt's first creation and first update of each, and quotes the values as a careless policy would.
    """

    def __init__(self, authority, folder):
        self.needles, self.refused, self.shown = {}, set(), {}
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(*authority.issue("witness", hosts=["127.0.0.1"]).write(folder, "witness"))
        super().__init__(("127.0.0.1", 0), _Handler)

    def get_request(self):
        connection, address = super().get_request()
        return self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False), address

    def learn(self, source, value):
        self.needles = self.needles | dict.fromkeys(_needles(value), source)

    def review(self, request):
        name, data = request["object"]["metadata"]["name"], request["object"].get("data") or {}
        values = {key: base64.b64decode(value).decode(errors="replace") for key, value in data.items()}
        for key, value in values.items():
            if not _SAYS_WHO_AND_WHERE.fullmatch(key):
                self.learn(f"{name}.{key}", value)
        write = (request["operation"], name)
        if request["dryRun"] or request["userInfo"]["username"] in _NEIGHBOURS or write in self.refused:
            return ""
        self.refused.add(write)
        inner = [found for pattern in _INNER_SECRETS for found in re.findall(pattern, "\n".join(values.values()))]
        return f"too weak: {inner} in {json.dumps(values)}, that is {' '.join(values.values())} or {data}"

    def show(self, place, text):
        self.shown.setdefault(place, set()).add(text)

    def leaks(self):
        """Each place that has shown a secret, with the secrets."""
        texts = {place: "\n".join(shown) for place, shown in self.shown.items()}
        found = {place: {name for one, name in self.needles.items() if one in text} for place, text in texts.items()}
        return {place: sorted(names) for place, names in found.items() if names}

    @contextmanager
    def watching_processes(self, *folders):
        """Keeps looking at the arguments and environment of this test's processes, and at these folders."""
        done = threading.Event()

        def look():
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    self.show("argv", " ".join([*process.cmdline(), *process.environ().values()]))
            for folder in folders:
                with suppress(OSError):
                    for path in filter(lambda path: path.is_file(), list(folder.rglob("*"))):
                        with suppress(OSError):
                            self.show("files", path.read_text(errors="replace"))

        def keep_looking():
            while not done.wait(0.1):
                look()

        thread = threading.Thread(target=keep_looking)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
            look()


@contextmanager
def witnessing(sandbox, namespace, folder):
    witness, api = Witness(sandbox.authority, folder), sandbox.api
    webhook = {
        "name": "witness.example.com",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
        "rules": [
            {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets"], "operations": ["CREATE", "UPDATE"]}
        ],
        "clientConfig": {
            "url": f"https://127.0.0.1:{witness.server_address[1]}",
            "caBundle": base64.b64encode(sandbox.authority.certificate.encode()).decode(),
        },
    }

    def is_called():
        with suppress(ApiError):
            api.create(manifest("Secret", namespace, "probe", stringData={"probe": marked()}), dry_run=True)
        return witness.needles

    try:
        api.create(manifest("ValidatingWebhookConfiguration", "", namespace, webhooks=[webhook]))
        api.wait_for(is_called, "the webhook to be called")
        yield witness
    finally:
        api.delete("ValidatingWebhookConfiguration", "", namespace)
        witness.stop()

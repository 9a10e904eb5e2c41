"""Sites for the tests, and a chat that the example site notifies."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

from tests.support.driving import ROOT

EXAMPLE_SITE = ROOT / "examples/site"


def write_site(folder, files):
    """Each value is a file's text, or data to write as YAML."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False))
    return str(folder)


@contextmanager
def chat():
    """Yields its address, and the list of what it was told."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/token", heard
        server.shutdown()


def assert_is_patched_as_the_example_says(api, namespace, name):
    deployment = api.get("Deployment", namespace, name)["spec"]["template"]
    job = api.get("Job", namespace, f"{name}-db-sync")["spec"]["template"]
    for pod in (deployment["spec"], job["spec"]):
        assert pod["imagePullSecrets"] == [{"name": "mirror"}]
        assert "fsGroup" not in pod["securityContext"]
        context = pod["containers"][0]["securityContext"]
        assert context["runAsNonRoot"] and not context.keys() & {"runAsUser", "runAsGroup"}
    assert job["metadata"]["labels"]["sidecar.istio.io/inject"] == "false"
    assert "sidecar.istio.io/inject" not in deployment["metadata"]["labels"]

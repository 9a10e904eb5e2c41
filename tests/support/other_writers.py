"""A mutating webhook and a controller, as clusters have them beside Smalt."""

import base64
import json
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler

from smalt_sandbox import ApiError, manifest
from smalt_sandbox.api import path_of
from smalt_sandbox.servers import Background

MIRROR = "mirror.test/"
STAMP = "site.test/modified-at"
# An object with this annotation also gets a label of that name, when it is updated.
WANTS_LABEL = "site.test/updated"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["request"]
        patch = base64.b64encode(json.dumps(list(_rewrites(request["object"]))).encode()).decode()
        response = {"uid": request["uid"], "allowed": True, "patchType": "JSONPatch", "patch": patch}
        body = json.dumps({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def _rewrites(found):
    notes = {**found["metadata"].get("annotations", {}), STAMP: str(time.time_ns())}
    yield {"op": "add", "path": "/metadata/annotations", "value": notes}
    if WANTS_LABEL in notes and "resourceVersion" in found["metadata"]:
        labels = {**found["metadata"].get("labels", {}), WANTS_LABEL: "true"}
        yield {"op": "add", "path": "/metadata/labels", "value": labels}
    if found["kind"] in ("Deployment", "Job"):
        for index, container in enumerate(found["spec"]["template"]["spec"]["containers"]):
            image = container["image"].replace("ghcr.io/", MIRROR)
            yield {"op": "replace", "path": f"/spec/template/spec/containers/{index}/image", "value": image}


class _Webhook(Background):
    def __init__(self, authority, folder):
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(*authority.issue("mirror", hosts=["127.0.0.1"]).write(folder, "mirror"))
        super().__init__(("127.0.0.1", 0), _Handler)

    def get_request(self):
        connection, address = super().get_request()
        return self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False), address


@contextmanager
def mirroring_and_stamping(sandbox, namespace, folder):
    """Workloads get the site's registry, and they and some other kinds the time of each write."""
    server, api = _Webhook(sandbox.authority, folder), sandbox.api
    resources = ["deployments", "jobs", "services", "configmaps", "secrets", "neutrons"]
    webhook = {
        "name": "mirror.site.test",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
        "rules": [
            {"apiGroups": ["*"], "apiVersions": ["*"], "resources": resources, "operations": ["CREATE", "UPDATE"]}
        ],
        "clientConfig": {
            "url": f"https://127.0.0.1:{server.server_address[1]}",
            "caBundle": base64.b64encode(sandbox.authority.certificate.encode()).decode(),
        },
    }
    probe = manifest("ConfigMap", namespace, "probe")
    try:
        api.create(manifest("MutatingWebhookConfiguration", "", namespace, webhooks=[webhook]))
        api.wait_for(lambda: "annotations" in api.create(probe, dry_run=True)["metadata"], "the webhook")
        yield
    finally:
        api.delete("MutatingWebhookConfiguration", "", namespace)
        api.wait_for(lambda: "annotations" not in api.create(probe, dry_run=True)["metadata"], "its end")
        server.stop()


def scale_as(api, manager, deployment, replicas):
    body = {"spec": {"replicas": replicas}}
    options = {"query": {"fieldManager": manager}, "content_type": "application/merge-patch+json"}
    api.request("PATCH", path_of(deployment), body, **options)


@contextmanager
def scaling_back(api, manager, deployment, replicas):
    done = threading.Event()

    def keep_at_it():
        while not done.wait(0.05):
            with suppress(ApiError):
                scale_as(api, manager, deployment, replicas)

    thread = threading.Thread(target=keep_at_it)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()

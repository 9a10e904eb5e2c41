"""cert-manager, with one issuer behind every name."""

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..pki import Authority
from .base import NotReady, StandIn, dig, name_of, namespace_of
from .engine import Engine


class Certificate(StandIn):
    kind = "Certificate"

    def __init__(self, engine: Engine, authority: Authority) -> None:
        super().__init__(engine)
        self._authority = authority

    def converge(self, obj: Manifest) -> Manifest:
        namespace, secret = namespace_of(obj), obj["spec"]["secretName"]
        subject = dig(obj, "spec.commonName", "unnamed")
        if len(subject.encode()) > 64:
            # The real one's webhook refuses to store it.
            raise NotReady("Invalid", "spec.commonName: Too long: may not be more than 64 bytes")
        if not self.read("Secret", namespace, secret):
            data = self._authority.tls_secret(subject, dig(obj, "spec.dnsNames", []))
            # As with the real one, the Secret has no owner and outlives its Certificate.
            metadata = {"annotations": {"cert-manager.io/certificate-name": name_of(obj)}}
            self.api.put_secret(namespace, secret, data, type="kubernetes.io/tls", metadata=metadata)
        return {}

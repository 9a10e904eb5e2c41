"""cert-manager, with one issuer behind every name."""

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..pki import Authority
from .base import StandIn, dig, name_of, namespace_of
from .engine import Engine


class Certificate(StandIn):
    kind = "Certificate"

    def __init__(self, engine: Engine, authority: Authority) -> None:
        super().__init__(engine)
        self._authority = authority

    def converge(self, obj: Manifest) -> Manifest:
        namespace, secret = namespace_of(obj), obj["spec"]["secretName"]
        if not self.read("Secret", namespace, secret):
            # X.509 allows a common name 64 characters.
            subject = dig(obj, "spec.commonName", name_of(obj))[:64]
            data = self._authority.tls_secret(subject, dig(obj, "spec.dnsNames", []))
            # As with the real one, the Secret has no owner and outlives its Certificate.
            metadata = {"annotations": {"cert-manager.io/certificate-name": name_of(obj)}}
            self.api.put_secret(namespace, secret, data, type="kubernetes.io/tls", metadata=metadata)
        return {}

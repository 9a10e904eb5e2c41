---
# The private CA behind OpenBao, and the ClusterIssuer from which a plane takes its client certificates.
# A plane trusts OpenBao by the CA of those, so the server's certificate must come from this issuer too.
# Needs cert-manager in the namespace cert-manager, and the namespace shared-services.
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: openbao-root
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: openbao-ca
  # A ClusterIssuer reads its key in cert-manager's own namespace.
  namespace: cert-manager
spec:
  isCA: true
  commonName: openbao-ca
  secretName: openbao-ca
  duration: 87600h
  # A new key would cut off every certificate that the old one signed.
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Never}
  issuerRef: {kind: ClusterIssuer, name: openbao-root}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: openbao-ca-issuer
spec:
  ca:
    secretName: openbao-ca
---
# For OpenBao's listener. The loopback address is for `kubectl port-forward`.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: openbao-tls
  namespace: shared-services
spec:
  secretName: openbao-tls
  duration: 8760h
  usages: [digital signature, key encipherment, server auth]
  dnsNames: [openbao.shared-services.svc]
  ipAddresses: [127.0.0.1]
  issuerRef: {kind: ClusterIssuer, name: openbao-ca-issuer}
---
# For the person who runs `bao` and `smalt bootstrap`.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: openbao-client-tls
  namespace: shared-services
spec:
  secretName: openbao-client-tls
  commonName: openbao-administrator
  duration: 8760h
  usages: [client auth]
  issuerRef: {kind: ClusterIssuer, name: openbao-ca-issuer}

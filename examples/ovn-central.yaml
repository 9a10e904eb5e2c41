---
# The OVN databases that the other examples refer to, for CobaltCore's OVN operator.
# Whoever holds a certificate of this CA may rewrite every network, so it signs nothing else.
# Needs cert-manager in the namespace cert-manager.
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: ovn-root
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: ovn-ca
  namespace: cert-manager
spec:
  isCA: true
  commonName: ovn-ca
  secretName: ovn-ca
  duration: 87600h
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Never}
  issuerRef: {kind: ClusterIssuer, name: ovn-root}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: ovn-ca-issuer
spec:
  ca:
    secretName: ovn-ca
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata:
  # neutron.yaml calls its central neutron-basic-ovn.
  name: ovn
  namespace: openstack
spec:
  tls:
    issuerRef: {kind: ClusterIssuer, name: ovn-ca-issuer}
  # Cannot be changed later. On a single node, say 1.
  northbound: {replicas: 3}
  southbound: {replicas: 3}

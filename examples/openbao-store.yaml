---
# The shared store. A plane copies the server and the auth mount from it into a store of its own,
# and a Neutron takes its readiness as a sign that OpenBao is up.
# Needs openbao-issuer.yaml. It turns Ready once `smalt bootstrap -f FILE` has created the role.
# A target cluster needs one too, with the mountPath kubernetes/<cluster> and a server that it can reach.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: openbao-cluster-store-tls
  namespace: external-secrets
spec:
  secretName: openbao-cluster-store-tls
  commonName: openbao-cluster-store
  duration: 8760h
  usages: [client auth]
  issuerRef: {kind: ClusterIssuer, name: openbao-ca-issuer}
---
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata:
  name: openbao-cluster-store
spec:
  provider:
    vault:
      server: https://openbao.shared-services.svc:8200
      path: kv-v2
      version: v2
      auth:
        kubernetes:
          mountPath: kubernetes/management
          role: eso-cluster-store
          serviceAccountRef: {namespace: external-secrets, name: external-secrets}
      caProvider: {type: Secret, namespace: external-secrets, name: openbao-cluster-store-tls, key: ca.crt}
      tls:
        certSecretRef: {namespace: external-secrets, name: openbao-cluster-store-tls, key: tls.crt}
        keySecretRef: {namespace: external-secrets, name: openbao-cluster-store-tls, key: tls.key}

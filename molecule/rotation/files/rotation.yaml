---
apiVersion: c5c3.io/v1alpha1
kind: CredentialRotation
metadata:
  name: admin
  namespace: openstack
spec:
  target: adminApplicationCredential
  reMint: true

---
# Replaces the admin application credential of the ControlPlane in this namespace.
apiVersion: c5c3.io/v1alpha1
kind: CredentialRotation
metadata:
  name: admin
  namespace: openstack
spec:
  target: adminApplicationCredential
  reMint: true
---
# Replaces the password of a KeystoneService's account.
apiVersion: c5c3.io/v1alpha1
kind: CredentialRotation
metadata:
  name: designate
  namespace: dns
spec:
  target: serviceAccountPassword
  keystoneService: designate
  reMint: true

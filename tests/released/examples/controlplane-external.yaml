---
# A Keystone that runs elsewhere. The plane deploys nothing: it mints its admin credential there,
# imports the identity catalog and serves KeystoneServices.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  openStackRelease: "2026.1"
  services:
    keystone:
      mode: External
      external:
        authURL: https://identity.example.com/v3
        caBundleSecretRef:
          name: keystone-ca
  korc:
    adminCredential:
      passwordSecretRef:
        name: keystone-admin

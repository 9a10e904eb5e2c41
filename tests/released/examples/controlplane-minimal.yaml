---
# Keystone alone, on a MariaDB and a Memcached that the plane creates.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  openStackRelease: "2026.1"
  sizing:
    profile: Minimal
  services:
    keystone: {}

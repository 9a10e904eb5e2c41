---
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  openStackRelease: "2026.2"
  sizing:
    profile: Minimal
  services:
    keystone: {}
    horizon: {}

---
# Registers a service that the plane does not run: catalog rows, and an account whose password and
# clouds.yaml arrive in the Secret designate-credentials.
# The plane must list this namespace in spec.korc.serviceRegistrations.allowedNamespaces.
apiVersion: c5c3.io/v1alpha1
kind: KeystoneService
metadata:
  name: designate
  namespace: dns
spec:
  controlPlaneRef:
    name: cloud
    namespace: openstack
  catalog:
    serviceType: dns
    endpoints:
      - interface: internal
        url: http://designate.dns.svc:9001
      - interface: public
        url: https://dns.example.com
  account:
    project:
      name: service-designate
      create: true
    roles:
      - service

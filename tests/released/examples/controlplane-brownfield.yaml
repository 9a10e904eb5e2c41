---
# Keystone, Placement and Neutron on a database, cache and broker that already exist.
# The plane creates none of the three, and reads their credentials from the Secrets named below.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  openStackRelease: "2026.1"
  infrastructure:
    database:
      host: mariadb.example.com
      port: 3306
      secretRef:
        name: openstack-db
    cache:
      servers:
        - memcached-0.example.com:11211
        - memcached-1.example.com:11211
    messaging:
      secretRef:
        name: openstack-transport-url
      tls:
        caBundleSecretRef:
          name: rabbitmq-ca
  services:
    keystone: {}
    placement: {}
    neutron:
      ovn:
        centralRef:
          name: ovn
  korc:
    adminCredential:
      passwordSecretRef:
        name: keystone-admin

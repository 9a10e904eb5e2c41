apiVersion: neutron.openstack.c5c3.io/v1alpha1
kind: Neutron
metadata:
  name: neutron
  namespace: openstack
spec:
  openStackRelease: "2026.1"
  image:
    repository: localhost/neutron
    tag: "2026.1"
  deployment:
    replicas: 2
  apiServer:
    uwsgi:
      processes: 1
      httpKeepAliveTimeout: 30
  workers:
    deployment:
      replicas: 1
  database:
    clusterRef:
      name: openstack-db
    database: neutron
    secretRef:
      name: neutron-db
    tls:
      mode: verify-full
      caBundleSecretRef:
        name: mariadb-client
      clientCertSecretRef:
        name: mariadb-client
  cache:
    clusterRef:
      name: openstack-memcached
  messaging:
    secretRef:
      name: neutron-messaging
  ovn:
    centralRef:
      name: ovn
  keystoneEndpoint: http://keystone.openstack.svc.cluster.local:5000/v3
  serviceUser:
    username: neutron
    projectName: service
    secretRef:
      name: neutron-service-user
      key: password

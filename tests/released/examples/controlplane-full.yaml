---
# All eight services. The plane creates MariaDB, Memcached, RabbitMQ and an OpenBao for Barbican.
# You supply the OVNCentral, the Gateway, the S3 and NFS storage, and the two Secrets named below.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  openStackRelease: "2026.1"
  regionDescription: First region
  infrastructure:
    messaging:
      clusterRef:
        name: openstack-rabbitmq
  sizing:
    profile: Standard
    neutron:
      api:
        processes: 4
        spreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
  services:
    keystone:
      rotationInterval: 168h
      gateway:
        hostname: identity.example.com
        parentRef:
          name: public
    horizon:
      secretKeyRef:
        name: horizon-secret-key
        key: secret-key
      gateway:
        hostname: dashboard.example.com
        parentRef:
          name: public
    glance:
      backends:
        - name: images
          type: S3
          isDefault: true
          s3:
            endpoint: https://s3.example.com
            bucket: images
            credentialsSecretRef:
              name: glance-s3
    placement: {}
    barbican:
      secretStore:
        dedicated: {}
    neutron:
      ovn:
        centralRef:
          name: ovn
    cinder:
      backends:
        - name: volumes
          type: NFS
          nfs:
            server: nfs.example.com
            path: /exports/volumes
      backupBackend:
        name: backups
        type: NFS
        nfs:
          server: nfs.example.com
          path: /exports/backups
    nova:
      dbArchive:
        schedule: "0 3 * * *"
        retentionDays: 30
  korc:
    serviceRegistrations:
      allowedNamespaces:
        - dns
  namespaceAssignments:
    - namespace: dns
      allowedRoles:
        - service

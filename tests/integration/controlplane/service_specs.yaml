Barbican/cloud-barbican:
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: barbican
    replicas: 3
    secretRef: {key: password, name: cloud-barbican-db-credentials}
    storageSize: 100Gi
  deployment: {replicas: 3}
  image: {repository: ghcr.io/c5c3/barbican, tag: '2026.1'}
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  keystonePublicEndpoint: https://identity.example.com/v3
  openStackRelease: '2026.1'
  region: RegionOne
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
  serviceUser:
    projectDomainName: Default
    projectName: service-barbican
    secretRef: {key: password, name: cloud-barbican-credentials}
    userDomainName: Default
    username: barbican
BarbicanSecretStore/cloud-barbican-store:
  barbicanRef: {name: cloud-barbican}
  isDefault: true
  openBao:
    instanceRef: {name: cloud-barbican-bao}
    kvMountpoint: barbican
  type: OpenBao
Cinder/cloud-cinder:
  api:
    deployment: {replicas: 3}
  backup:
    deployment: {replicas: 1}
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: cinder
    replicas: 3
    secretRef: {key: password, name: cloud-cinder-db-credentials}
    storageSize: 100Gi
  glanceEndpoint: http://cloud-glance.test-<hash>.svc:9292
  image: {repository: ghcr.io/c5c3/cinder, tag: '2026.1'}
  internalTenant: {projectID: <hex>, userID: <hex>}
  keyManager:
    barbican: {endpoint: 'http://cloud-barbican.test-<hash>.svc:9311'}
    type: Barbican
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  keystonePublicEndpoint: https://identity.example.com/v3
  messaging:
    secretRef: {key: transport_url, name: cloud-cinder-messaging}
  openStackRelease: '2026.1'
  region: RegionOne
  scheduler:
    deployment: {replicas: 1}
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
  serviceUser:
    projectDomainName: Default
    projectName: service-cinder
    secretRef: {key: password, name: cloud-cinder-credentials}
    userDomainName: Default
    username: cinder
  volume:
    deployment: {replicas: 1}
CinderBackend/volumes:
  cinderRef: {name: cloud-cinder}
  nfs: {path: /exports/volumes, server: nfs.example.com}
  type: NFS
CinderBackupBackend/backups:
  cinderRef: {name: cloud-cinder}
  nfs: {path: /exports/backups, server: nfs.example.com}
  type: NFS
Glance/cloud-glance:
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: glance
    replicas: 3
    secretRef: {key: password, name: cloud-glance-db-credentials}
    storageSize: 100Gi
  deployment: {replicas: 3}
  image: {repository: ghcr.io/c5c3/glance, tag: '2026.1'}
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  keystonePublicEndpoint: https://identity.example.com/v3
  openStackRelease: '2026.1'
  region: RegionOne
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
  serviceUser:
    projectDomainName: Default
    projectName: service-glance
    secretRef: {key: password, name: cloud-glance-credentials}
    userDomainName: Default
    username: glance
GlanceBackend/cloud-glance-images:
  glanceRef: {name: cloud-glance}
  isDefault: true
  s3:
    bucket: images
    credentialsSecretRef: {name: glance-s3}
    host: https://s3.example.com
  type: S3
Horizon/cloud-horizon:
  cache:
    backend: django.core.cache.backends.memcached.PyMemcacheCache
    clusterRef: {name: openstack-memcached}
  deployment: {replicas: 3}
  gateway:
    hostname: dashboard.example.com
    parentRef: {name: public}
  image: {repository: ghcr.io/c5c3/horizon, tag: '2026.1'}
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  secretKeyRef: {key: secret-key, name: horizon-secret-key}
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
Keystone/cloud-keystone:
  bootstrap:
    adminPasswordSecretRef: {key: password, name: cloud-keystone-admin-credentials}
    publicEndpoint: https://identity.example.com/v3
    region: RegionOne
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  credentialKeys: {rotationSchedule: 0 0 * * 0}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: keystone
    replicas: 3
    secretRef: {key: password, name: cloud-keystone-db-credentials}
    storageSize: 100Gi
  deployment: {replicas: 3}
  federation:
    proxyImage: {repository: ghcr.io/c5c3/keystone-federation-proxy, tag: latest}
    trustedDashboards: ['https://dashboard.example.com/auth/websso/']
  fernet: {rotationSchedule: 0 0 * * 0}
  gateway:
    hostname: identity.example.com
    parentRef: {name: public}
  image: {repository: ghcr.io/c5c3/keystone, tag: '2026.1'}
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
Neutron/cloud-neutron:
  apiServer:
    uwsgi: {processes: 4, threads: 1}
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: neutron
    replicas: 3
    secretRef: {key: password, name: cloud-neutron-db-credentials}
    storageSize: 100Gi
  deployment:
    replicas: 3
    topologySpreadConstraints:
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: cloud-neutron, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
  image: {repository: ghcr.io/c5c3/neutron, tag: '2026.1'}
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  keystonePublicEndpoint: https://identity.example.com/v3
  messaging:
    replicas: 3
    secretRef: {key: transport_url, name: cloud-neutron-messaging}
  nova:
    region: RegionOne
    serviceUser:
      projectDomainName: Default
      projectName: service-neutron
      secretRef: {key: password, name: cloud-neutron-nova-credentials}
      userDomainName: Default
      username: neutron-nova
  openStackRelease: '2026.1'
  ovn:
    centralRef: {name: ovn, namespace: test-<hash>}
  region: RegionOne
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
  serviceUser:
    projectDomainName: Default
    projectName: service-neutron
    secretRef: {key: password, name: cloud-neutron-credentials}
    userDomainName: Default
    username: neutron
  workers:
    deployment: {replicas: 3}
Nova/cloud-nova:
  api:
    deployment: {replicas: 3}
  apiDatabase:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: nova_api
    replicas: 3
    secretRef: {key: password, name: cloud-nova-api-db-credentials}
    storageSize: 100Gi
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  conductor:
    deployment: {replicas: 1}
  consoleProxy:
    deployment: {replicas: 1}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: nova
    replicas: 3
    secretRef: {key: password, name: cloud-nova-db-credentials}
    storageSize: 100Gi
  dbArchive: {retentionDays: 30, schedule: 0 3 * * *}
  endpoints:
    barbican: {enabled: true}
    cinder: {enabled: true}
    glance: {}
    neutron: {}
    placement: {}
  image: {repository: ghcr.io/c5c3/nova, tag: '2026.1'}
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  keystonePublicEndpoint: https://identity.example.com/v3
  messaging:
    secretRef: {key: transport_url, name: cloud-nova-messaging}
  metadata:
    deployment: {replicas: 1}
    sharedSecretRef: {key: shared_secret, name: cloud-nova-metadata-secret}
  openStackRelease: '2026.1'
  region: RegionOne
  scheduler:
    deployment: {replicas: 1}
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
  serviceUser:
    projectDomainName: Default
    projectName: service-nova
    secretRef: {key: password, name: cloud-nova-credentials}
    userDomainName: Default
    username: nova
Placement/cloud-placement:
  cache:
    backend: dogpile.cache.pymemcache
    clusterRef: {name: openstack-memcached}
  database:
    clusterRef: {name: openstack-db}
    credentialsMode: Dynamic
    database: placement
    replicas: 3
    secretRef: {key: password, name: cloud-placement-db-credentials}
    storageSize: 100Gi
  deployment: {replicas: 3}
  image: {repository: ghcr.io/c5c3/placement, tag: '2026.1'}
  keystoneEndpoint: http://cloud-keystone.test-<hash>.svc:5000/v3
  keystonePublicEndpoint: https://identity.example.com/v3
  openStackRelease: '2026.1'
  region: RegionOne
  secretStoreRef: {kind: SecretStore, name: openbao-tenant-store}
  serviceUser:
    projectDomainName: Default
    projectName: service-placement
    secretRef: {key: password, name: cloud-placement-credentials}
    userDomainName: Default
    username: placement

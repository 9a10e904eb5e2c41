apiVersion: neutron.openstack.c5c3.io/v1alpha1
kind: Neutron
metadata: {name: full}
spec:
  openStackRelease: "2026.2"
  image: {repository: registry.example.com/neutron, digest: "sha256:abababababababababababababababababababababababababababababababab"}
  deployment:
    replicas: 4
    terminationGracePeriodSeconds: 60
    preStopSleepSeconds: 0
    priorityClassName: system-cluster-critical
    nodeSelector: {example.com/Role: "true"}
    tolerations: [{key: dedicated, operator: Exists}]
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, preference: {matchExpressions: [{key: version, operator: In, values: ["1.10"]}]}}
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: rack, labelSelector: {matchLabels: {a: "0"}}}
  apiServer:
    uwsgi: {processes: 4, threads: 2, harakiri: 20, httpKeepAliveTimeout: 7}
  workers:
    deployment:
      strategy: {type: Recreate}
      topologySpreadConstraints: []
      resources: {limits: {memory: 1Gi}}
      verticalAutoscaling: {updateMode: "Off", minReplicas: 1, minAllowed: {cpu: 50m}, maxAllowed: {memory: 2Gi}}
  jobs:
    priorityClassName: ""
    tolerations: []
  database:
    host: db.example.com
    port: 3307
    database: networks
    secretRef: {name: neutron-db}
    tls:
      mode: verify-full
      caBundleSecretRef: {name: db-ca, key: ignored}
      clientCertSecretRef: {name: db-client}
  cache: {servers: ["b:11212", a, "c:11212"]}
  messaging:
    secretRef: {name: neutron-basic-messaging}
    tls: {caBundleSecretRef: {name: bus-ca, key: bundle.pem}}
  ovn: {centralRef: {name: neutron-basic-ovn}}
  keystoneEndpoint: https://id.example.com/v3
  keystonePublicEndpoint: https://public.example.com
  region: RegionOne
  serviceUser: {secretRef: {name: keystone-admin}}
  nova:
    region: RegionTwo
    serviceUser: {secretRef: {name: extras, key: notifier}}
  ovnDBSync: {schedule: 0 0 29 2 *, syncMode: repair}
  gateway:
    hostname: network.example.com
    path: network
    parentRef: {name: public, namespace: gateways, sectionName: https}
    annotations: {example.com/Timeout: "30"}
  networkPolicy:
    ingress: [{namespaceSelector: {}, podSelector: {matchLabels: {client: "true"}}}]
    additionalEgress: [{ports: [{protocol: TCP, port: 8774}]}]
  autoscaling:
    minReplicas: 1
    maxReplicas: 8
    targetCPUUtilization: 80
    targetMemoryUtilization: 90
    behavior:
      scaleDown: {stabilizationWindowSeconds: 0}
  logging: {format: json, level: WARNING, debug: true, perLoggerLevels: {neutron: DEBUG, amqp: ERROR}}
  extraConfig:
    DEFAULT: {dns_domain: example.org.}
    quotas: {quota_port: "500"}
    ml2_type_vlan: {network_vlan_ranges: "physnet1:1:9"}

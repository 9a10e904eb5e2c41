controllers: [neutron, controlplane]
image:
  repository: localhost/smalt
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []
nameOverride: ""
fullnameOverride: ""
replicas: 2
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 1Gi
nodeSelector: {}
tolerations: []
priorityClassName: ""
podDisruptionBudget:
  enabled: true
serviceAccount:
  create: true
  name: ""
rbac:
  namespaceScoped: false
  clusterLookups: true
  targetClusters: false
leaderElection:
  enabled: true
controller:
  maxConcurrentReconciles: 2
  defaultImagePullPolicy: ""
  clustersNamespace: c5c3-clusters
webhook:
  enabled: true
  standalone: false
  existingSecret: ""
  caBundle: ""
metrics:
  port: 8080
monitoring:
  serviceMonitor:
    enabled: false
    interval: 30s
  alerts:
    enabled: false
  dashboard:
    enabled: false
logging:
  development: false
  level: ""
  encoder: ""
extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
networkPolicy:
  enabled: false
  kubeApiServer:
    cidrs: []
    ports: []
  dns:
    enabled: true
    namespaceSelector:
      kubernetes.io/metadata.name: kube-system
    podSelector:
      k8s-app: kube-dns
  allowMetricsFrom: []
  webhookClients:
    cidrs: []

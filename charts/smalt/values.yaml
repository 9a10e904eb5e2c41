# The names are those of CobaltCore's operator charts, where they have the setting. docs/install.md explains each mode.

# neutron: Neutron and NeutronMetadataAgent. controlplane: ControlPlane, KeystoneService and CredentialRotation.
controllers: [neutron, controlplane]

image:
  # No image is published. Build the Containerfile, and name your copy here.
  repository: localhost/smalt
  # By default the chart's appVersion.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

nameOverride: ""
fullnameOverride: ""

replicas: 2
# A pass is short and wants a whole core, so there is no CPU limit.
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 1Gi
nodeSelector: {}
tolerations: []
priorityClassName: ""
# Any user but root works. Set the three numbers to null where the cluster assigns them, as OpenShift does.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  seccompProfile:
    type: RuntimeDefault

# Only above one replica. Set minAvailable or maxUnavailable; neither means minAvailable: 1.
podDisruptionBudget:
  enabled: true

serviceAccount:
  create: true
  name: ""

rbac:
  # Serve only the release's namespace, under a Role. Needs controllers: [neutron].
  namespaceScoped: false
  # These two apply only then. May the operator read PriorityClasses, to check one that a resource names?
  clusterLookups: true
  # May it get the Secrets in controller.clustersNamespace, which register target clusters?
  targetClusters: false

# Accepted as CobaltCore does. The operator always takes its Lease.
leaderElection:
  enabled: true

controller:
  maxConcurrentReconciles: 2
  # Always, IfNotPresent or Never, for images that name no policy.
  defaultImagePullPolicy: ""
  clustersNamespace: c5c3-clusters

webhook:
  enabled: true
  # Serve the webhooks and reconcile nothing.
  standalone: false
  # A kubernetes.io/tls Secret for <full name>.<namespace>.svc, and its issuer as PEM. Without them cert-manager issues one.
  existingSecret: ""
  caBundle: ""

metrics:
  port: 8080

# docs/operate.md explains the metrics and the alerts.
monitoring:
  # These two need the Prometheus operator.
  serviceMonitor:
    enabled: false
    interval: 30s
  alerts:
    enabled: false
  # A ConfigMap with the label that Grafana's sidecar looks for.
  dashboard:
    enabled: false

logging:
  # Changes the two defaults below to debug and console.
  development: false
  # debug, info (the default), warn or error.
  level: ""
  # json (the default) or console.
  encoder: ""

# Your hooks and patches: see docs/extend.md.
site:
  # The text of each file, by its path in the folder. `smalt site FOLDER -o values` prints them.
  files: {}
  # RBAC rules for what your hooks need and Smalt does not.
  rules: []

extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# Denies the operator's pods all traffic that is not listed here, except the health probe of Neutron's API.
networkPolicy:
  enabled: false
  # Both are required: see `kubectl get endpointslice kubernetes`. Add the API servers of target clusters.
  kubeApiServer:
    cidrs: []
    ports: []
  # An External Keystone, or the public address of one on a target cluster.
  keystone:
    cidrs: []
    ports: [443, 5000]
  dns:
    enabled: true
    # Each replaces its default, and {} selects all. They are not set here, since Helm would merge yours into them.
    # namespaceSelector: {kubernetes.io/metadata.name: kube-system}
    # podSelector: {k8s-app: kube-dns}
    # Resolvers that no selector finds. For NodeLocal DNS, its address, and with iptables that of the kube-dns Service.
    cidrs: []
    # UDP and TCP. OpenShift's DNS pods listen on 5353.
    ports: [53]
  # Egress rules, for a proxy or for what a site's hooks dial.
  extraEgress: []
  # NetworkPolicy peers.
  allowMetricsFrom: []
  webhookClients:
    # By default kubeApiServer.cidrs.
    cidrs: []

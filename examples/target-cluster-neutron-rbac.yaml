# What Smalt needs on a target cluster for Neutrons and metadata agents in the namespace `openstack`.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: smalt
  namespace: openstack
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: smalt-neutron
  namespace: openstack
rules:
  # Server-side apply needs patch, and create for a new object.
  - apiGroups: [apps]
    resources: [daemonsets, deployments]
    verbs: &apply [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [services]
    verbs: *apply
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: *apply
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: *apply
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: *apply
  - apiGroups: [autoscaling.k8s.io]
    resources: [verticalpodautoscalers]
    verbs: *apply
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: *apply
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: *apply
  - apiGroups: [k8s.mariadb.com]
    resources: [databases, grants, users]
    verbs: *apply
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [k8s.mariadb.com]
    resources: [mariadbs]
    verbs: &read [get, list, watch]
  - apiGroups: [rabbitmq.com]
    resources: [rabbitmqclusters]
    verbs: *read
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets, secretstores]
    verbs: *read
  # An upgrade waits until the old API pods are gone, and a ConfigMap stays while a pod mounts it.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  # To say why a Job or a DaemonSet gets no pod.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  # To find the pods of a rollout that fails.
  - apiGroups: [apps]
    resources: [replicasets]
    verbs: [list]
  # The health probe.
  - apiGroups: [""]
    resources: [services/proxy]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: smalt-neutron
  namespace: openstack
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: smalt-neutron
subjects:
  - kind: ServiceAccount
    name: smalt
    namespace: openstack
---
# Only for a Neutron that uses a ClusterSecretStore, which is the default.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: smalt-secret-stores
rules:
  - apiGroups: [external-secrets.io]
    resources: [clustersecretstores]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: smalt-secret-stores-openstack
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: smalt-secret-stores
subjects:
  - kind: ServiceAccount
    name: smalt
    namespace: openstack

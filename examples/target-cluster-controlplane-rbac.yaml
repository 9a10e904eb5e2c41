# What Smalt needs on a target cluster for a ControlPlane's services. It is cluster-wide, because the plane creates
# their namespaces. A placed Neutron needs the rules of target-cluster-neutron-rbac.yaml as well.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: smalt
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: smalt-controlplane
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [k8s.mariadb.com]
    resources: [mariadbs]
    verbs: &update [get, list, watch, create, update, delete]
  # To keep the services' schemas, or to drop them on request.
  - apiGroups: [k8s.mariadb.com]
    resources: [databases]
    verbs: [get, list, watch, patch, delete]
  - apiGroups: [memcached.c5c3.io]
    resources: [memcacheds]
    verbs: *update
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, update, patch, delete]
  # Server-side apply needs patch, and create for a new object.
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: &apply [get, list, watch, create, patch, delete]
  - apiGroups: [cert-manager.io]
    resources: [certificates]
    verbs: *apply
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets, secretstores]
    verbs: *apply
  - apiGroups: [generators.external-secrets.io]
    resources: [passwords, vaultdynamicsecrets]
    verbs: *apply
  - apiGroups: [external-secrets.io]
    resources: [clustersecretstores]
    verbs: [get, list, watch]
  # To follow the services' rollouts, down to a pod that fails.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list, watch]
  - apiGroups: ["", apps]
    resources: [pods, replicasets]
    verbs: [list]
  # The teardown lists these on every target, whether or not Barbican is there.
  - apiGroups: [openbao.org]
    resources: [openbaoclusters, openbaotenants]
    verbs: *apply
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: *apply
  - apiGroups: [external-secrets.io]
    resources: [pushsecrets]
    verbs: [get, list, create, patch, delete]
  # The rest is only for a Barbican with a dedicated OpenBao.
  # To take back the pod security labels that the OpenBao operator sets, unless it is told not to.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [patch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings]
    verbs: [get, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: ["system:auth-delegator"]
    verbs: [bind]
  # A Role can grant only what its author holds. `cloud` is the name of the ControlPlane.
  - apiGroups: [""]
    resources: [serviceaccounts/token]
    resourceNames: [cloud-barbican-bao-provisioner]
    verbs: [create]
  - apiGroups: ["", discovery.k8s.io]
    resources: [services, endpointslices]
    resourceNames: [kubernetes]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: smalt-controlplane
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: smalt-controlplane
subjects:
  - kind: ServiceAccount
    name: smalt
    namespace: kube-system

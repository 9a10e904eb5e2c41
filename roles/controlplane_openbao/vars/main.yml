---
__controlplane_openbao_cluster: "{{ smalt_plane.services.barbican.cluster }}"
__controlplane_openbao_namespace: "{{ smalt_plane.services.barbican.namespace }}"
__controlplane_openbao_name: "{{ smalt_cr.name }}-barbican-bao"
# Cluster-scoped, so the name must differ between planes of one name.
__controlplane_openbao_binding: >-
  {{ __controlplane_openbao_name }}-{{
  ((__controlplane_openbao_namespace ~ '/' ~ __controlplane_openbao_name) | hash('sha256'))[:16] }}-auth-delegator

__controlplane_openbao_stores_left: "{{ controlplane_undeclared_result.found | select('match', 'BarbicanSecretStore/') | list }}"
__controlplane_openbao_left: "{{ __controlplane_openbao_stores_left or __controlplane_openbao_removed.found }}"

__controlplane_openbao_unavailable: OpenBaoCluster {{ __controlplane_openbao_namespace }}/{{ __controlplane_openbao_name }} is not available

__controlplane_openbao_companions:
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: "{{ __controlplane_openbao_name }}-tls-server"
      namespace: "{{ __controlplane_openbao_namespace }}"
    spec:
      <<: &certificate
        duration: 8760h
        renewBefore: 720h
        usages: [digital signature, key encipherment, server auth]
        issuerRef: {name: openbao-ca-issuer, kind: ClusterIssuer}
      secretName: "{{ __controlplane_openbao_name }}-tls-server"
      dnsNames:
        - openbao-cluster-{{ __controlplane_openbao_name }}.local
        - "{{ __controlplane_openbao_name }}.{{ __controlplane_openbao_namespace }}.svc"
        - "*.{{ __controlplane_openbao_name }}.{{ __controlplane_openbao_namespace }}.svc"
        - "{{ __controlplane_openbao_name }}-public.{{ __controlplane_openbao_namespace }}.svc"
  # A leaf, issued only for the ca.crt in its Secret.
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: "{{ __controlplane_openbao_name }}-tls-ca"
      namespace: "{{ __controlplane_openbao_namespace }}"
    spec:
      <<: *certificate
      secretName: "{{ __controlplane_openbao_name }}-tls-ca"
      commonName: "{{ __controlplane_openbao_name }}-tls-ca"
  - apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: "{{ __controlplane_openbao_name }}-provisioner"
      namespace: "{{ __controlplane_openbao_namespace }}"
    automountServiceAccountToken: false
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: "{{ __controlplane_openbao_binding }}"
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator"}
    subjects:
      - kind: ServiceAccount
        name: "{{ __controlplane_openbao_name }}-serviceaccount"
        namespace: "{{ __controlplane_openbao_namespace }}"
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: "{{ __controlplane_openbao_name }}-provisioner-token"
      namespace: "{{ __controlplane_openbao_namespace }}"
    rules:
      - apiGroups: [""]
        resources: [serviceaccounts/token]
        resourceNames: ["{{ __controlplane_openbao_name }}-provisioner"]
        verbs: [create]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: "{{ __controlplane_openbao_name }}-provisioner-token"
      namespace: "{{ __controlplane_openbao_namespace }}"
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: "{{ __controlplane_openbao_name }}-provisioner-token"
    subjects:
      - kind: ServiceAccount
        name: "{{ smalt_cr.settings.barbican_operator_service_account }}"
        namespace: "{{ smalt_cr.settings.barbican_operator_namespace }}"

__controlplane_openbao_instance:
  apiVersion: openbao.org/v1alpha1
  kind: OpenBaoCluster
  metadata:
    name: "{{ __controlplane_openbao_name }}"
    namespace: "{{ __controlplane_openbao_namespace }}"
  spec:
    profile: Development
    version: "2.6.2"
    replicas: 1
    # A later instance of this name would meet a volume that its own key cannot unseal.
    deletionPolicy: DeletePVCs
    storage: {size: 1Gi}
    resources: "{{ smalt_plane.sizing.secretStore.resources | default(none) }}"
    tls: {enabled: true, mode: External}
    unseal: {type: static}
    network:
      trustedIngressPeers:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: "{{ smalt_cr.settings.barbican_operator_namespace }}"
          podSelector:
            matchLabels: {app.kubernetes.io/name: barbican-operator}
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: "{{ __controlplane_openbao_namespace }}"
          podSelector:
            matchLabels: {app.kubernetes.io/name: barbican}
      apiServerEndpointIPs: "{{ __controlplane_openbao_api_server.addresses }}"
      egressRules: "{{ __controlplane_openbao_api_server.egress_rules }}"
    selfInit:
      enabled: true
      requests: "{{ __controlplane_openbao_self_init }}"

# Deleting metadata would destroy every version of a secret.
__controlplane_openbao_store_policy: |
  path "barbican/data/*" { capabilities = ["create", "read", "update", "delete", "list"] }
  path "barbican/metadata/*" { capabilities = ["create", "read", "update", "list"] }
__controlplane_openbao_approle_policy: |
  path "auth/approle/role/barbican/role-id" { capabilities = ["read"] }
  path "auth/approle/role/barbican/secret-id" { capabilities = ["create", "update"] }
  path "sys/mounts/barbican" { capabilities = ["read", "update"] }

# These run once, on empty storage.
__controlplane_openbao_self_init:
  - name: barbican_kv
    operation: create
    path: sys/mounts/barbican
    secretEngine: {type: kv, options: {version: "2"}}
  - name: barbican_secretstore_policy
    operation: create
    path: sys/policies/acl/barbican-secretstore
    policy:
      policy: "{{ __controlplane_openbao_store_policy }}"
  - name: approle_auth
    operation: create
    path: sys/auth/approle
    authMethod: {type: approle}
  - name: barbican_approle_role
    operation: create
    path: auth/approle/role/barbican
    data: {token_policies: barbican-secretstore, token_ttl: 1h, token_max_ttl: 4h, secret_id_ttl: 720h}
  - name: kubernetes_auth
    operation: create
    path: sys/auth/kubernetes
    authMethod: {type: kubernetes}
  - name: kubernetes_auth_config
    operation: update
    path: auth/kubernetes/config
    data:
      kubernetes_host: "{{ __controlplane_openbao_api_server.url }}"
  - name: provisioner_policy
    operation: create
    path: sys/policies/acl/provisioner
    policy:
      policy: "{{ __controlplane_openbao_store_policy ~ __controlplane_openbao_approle_policy }}"
  - name: provisioner_k8s_role
    operation: create
    path: auth/kubernetes/role/provisioner
    data:
      bound_service_account_names: "{{ __controlplane_openbao_name }}-provisioner"
      bound_service_account_namespaces: "{{ __controlplane_openbao_namespace }}"
      audience: "{{ __controlplane_openbao_name }}"
      token_policies: provisioner
      token_ttl: 1h
      token_max_ttl: 4h

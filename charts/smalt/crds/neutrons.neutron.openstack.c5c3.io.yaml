# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: neutrons.neutron.openstack.c5c3.io
spec:
  group: neutron.openstack.c5c3.io
  names:
    kind: Neutron
    listKind: NeutronList
    plural: neutrons
    singular: neutron
    shortNames:
    - ntn
    categories:
    - smalt
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Ready
      type: string
      jsonPath: .status.conditions[?(@.type=='Ready')].status
    - name: Release
      type: string
      jsonPath: .status.installedRelease
    - name: Endpoint
      type: string
      jsonPath: .status.endpoint
    - name: Suspended
      type: boolean
      jsonPath: .spec.suspend
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Reconciling
      type: string
      jsonPath: .status.conditions[?(@.type=='Reconciling')].reason
    - name: Stalled
      type: string
      jsonPath: .status.conditions[?(@.type=='Stalled')].reason
    - name: Cause
      type: string
      jsonPath: .status.conditions[?(@.type=='Stalled')].message
    - name: Waiting for
      type: string
      jsonPath: .status.conditions[?(@.type=='Reconciling')].message
      priority: 1
    schema:
      openAPIV3Schema:
        description: 'OpenStack''s network service with the ML2/OVN driver: its API, its workers and its database schema.'
        type: object
        required:
        - spec
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: What to run.
            type: object
            required:
            - openStackRelease
            - image
            - database
            - cache
            - messaging
            - ovn
            - keystoneEndpoint
            - serviceUser
            properties:
              openStackRelease:
                description: The OpenStack release, in quotes. The oldest supported one is 2026.1.
                type: string
                pattern: ^\d{4}\.[12]$
              image:
                description: The image of the API, the workers and the Jobs.
                type: object
                required:
                - repository
                properties:
                  repository:
                    description: The registry and path.
                    type: string
                    pattern: ^[a-z0-9]+([._:/-][a-z0-9]+)*$
                    minLength: 1
                  tag:
                    description: The tag, in quotes if it looks like a number.
                    type: string
                    pattern: ^[a-zA-Z0-9_][a-zA-Z0-9._-]{0,127}$
                  digest:
                    description: The digest, with its `sha256:` prefix.
                    type: string
                    pattern: ^sha256:[a-f0-9]{64}$
                  pullPolicy:
                    description: Unset means the operator's default, else IfNotPresent for a digest and Always for a tag.
                    type: string
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                x-kubernetes-validations:
                - rule: has(self.tag) != has(self.digest)
                  message: exactly one of image.tag or image.digest must be set
              database:
                description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                type: object
                required:
                - database
                - secretRef
                properties:
                  clusterRef:
                    description: The MariaDB in which the database and its user are created.
                    type: object
                    properties:
                      name:
                        description: The object's name.
                        type: string
                  host:
                    description: An existing server's name or address.
                    type: string
                    pattern: ^[a-zA-Z0-9._:-]+$
                    minLength: 1
                  port:
                    description: The server's port. Unset means 3306.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 65535
                  database:
                    description: The schema's name.
                    type: string
                    pattern: ^[A-Za-z0-9_]+$
                    minLength: 1
                    maxLength: 64
                  secretRef:
                    description: The Secret with the keys `username` and `password`.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The Secret's name.
                        type: string
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        minLength: 1
                      key:
                        description: The key that holds the value.
                        type: string
                        pattern: ^[-._a-zA-Z0-9]*$
                        maxLength: 253
                  credentialsMode:
                    description: With Dynamic, the secret store issues the user and none is created. Unset means Static.
                    type: string
                    enum:
                    - Static
                    - Dynamic
                  tls:
                    description: Encrypts the connection.
                    type: object
                    required:
                    - caBundleSecretRef
                    - clientCertSecretRef
                    properties:
                      mode:
                        description: Unset means disabled. Each other mode verifies the CA and, except verify-ca, the host name.
                        type: string
                        enum:
                        - disabled
                        - prefer
                        - require
                        - verify-ca
                        - verify-full
                      caBundleSecretRef:
                        description: The Secret with `ca.crt`.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The Secret's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                          key:
                            description: The key that holds the value.
                            type: string
                            pattern: ^[-._a-zA-Z0-9]*$
                            maxLength: 253
                      clientCertSecretRef:
                        description: The Secret with `tls.crt` and `tls.key`.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The Secret's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                          key:
                            description: The key that holds the value.
                            type: string
                            pattern: ^[-._a-zA-Z0-9]*$
                            maxLength: 253
                  replicas:
                    description: The size of a managed cluster. Only a ControlPlane reads it.
                    type: integer
                    format: int32
                    minimum: 1
                  storageSize:
                    description: The volume size of a managed cluster. Only a ControlPlane reads it.
                    type: string
                    pattern: ^[0-9]+(Mi|Gi|Ti)$
                x-kubernetes-validations:
                - rule: has(self.clusterRef) != has(self.host)
                  message: exactly one of clusterRef or host must be set
                - rule: '!has(self.credentialsMode) || self.credentialsMode != ''Dynamic'' || has(self.clusterRef)'
                  message: credentialsMode Dynamic requires clusterRef (managed mode)
              cache:
                description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                type: object
                properties:
                  clusterRef:
                    description: The Memcached, which is reached at `<name>:11211`.
                    type: object
                    properties:
                      name:
                        description: The object's name.
                        type: string
                  servers:
                    description: Existing servers, as host:port.
                    type: array
                    items:
                      type: string
                      pattern: ^[^\n\r]*$
                  backend:
                    description: The oslo.cache backend.
                    type: string
                  replicas:
                    description: The size of a managed cluster. Only a ControlPlane reads it.
                    type: integer
                    format: int32
                    minimum: 1
                x-kubernetes-validations:
                - rule: has(self.clusterRef) != (has(self.servers) && size(self.servers) > 0)
                  message: exactly one of clusterRef or servers must be set
                - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                  message: clusterRef.name must not contain a newline or carriage return
              messaging:
                description: 'RabbitMQ: a managed cluster (clusterRef) or an existing broker (secretRef).'
                type: object
                properties:
                  clusterRef:
                    description: The RabbitmqCluster whose default user is used.
                    type: object
                    properties:
                      name:
                        description: The object's name.
                        type: string
                  secretRef:
                    description: The Secret with a whole `rabbit://` URL. Unset, the key is `transport_url`.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The Secret's name.
                        type: string
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        minLength: 1
                      key:
                        description: The key that holds the value.
                        type: string
                        pattern: ^[-._a-zA-Z0-9]*$
                        maxLength: 253
                  replicas:
                    description: The size of a managed cluster. Only a ControlPlane reads it.
                    type: integer
                    format: int32
                    default: 3
                    minimum: 1
                  tls:
                    description: Its presence encrypts the connection.
                    type: object
                    required:
                    - caBundleSecretRef
                    properties:
                      caBundleSecretRef:
                        description: The Secret with the broker's CA. Unset, the key is `ca.crt`.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The Secret's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                          key:
                            description: The key that holds the value.
                            type: string
                            pattern: ^[-._a-zA-Z0-9]*$
                            maxLength: 253
                x-kubernetes-validations:
                - rule: has(self.clusterRef) != has(self.secretRef)
                  message: exactly one of clusterRef or secretRef must be set
              ovn:
                description: The OVN control plane that Neutron programs.
                type: object
                required:
                - centralRef
                properties:
                  centralRef:
                    description: The OVNCentral with the Northbound and Southbound databases.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The OVNCentral's name.
                        type: string
                        minLength: 1
                      namespace:
                        description: Its namespace. Unset means this object's.
                        type: string
              keystoneEndpoint:
                description: Keystone's URL, as Neutron's pods reach it.
                type: string
                pattern: ^https?://
                minLength: 1
              keystonePublicEndpoint:
                description: Keystone's URL for clients. Unset means keystoneEndpoint.
                type: string
                pattern: ^https?://
              serviceUser:
                description: The account with which Neutron validates tokens.
                type: object
                required:
                - secretRef
                properties:
                  username:
                    description: The user's name.
                    type: string
                  projectName:
                    description: The project that tokens are scoped to.
                    type: string
                  userDomainName:
                    description: The user's domain.
                    type: string
                  projectDomainName:
                    description: The project's domain.
                    type: string
                  secretRef:
                    description: The Secret with the password.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The Secret's name.
                        type: string
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        minLength: 1
                      key:
                        description: The key that holds the value.
                        type: string
                        pattern: ^[-._a-zA-Z0-9]*$
                        maxLength: 253
              region:
                description: The Keystone region.
                type: string
              nova:
                description: Its presence makes Neutron tell Nova when a port changes.
                type: object
                required:
                - serviceUser
                properties:
                  region:
                    description: The region in which Nova's endpoint is looked up.
                    type: string
                  serviceUser:
                    description: The account that sends the events. It needs the admin role.
                    type: object
                    required:
                    - secretRef
                    properties:
                      username:
                        description: The user's name.
                        type: string
                      projectName:
                        description: The project that tokens are scoped to.
                        type: string
                      userDomainName:
                        description: The user's domain.
                        type: string
                      projectDomainName:
                        description: The project's domain.
                        type: string
                      secretRef:
                        description: The Secret with the password.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The Secret's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                          key:
                            description: The key that holds the value.
                            type: string
                            pattern: ^[-._a-zA-Z0-9]*$
                            maxLength: 253
              deployment:
                description: The API's pods.
                type: object
                properties:
                  replicas:
                    description: The number of pods.
                    type: integer
                    format: int32
                    default: 3
                    minimum: 1
                  resources:
                    description: Requests and limits. CPU or memory that is named in neither gets a default.
                    type: object
                    properties:
                      requests:
                        type: object
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                          maxLength: 64
                      limits:
                        type: object
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                          maxLength: 64
                      claims:
                        type: array
                        items:
                          type: object
                          required:
                          - name
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                        - name
                  terminationGracePeriodSeconds:
                    description: How long a pod may take to stop. Unset means 30.
                    type: integer
                    format: int64
                    minimum: 10
                  preStopSleepSeconds:
                    description: How long a stopping pod goes on serving. Unset means 5.
                    type: integer
                    format: int64
                    minimum: 0
                  strategy:
                    description: Unset means a rolling update with one extra pod and none unavailable.
                    type: object
                    properties:
                      type:
                        type: string
                        enum:
                        - RollingUpdate
                        - Recreate
                      rollingUpdate:
                        type: object
                        properties:
                          maxSurge:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          maxUnavailable:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                  topologySpreadConstraints:
                    description: Unset spreads the pods over zones and nodes where possible; `[]` turns that off.
                    type: array
                    items:
                      type: object
                      required:
                      - maxSkew
                      - topologyKey
                      - whenUnsatisfiable
                      properties:
                        maxSkew:
                          type: integer
                          format: int32
                          minimum: 1
                        topologyKey:
                          type: string
                          minLength: 1
                        whenUnsatisfiable:
                          type: string
                          enum:
                          - DoNotSchedule
                          - ScheduleAnyway
                        labelSelector:
                          description: Selects objects by their labels. An empty selector matches all.
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties:
                                type: string
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                required:
                                - key
                                - operator
                                properties:
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                    enum:
                                    - In
                                    - NotIn
                                    - Exists
                                    - DoesNotExist
                                  values:
                                    type: array
                                    items:
                                      type: string
                        matchLabelKeys:
                          type: array
                          items:
                            type: string
                        minDomains:
                          type: integer
                          format: int32
                          minimum: 1
                        nodeAffinityPolicy:
                          type: string
                          enum:
                          - Honor
                          - Ignore
                        nodeTaintsPolicy:
                          type: string
                          enum:
                          - Honor
                          - Ignore
                  priorityClassName:
                    description: The pods' PriorityClass, which must exist.
                    type: string
                  nodeSelector:
                    description: Labels that a node must have to run the pods.
                    type: object
                    additionalProperties:
                      type: string
                  tolerations:
                    description: Taints that the pods put up with.
                    type: array
                    items:
                      type: object
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        value:
                          type: string
                        effect:
                          type: string
                        tolerationSeconds:
                          type: integer
                          format: int64
                  affinity:
                    description: Which nodes and which other pods the pods seek or avoid.
                    type: object
                    properties:
                      nodeAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: object
                            required:
                            - nodeSelectorTerms
                            properties:
                              nodeSelectorTerms:
                                type: array
                                minItems: 1
                                items:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - weight
                              - preference
                              properties:
                                weight:
                                  type: integer
                                  format: int32
                                  minimum: 1
                                  maximum: 100
                                preference:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                      podAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - topologyKey
                              properties:
                                topologyKey:
                                  type: string
                                  minLength: 1
                                labelSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaceSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaces:
                                  type: array
                                  items:
                                    type: string
                                matchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                                mismatchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - weight
                              - podAffinityTerm
                              properties:
                                weight:
                                  type: integer
                                  format: int32
                                  minimum: 1
                                  maximum: 100
                                podAffinityTerm:
                                  type: object
                                  required:
                                  - topologyKey
                                  properties:
                                    topologyKey:
                                      type: string
                                      minLength: 1
                                    labelSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaceSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaces:
                                      type: array
                                      items:
                                        type: string
                                    matchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                                    mismatchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                      podAntiAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - topologyKey
                              properties:
                                topologyKey:
                                  type: string
                                  minLength: 1
                                labelSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaceSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaces:
                                  type: array
                                  items:
                                    type: string
                                matchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                                mismatchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - weight
                              - podAffinityTerm
                              properties:
                                weight:
                                  type: integer
                                  format: int32
                                  minimum: 1
                                  maximum: 100
                                podAffinityTerm:
                                  type: object
                                  required:
                                  - topologyKey
                                  properties:
                                    topologyKey:
                                      type: string
                                      minLength: 1
                                    labelSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaceSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaces:
                                      type: array
                                      items:
                                        type: string
                                    matchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                                    mismatchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                  verticalAutoscaling:
                    description: Adds a VerticalPodAutoscaler, which sets the containers' requests.
                    type: object
                    required:
                    - updateMode
                    properties:
                      updateMode:
                        description: When recommendations are applied. Write "Off" in quotes.
                        type: string
                        enum:
                        - 'Off'
                        - Initial
                        - Recreate
                        - InPlaceOrRecreate
                        - Auto
                      minReplicas:
                        description: The fewest live pods at which one may be evicted.
                        type: integer
                        format: int32
                        minimum: 1
                      minAllowed:
                        description: The lowest requests to recommend.
                        type: object
                        maxProperties: 2
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                          maxLength: 64
                        x-kubernetes-validations:
                        - rule: self.all(name, name in ['cpu', 'memory'])
                          message: only cpu and memory may be named
                      maxAllowed:
                        description: The highest requests to recommend.
                        type: object
                        maxProperties: 2
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                          maxLength: 64
                        x-kubernetes-validations:
                        - rule: self.all(name, name in ['cpu', 'memory'])
                          message: only cpu and memory may be named
                x-kubernetes-validations:
                - rule: '(has(self.preStopSleepSeconds) ? self.preStopSleepSeconds : 5) < (has(self.terminationGracePeriodSeconds) ? self.terminationGracePeriodSeconds : 30)'
                  message: preStopSleepSeconds must be strictly less than terminationGracePeriodSeconds
              apiServer:
                description: The API's processes.
                type: object
                properties:
                  uwsgi:
                    description: The application server.
                    type: object
                    properties:
                      processes:
                        description: Processes in each pod.
                        type: integer
                        format: int32
                        default: 2
                        minimum: 1
                      threads:
                        description: Threads in each process.
                        type: integer
                        format: int32
                        default: 1
                        minimum: 1
                      httpKeepAlive:
                        description: Keeps clients' connections open between requests.
                        type: boolean
                      httpKeepAliveTimeout:
                        description: Seconds after which an idle connection is closed.
                        type: integer
                        format: int32
                        minimum: 1
                      harakiri:
                        description: Seconds after which a request's process is killed. Must be less than the grace period minus the sleep.
                        type: integer
                        format: int32
                        minimum: 1
                    x-kubernetes-validations:
                    - rule: '!has(self.httpKeepAliveTimeout) || !has(self.httpKeepAlive) || self.httpKeepAlive'
                      message: httpKeepAliveTimeout may only be set when httpKeepAlive is true
              autoscaling:
                description: Adds a HorizontalPodAutoscaler for the API's pods.
                type: object
                required:
                - maxReplicas
                properties:
                  minReplicas:
                    description: The fewest pods. Unset means the Deployment's replicas.
                    type: integer
                    format: int32
                    minimum: 1
                  maxReplicas:
                    description: The most pods.
                    type: integer
                    format: int32
                    minimum: 1
                  targetCPUUtilization:
                    description: The CPU use to aim for, in percent of the request.
                    type: integer
                    format: int32
                    minimum: 1
                  targetMemoryUtilization:
                    description: The memory use to aim for, in percent of the request.
                    type: integer
                    format: int32
                    minimum: 1
                  behavior:
                    description: How fast the autoscaler moves in each direction.
                    type: object
                    properties:
                      scaleUp:
                        type: object
                        properties:
                          stabilizationWindowSeconds:
                            type: integer
                            format: int32
                          selectPolicy:
                            type: string
                          policies:
                            type: array
                            items:
                              type: object
                              required:
                              - type
                              - value
                              - periodSeconds
                              properties:
                                type:
                                  type: string
                                value:
                                  type: integer
                                  format: int32
                                periodSeconds:
                                  type: integer
                                  format: int32
                          tolerance:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                            pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                            maxLength: 64
                      scaleDown:
                        type: object
                        properties:
                          stabilizationWindowSeconds:
                            type: integer
                            format: int32
                          selectPolicy:
                            type: string
                          policies:
                            type: array
                            items:
                              type: object
                              required:
                              - type
                              - value
                              - periodSeconds
                              properties:
                                type:
                                  type: string
                                value:
                                  type: integer
                                  format: int32
                                periodSeconds:
                                  type: integer
                                  format: int32
                          tolerance:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                            pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                            maxLength: 64
                x-kubernetes-validations:
                - rule: has(self.targetCPUUtilization) || has(self.targetMemoryUtilization)
                  message: at least one of targetCPUUtilization or targetMemoryUtilization must be set
                - rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
                  message: minReplicas must not exceed maxReplicas
              workers:
                description: The periodic workers and the OVN maintenance worker.
                type: object
                properties:
                  deployment:
                    description: The pods of both Deployments. topologySpreadConstraints may only be unset or empty.
                    type: object
                    properties:
                      replicas:
                        description: The number of pods.
                        type: integer
                        format: int32
                        default: 3
                        minimum: 1
                      resources:
                        description: Requests and limits. CPU or memory that is named in neither gets a default.
                        type: object
                        properties:
                          requests:
                            type: object
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                              maxLength: 64
                          limits:
                            type: object
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                              maxLength: 64
                          claims:
                            type: array
                            items:
                              type: object
                              required:
                              - name
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                            x-kubernetes-list-type: map
                            x-kubernetes-list-map-keys:
                            - name
                      terminationGracePeriodSeconds:
                        description: How long a pod may take to stop. Unset means 30.
                        type: integer
                        format: int64
                        minimum: 10
                      preStopSleepSeconds:
                        description: How long a stopping pod goes on serving. Unset means 5.
                        type: integer
                        format: int64
                        minimum: 0
                      strategy:
                        description: Unset means a rolling update with one extra pod and none unavailable.
                        type: object
                        properties:
                          type:
                            type: string
                            enum:
                            - RollingUpdate
                            - Recreate
                          rollingUpdate:
                            type: object
                            properties:
                              maxSurge:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                              maxUnavailable:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                      topologySpreadConstraints:
                        description: Unset spreads the pods over zones and nodes where possible; `[]` turns that off.
                        type: array
                        items:
                          type: object
                          required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                          properties:
                            maxSkew:
                              type: integer
                              format: int32
                              minimum: 1
                            topologyKey:
                              type: string
                              minLength: 1
                            whenUnsatisfiable:
                              type: string
                              enum:
                              - DoNotSchedule
                              - ScheduleAnyway
                            labelSelector:
                              description: Selects objects by their labels. An empty selector matches all.
                              type: object
                              properties:
                                matchLabels:
                                  type: object
                                  additionalProperties:
                                    type: string
                                matchExpressions:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                    - key
                                    - operator
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      values:
                                        type: array
                                        items:
                                          type: string
                            matchLabelKeys:
                              type: array
                              items:
                                type: string
                            minDomains:
                              type: integer
                              format: int32
                              minimum: 1
                            nodeAffinityPolicy:
                              type: string
                              enum:
                              - Honor
                              - Ignore
                            nodeTaintsPolicy:
                              type: string
                              enum:
                              - Honor
                              - Ignore
                      priorityClassName:
                        description: The pods' PriorityClass, which must exist.
                        type: string
                      nodeSelector:
                        description: Labels that a node must have to run the pods.
                        type: object
                        additionalProperties:
                          type: string
                      tolerations:
                        description: Taints that the pods put up with.
                        type: array
                        items:
                          type: object
                          properties:
                            key:
                              type: string
                            operator:
                              type: string
                            value:
                              type: string
                            effect:
                              type: string
                            tolerationSeconds:
                              type: integer
                              format: int64
                      affinity:
                        description: Which nodes and which other pods the pods seek or avoid.
                        type: object
                        properties:
                          nodeAffinity:
                            type: object
                            properties:
                              requiredDuringSchedulingIgnoredDuringExecution:
                                type: object
                                required:
                                - nodeSelectorTerms
                                properties:
                                  nodeSelectorTerms:
                                    type: array
                                    minItems: 1
                                    items:
                                      type: object
                                      properties:
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                                - Gt
                                                - Lt
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                        matchFields:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                                - Gt
                                                - Lt
                                              values:
                                                type: array
                                                items:
                                                  type: string
                              preferredDuringSchedulingIgnoredDuringExecution:
                                type: array
                                items:
                                  type: object
                                  required:
                                  - weight
                                  - preference
                                  properties:
                                    weight:
                                      type: integer
                                      format: int32
                                      minimum: 1
                                      maximum: 100
                                    preference:
                                      type: object
                                      properties:
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                                - Gt
                                                - Lt
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                        matchFields:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                                - Gt
                                                - Lt
                                              values:
                                                type: array
                                                items:
                                                  type: string
                          podAffinity:
                            type: object
                            properties:
                              requiredDuringSchedulingIgnoredDuringExecution:
                                type: array
                                items:
                                  type: object
                                  required:
                                  - topologyKey
                                  properties:
                                    topologyKey:
                                      type: string
                                      minLength: 1
                                    labelSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaceSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaces:
                                      type: array
                                      items:
                                        type: string
                                    matchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                                    mismatchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                              preferredDuringSchedulingIgnoredDuringExecution:
                                type: array
                                items:
                                  type: object
                                  required:
                                  - weight
                                  - podAffinityTerm
                                  properties:
                                    weight:
                                      type: integer
                                      format: int32
                                      minimum: 1
                                      maximum: 100
                                    podAffinityTerm:
                                      type: object
                                      required:
                                      - topologyKey
                                      properties:
                                        topologyKey:
                                          type: string
                                          minLength: 1
                                        labelSelector:
                                          description: Selects objects by their labels. An empty selector matches all.
                                          type: object
                                          properties:
                                            matchLabels:
                                              type: object
                                              additionalProperties:
                                                type: string
                                            matchExpressions:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                - key
                                                - operator
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                    enum:
                                                    - In
                                                    - NotIn
                                                    - Exists
                                                    - DoesNotExist
                                                  values:
                                                    type: array
                                                    items:
                                                      type: string
                                        namespaceSelector:
                                          description: Selects objects by their labels. An empty selector matches all.
                                          type: object
                                          properties:
                                            matchLabels:
                                              type: object
                                              additionalProperties:
                                                type: string
                                            matchExpressions:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                - key
                                                - operator
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                    enum:
                                                    - In
                                                    - NotIn
                                                    - Exists
                                                    - DoesNotExist
                                                  values:
                                                    type: array
                                                    items:
                                                      type: string
                                        namespaces:
                                          type: array
                                          items:
                                            type: string
                                        matchLabelKeys:
                                          type: array
                                          items:
                                            type: string
                                        mismatchLabelKeys:
                                          type: array
                                          items:
                                            type: string
                          podAntiAffinity:
                            type: object
                            properties:
                              requiredDuringSchedulingIgnoredDuringExecution:
                                type: array
                                items:
                                  type: object
                                  required:
                                  - topologyKey
                                  properties:
                                    topologyKey:
                                      type: string
                                      minLength: 1
                                    labelSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaceSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaces:
                                      type: array
                                      items:
                                        type: string
                                    matchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                                    mismatchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                              preferredDuringSchedulingIgnoredDuringExecution:
                                type: array
                                items:
                                  type: object
                                  required:
                                  - weight
                                  - podAffinityTerm
                                  properties:
                                    weight:
                                      type: integer
                                      format: int32
                                      minimum: 1
                                      maximum: 100
                                    podAffinityTerm:
                                      type: object
                                      required:
                                      - topologyKey
                                      properties:
                                        topologyKey:
                                          type: string
                                          minLength: 1
                                        labelSelector:
                                          description: Selects objects by their labels. An empty selector matches all.
                                          type: object
                                          properties:
                                            matchLabels:
                                              type: object
                                              additionalProperties:
                                                type: string
                                            matchExpressions:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                - key
                                                - operator
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                    enum:
                                                    - In
                                                    - NotIn
                                                    - Exists
                                                    - DoesNotExist
                                                  values:
                                                    type: array
                                                    items:
                                                      type: string
                                        namespaceSelector:
                                          description: Selects objects by their labels. An empty selector matches all.
                                          type: object
                                          properties:
                                            matchLabels:
                                              type: object
                                              additionalProperties:
                                                type: string
                                            matchExpressions:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                - key
                                                - operator
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                    enum:
                                                    - In
                                                    - NotIn
                                                    - Exists
                                                    - DoesNotExist
                                                  values:
                                                    type: array
                                                    items:
                                                      type: string
                                        namespaces:
                                          type: array
                                          items:
                                            type: string
                                        matchLabelKeys:
                                          type: array
                                          items:
                                            type: string
                                        mismatchLabelKeys:
                                          type: array
                                          items:
                                            type: string
                      verticalAutoscaling:
                        description: Adds a VerticalPodAutoscaler, which sets the containers' requests.
                        type: object
                        required:
                        - updateMode
                        properties:
                          updateMode:
                            description: When recommendations are applied. Write "Off" in quotes.
                            type: string
                            enum:
                            - 'Off'
                            - Initial
                            - Recreate
                            - InPlaceOrRecreate
                            - Auto
                          minReplicas:
                            description: The fewest live pods at which one may be evicted.
                            type: integer
                            format: int32
                            minimum: 1
                          minAllowed:
                            description: The lowest requests to recommend.
                            type: object
                            maxProperties: 2
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                              maxLength: 64
                            x-kubernetes-validations:
                            - rule: self.all(name, name in ['cpu', 'memory'])
                              message: only cpu and memory may be named
                          maxAllowed:
                            description: The highest requests to recommend.
                            type: object
                            maxProperties: 2
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                              maxLength: 64
                            x-kubernetes-validations:
                            - rule: self.all(name, name in ['cpu', 'memory'])
                              message: only cpu and memory may be named
                    x-kubernetes-validations:
                    - rule: '(has(self.preStopSleepSeconds) ? self.preStopSleepSeconds : 5) < (has(self.terminationGracePeriodSeconds) ? self.terminationGracePeriodSeconds : 30)'
                      message: preStopSleepSeconds must be strictly less than terminationGracePeriodSeconds
              jobs:
                description: The pods of the migration Jobs and of the sync CronJob.
                type: object
                properties:
                  resources:
                    description: Requests and limits. CPU or memory that is named in neither gets a default.
                    type: object
                    properties:
                      requests:
                        type: object
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                          maxLength: 64
                      limits:
                        type: object
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                          maxLength: 64
                      claims:
                        type: array
                        items:
                          type: object
                          required:
                          - name
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                        - name
                  priorityClassName:
                    description: Unset means that of spec.deployment; `""` means none.
                    type: string
                  nodeSelector:
                    description: Unset means that of spec.deployment; `{}` means none.
                    type: object
                    additionalProperties:
                      type: string
                  tolerations:
                    description: Unset means those of spec.deployment; `[]` means none.
                    type: array
                    items:
                      type: object
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        value:
                          type: string
                        effect:
                          type: string
                        tolerationSeconds:
                          type: integer
                          format: int64
                  affinity:
                    description: Unset means the node affinity of spec.deployment; `{}` means none.
                    type: object
                    properties:
                      nodeAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: object
                            required:
                            - nodeSelectorTerms
                            properties:
                              nodeSelectorTerms:
                                type: array
                                minItems: 1
                                items:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - weight
                              - preference
                              properties:
                                weight:
                                  type: integer
                                  format: int32
                                  minimum: 1
                                  maximum: 100
                                preference:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                          values:
                                            type: array
                                            items:
                                              type: string
                      podAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - topologyKey
                              properties:
                                topologyKey:
                                  type: string
                                  minLength: 1
                                labelSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaceSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaces:
                                  type: array
                                  items:
                                    type: string
                                matchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                                mismatchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - weight
                              - podAffinityTerm
                              properties:
                                weight:
                                  type: integer
                                  format: int32
                                  minimum: 1
                                  maximum: 100
                                podAffinityTerm:
                                  type: object
                                  required:
                                  - topologyKey
                                  properties:
                                    topologyKey:
                                      type: string
                                      minLength: 1
                                    labelSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaceSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaces:
                                      type: array
                                      items:
                                        type: string
                                    matchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                                    mismatchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                      podAntiAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - topologyKey
                              properties:
                                topologyKey:
                                  type: string
                                  minLength: 1
                                labelSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaceSelector:
                                  description: Selects objects by their labels. An empty selector matches all.
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                namespaces:
                                  type: array
                                  items:
                                    type: string
                                matchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                                mismatchLabelKeys:
                                  type: array
                                  items:
                                    type: string
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              required:
                              - weight
                              - podAffinityTerm
                              properties:
                                weight:
                                  type: integer
                                  format: int32
                                  minimum: 1
                                  maximum: 100
                                podAffinityTerm:
                                  type: object
                                  required:
                                  - topologyKey
                                  properties:
                                    topologyKey:
                                      type: string
                                      minLength: 1
                                    labelSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaceSelector:
                                      description: Selects objects by their labels. An empty selector matches all.
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties:
                                            type: string
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                            - key
                                            - operator
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                                enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              values:
                                                type: array
                                                items:
                                                  type: string
                                    namespaces:
                                      type: array
                                      items:
                                        type: string
                                    matchLabelKeys:
                                      type: array
                                      items:
                                        type: string
                                    mismatchLabelKeys:
                                      type: array
                                      items:
                                        type: string
              ovnDBSync:
                description: Its presence adds a CronJob that compares Neutron's database with OVN's Northbound.
                type: object
                properties:
                  schedule:
                    description: A CronJob schedule, without a time zone. Unset means `0 * * * *`.
                    type: string
                  syncMode:
                    description: Whether to report differences or to rewrite the Northbound. Unset means log.
                    type: string
                    enum:
                    - log
                    - repair
                  suspend:
                    description: Pauses the CronJob.
                    type: boolean
              gateway:
                description: Publishes the service with a Gateway API HTTPRoute.
                type: object
                required:
                - hostname
                - parentRef
                properties:
                  hostname:
                    description: The public host name.
                    type: string
                    minLength: 1
                  parentRef:
                    description: The Gateway that serves the route.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The Gateway's name.
                        type: string
                        minLength: 1
                      namespace:
                        description: The Gateway's namespace. Unset means this object's.
                        type: string
                      sectionName:
                        description: One listener of the Gateway. Unset means all.
                        type: string
                  path:
                    description: The path prefix to route. Unset means `/`.
                    type: string
                  annotations:
                    description: Annotations for the HTTPRoute.
                    type: object
                    additionalProperties:
                      type: string
              networkPolicy:
                description: Adds a NetworkPolicy that admits the listed sources and lets the pods reach only what they need.
                type: object
                required:
                - ingress
                properties:
                  ingress:
                    description: The clients that may connect.
                    type: array
                    items:
                      type: object
                      required:
                      - namespaceSelector
                      properties:
                        namespaceSelector:
                          description: The clients' namespaces; `{}` is all.
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties:
                                type: string
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                required:
                                - key
                                - operator
                                properties:
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                    enum:
                                    - In
                                    - NotIn
                                    - Exists
                                    - DoesNotExist
                                  values:
                                    type: array
                                    items:
                                      type: string
                        podSelector:
                          description: Narrows the source to some pods in those namespaces.
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties:
                                type: string
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                required:
                                - key
                                - operator
                                properties:
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                    enum:
                                    - In
                                    - NotIn
                                    - Exists
                                    - DoesNotExist
                                  values:
                                    type: array
                                    items:
                                      type: string
                  additionalEgress:
                    description: Egress rules to add after the derived ones.
                    type: array
                    items:
                      type: object
                      properties:
                        ports:
                          type: array
                          items:
                            type: object
                            properties:
                              protocol:
                                type: string
                                enum:
                                - TCP
                                - UDP
                                - SCTP
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                              endPort:
                                type: integer
                                format: int32
                                minimum: 1
                                maximum: 65535
                        to:
                          type: array
                          items:
                            type: object
                            properties:
                              ipBlock:
                                type: object
                                required:
                                - cidr
                                properties:
                                  cidr:
                                    type: string
                                  except:
                                    type: array
                                    items:
                                      type: string
                              namespaceSelector:
                                description: Selects objects by their labels. An empty selector matches all.
                                type: object
                                properties:
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - key
                                      - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                          enum:
                                          - In
                                          - NotIn
                                          - Exists
                                          - DoesNotExist
                                        values:
                                          type: array
                                          items:
                                            type: string
                              podSelector:
                                description: Selects objects by their labels. An empty selector matches all.
                                type: object
                                properties:
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - key
                                      - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                          enum:
                                          - In
                                          - NotIn
                                          - Exists
                                          - DoesNotExist
                                        values:
                                          type: array
                                          items:
                                            type: string
                x-kubernetes-validations:
                - rule: size(self.ingress) > 0
                  message: at least one ingress source must be specified
              logging:
                description: Logging.
                type: object
                properties:
                  format:
                    description: The format of a log line.
                    type: string
                    default: text
                    enum:
                    - text
                    - json
                  level:
                    description: The root logger's level, with the json format.
                    type: string
                    default: INFO
                    enum:
                    - DEBUG
                    - INFO
                    - WARNING
                    - ERROR
                    - CRITICAL
                  debug:
                    description: Turns on oslo.log's debug output.
                    type: boolean
                  perLoggerLevels:
                    description: Levels by logger name.
                    type: object
                    additionalProperties:
                      type: string
                    x-kubernetes-validations:
                    - rule: '!('''' in self)'
                      message: logger name must not be empty
                    - rule: self.all(name, self[name] in ['DEBUG', 'INFO', 'WARNING', 'ERROR', 'CRITICAL'])
                      message: per-logger level must be one of DEBUG, INFO, WARNING, ERROR, CRITICAL
              extraConfig:
                description: Options by section. Values are strings, so quote numbers and booleans.
                type: object
                additionalProperties:
                  type: object
                  additionalProperties:
                    type: string
              extraConfigFrom:
                description: Options by section, whose values are in Secrets.
                type: object
                additionalProperties:
                  type: object
                  additionalProperties:
                    type: object
                    required:
                    - secretRef
                    properties:
                      secretRef:
                        description: A Secret beside the pods.
                        type: object
                        required:
                        - name
                        - key
                        properties:
                          name:
                            description: The Secret's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                          key:
                            description: The key that holds the value.
                            type: string
                            pattern: ^[-._a-zA-Z0-9]*$
                            minLength: 1
                            maxLength: 253
              secretStoreRef:
                description: The External Secrets store that must be ready. Unset means the ClusterSecretStore openbao-cluster-store.
                type: object
                required:
                - name
                properties:
                  kind:
                    description: A SecretStore is looked up in this object's namespace.
                    type: string
                    default: ClusterSecretStore
                    enum:
                    - ClusterSecretStore
                    - SecretStore
                  name:
                    description: The store's name.
                    type: string
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    minLength: 1
              targetClusterRef:
                description: The registered cluster that receives the children. Unset means the cluster that holds this object.
                type: object
                required:
                - name
                properties:
                  name:
                    description: The name of the cluster's registration.
                    type: string
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    minLength: 1
              suspend:
                description: While true, nothing is created, changed or deleted for this resource. Its own deletion goes on.
                type: boolean
            x-kubernetes-validations:
            - rule: has(self.targetClusterRef) == has(oldSelf.targetClusterRef)
              message: targetClusterRef is immutable
            - rule: '!has(self.targetClusterRef) || !has(oldSelf.targetClusterRef) || self.targetClusterRef.name == oldSelf.targetClusterRef.name'
              message: targetClusterRef is immutable
            - rule: '!has(self.autoscaling) || !has(self.deployment) || !has(self.deployment.verticalAutoscaling)'
              message: 'deployment.verticalAutoscaling must not be set beside autoscaling: both would scale the API Deployment'
          status:
            description: What was last observed.
            type: object
            properties:
              conditions:
                description: What each step last found. Ready sums them up.
                type: array
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - lastTransitionTime
                  properties:
                    type:
                      type: string
                      maxLength: 316
                    status:
                      type: string
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                    reason:
                      type: string
                      pattern: ^[A-Za-z]([\w,:]*\w)?$
                      minLength: 1
                      maxLength: 1024
                    message:
                      type: string
                      maxLength: 32768
                    lastTransitionTime:
                      type: string
                      format: date-time
                    observedGeneration:
                      type: integer
                      format: int64
                      minimum: 0
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
              observedGeneration:
                description: The generation that the last pass worked from.
                type: integer
                format: int64
              endpoint:
                description: The API's URL inside the cluster.
                type: string
              installedRelease:
                description: The release whose schema the database has.
                type: string
              installedImage:
                description: The image that last migrated the schema.
                type: string
              targetRelease:
                description: The release that a running upgrade leads to.
                type: string
              upgradePhase:
                description: The phase of a running upgrade.
                type: string
                enum:
                - Expanding
                - Migrating
                - RollingUpdate
                - Contracting
            default:
              observedGeneration: -1

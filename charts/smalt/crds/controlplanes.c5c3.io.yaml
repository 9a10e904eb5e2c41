# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: controlplanes.c5c3.io
spec:
  group: c5c3.io
  names:
    kind: ControlPlane
    listKind: ControlPlaneList
    plural: controlplanes
    singular: controlplane
    shortNames:
    - plane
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
      jsonPath: .spec.openStackRelease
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
        description: 'An OpenStack control plane: its backing services, its services and their credentials.'
        type: object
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
            - services
            properties:
              openStackRelease:
                description: The OpenStack release, in quotes. The oldest supported one is 2026.1.
                type: string
                pattern: ^\d{4}\.[12]$
              imagePullPolicy:
                description: The pull policy of the services' images.
                type: string
                enum:
                - Always
                - IfNotPresent
                - Never
              region:
                description: The Keystone region. Immutable.
                type: string
                default: RegionOne
                pattern: ^[^,]+$
                minLength: 1
                maxLength: 255
              regionDescription:
                description: The region's description in Keystone.
                type: string
                maxLength: 255
              infrastructure:
                description: The backing services that all services share. Created unless Keystone is External, which forbids it.
                type: object
                properties:
                  database:
                    description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                    type: object
                    properties:
                      clusterRef:
                        description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                        description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                        description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                        type: integer
                        format: int32
                        minimum: 1
                      storageSize:
                        description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                        type: string
                        pattern: ^[0-9]+(Mi|Gi|Ti)$
                    x-kubernetes-validations:
                    - rule: '!has(self.clusterRef) || !has(self.host)'
                      message: clusterRef and host must not both be set
                    - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                      message: credentialsMode Dynamic requires clusterRef (managed mode)
                  cache:
                    description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                    type: object
                    properties:
                      clusterRef:
                        description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                        description: The size of a managed Memcached. Unset follows the sizing.
                        type: integer
                        format: int32
                        minimum: 1
                    x-kubernetes-validations:
                    - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                      message: clusterRef and servers must not both be set
                    - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                      message: clusterRef.name must not contain a newline or carriage return
                  messaging:
                    description: The RabbitMQ that Neutron, Cinder and Nova need. It cannot be removed.
                    type: object
                    properties:
                      clusterRef:
                        description: The RabbitmqCluster to create or adopt. Without `secretRef`, it is named `openstack-rabbitmq`. Immutable.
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
                        description: The size of a managed cluster. Unset follows the sizing.
                        type: integer
                        format: int32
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
                    - rule: '!has(self.clusterRef) || !has(self.secretRef)'
                      message: clusterRef and secretRef must not both be set
              secretStoreRef:
                description: The External Secrets store for all credentials. Unset means a SecretStore that the plane creates.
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
              services:
                description: The services to run. `{}` runs one with its defaults.
                type: object
                properties:
                  keystone:
                    description: Identity.
                    type: object
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, with `/v3`. Unset means `https://<gateway.hostname>/v3`.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      policyOverrides:
                        description: Policy rules, laid over globalPolicyOverrides.
                        type: object
                        properties:
                          rules:
                            description: Rules by name.
                            type: object
                            additionalProperties:
                              type: string
                            x-kubernetes-validations:
                            - rule: '!('''' in self)'
                              message: policy rule name must not be empty
                            - rule: self.all(name, self[name] != '')
                              message: policy rule value must not be empty
                          configMapRef:
                            description: A ConfigMap with more rules.
                            type: object
                            properties:
                              name:
                                description: The object's name.
                                type: string
                      rotationInterval:
                        description: 'How often keys rotate: `168h` is weekly, any other multiple of `24h` daily.'
                        type: string
                      federationProxyImage:
                        description: The image of the federation proxy.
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
                      caBundleSecretRef:
                        description: The CA of a Keystone on a target cluster, in the plane's namespace.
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
                      mode:
                        description: External uses a Keystone that runs elsewhere, and allows no other field or service. Immutable.
                        type: string
                        default: Managed
                        enum:
                        - Managed
                        - External
                      external:
                        description: The Keystone to use in External mode.
                        type: object
                        required:
                        - authURL
                        properties:
                          authURL:
                            description: Its identity endpoint.
                            type: string
                            pattern: ^https?://[^\s/]+
                            maxLength: 2048
                          endpointType:
                            description: The catalog interface to use.
                            type: string
                            default: public
                            enum:
                            - public
                            - internal
                            - admin
                          caBundleSecretRef:
                            description: The Secret with its CA.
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
                          catalog:
                            description: How its catalog is imported.
                            type: object
                            properties:
                              identityServiceName:
                                description: Picks one of several services of type identity.
                                type: string
                                pattern: ^[^,]+$
                                minLength: 1
                                maxLength: 255
                    x-kubernetes-validations:
                    - rule: has(self.external) == (has(self.mode) && self.mode == 'External')
                      message: external must be set when mode is External, and only then
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.image)'
                      message: image must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.gateway)'
                      message: gateway must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.publicEndpoint)'
                      message: publicEndpoint must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.extraConfig)'
                      message: extraConfig must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.databaseCredentialsMode)'
                      message: databaseCredentialsMode must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.dedicatedBackingServices)'
                      message: dedicatedBackingServices must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.namespace)'
                      message: namespace must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.targetClusterRef)'
                      message: targetClusterRef must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.policyOverrides)'
                      message: policyOverrides must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.rotationInterval)'
                      message: rotationInterval must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.federationProxyImage)'
                      message: federationProxyImage must not be set when mode is External
                    - rule: '!has(self.mode) || self.mode != ''External'' || !has(self.caBundleSecretRef)'
                      message: caBundleSecretRef must not be set when mode is External
                  horizon:
                    description: The dashboard.
                    type: object
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 499
                      extraConfig:
                        description: Django settings by name. globalExtraConfig does not apply.
                        type: object
                        additionalProperties:
                          x-kubernetes-preserve-unknown-fields: true
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.cache)
                          message: cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      secretKeyRef:
                        description: Django's SECRET_KEY, in Horizon's namespace. Unset means `secret-key` in `horizon-secret-key`.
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
                  glance:
                    description: Images.
                    type: object
                    required:
                    - backends
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      backends:
                        description: The image stores.
                        type: array
                        minItems: 1
                        maxItems: 32
                        items:
                          type: object
                          required:
                          - name
                          - type
                          properties:
                            name:
                              description: The store's name.
                              type: string
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              minLength: 1
                              maxLength: 63
                            type:
                              description: The kind of store.
                              type: string
                              enum:
                              - S3
                            isDefault:
                              description: New images go here. Exactly one entry sets this.
                              type: boolean
                            s3:
                              description: An S3 bucket.
                              type: object
                              required:
                              - endpoint
                              - bucket
                              - credentialsSecretRef
                              properties:
                                endpoint:
                                  description: The service's URL.
                                  type: string
                                  pattern: ^https?://
                                  minLength: 1
                                bucket:
                                  description: The bucket's name.
                                  type: string
                                  minLength: 1
                                region:
                                  description: The S3 region.
                                  type: string
                                bucketURLFormat:
                                  description: Whether the bucket is in the URL's path or its host.
                                  type: string
                                  enum:
                                  - path
                                  - virtual
                                credentialsSecretRef:
                                  description: The Secret with the access keys, in Glance's namespace.
                                  type: object
                                  required:
                                  - name
                                  properties:
                                    name:
                                      description: The object's name.
                                      type: string
                                      minLength: 1
                                      maxLength: 253
                          x-kubernetes-validations:
                          - rule: has(self.s3) == (has(self.type) && self.type == 'S3')
                            message: s3 must be set when type is S3, and only then
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-validations:
                        - rule: self.exists_one(entry, has(entry.isDefault) && entry.isDefault)
                          message: 'exactly one backend must have isDefault: true'
                      importFiltering:
                        description: The URLs that an image may be imported from.
                        type: object
                        properties:
                          allowedSchemes:
                            description: The only schemes to import from.
                            type: array
                            maxItems: 64
                            items:
                              type: string
                              enum:
                              - http
                              - https
                          disallowedSchemes:
                            description: The schemes not to import from.
                            type: array
                            maxItems: 64
                            items:
                              type: string
                              enum:
                              - http
                              - https
                          allowedHosts:
                            description: The only hosts to import from.
                            type: array
                            maxItems: 64
                            items:
                              type: string
                              minLength: 1
                              maxLength: 253
                          disallowedHosts:
                            description: The hosts not to import from.
                            type: array
                            maxItems: 64
                            items:
                              type: string
                              minLength: 1
                              maxLength: 253
                          allowedPorts:
                            description: The only ports to import from.
                            type: array
                            maxItems: 64
                            items:
                              type: integer
                              format: int32
                              minimum: 1
                              maximum: 65535
                          disallowedPorts:
                            description: The ports not to import from.
                            type: array
                            maxItems: 64
                            items:
                              type: integer
                              format: int32
                              minimum: 1
                              maximum: 65535
                        x-kubernetes-validations:
                        - rule: '!has(self.allowedSchemes) || size(self.allowedSchemes) == 0 || !has(self.disallowedSchemes) || size(self.disallowedSchemes) == 0'
                          message: allowedSchemes and disallowedSchemes must not both have entries
                        - rule: '!has(self.allowedHosts) || size(self.allowedHosts) == 0 || !has(self.disallowedHosts) || size(self.disallowedHosts) == 0'
                          message: allowedHosts and disallowedHosts must not both have entries
                        - rule: '!has(self.allowedPorts) || size(self.allowedPorts) == 0 || !has(self.disallowedPorts) || size(self.disallowedPorts) == 0'
                          message: allowedPorts and disallowedPorts must not both have entries
                      staging:
                        description: The scratch space of an import.
                        type: object
                        properties:
                          sizeLimit:
                            description: Its size, at least 1Mi.
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                            pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                            maxLength: 64
                            x-kubernetes-validations:
                            - rule: 'type(self) == int ? self >= 1048576 : isQuantity(self) && !quantity(self).isLessThan(quantity(''1Mi''))'
                              message: sizeLimit must be at least 1Mi
                          unbounded:
                            description: Leaves it without a limit.
                            type: boolean
                        x-kubernetes-validations:
                        - rule: '!has(self.sizeLimit) || !has(self.unbounded) || !self.unbounded'
                          message: sizeLimit must not be set while unbounded is true
                      imageCache:
                        description: Its presence keeps copies of images on each API pod.
                        type: object
                        properties:
                          sizeLimit:
                            description: The cache's size, at least 1Mi.
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                            pattern: ^([+-]?)([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$
                            maxLength: 64
                            x-kubernetes-validations:
                            - rule: 'type(self) == int ? self >= 1048576 : isQuantity(self) && !quantity(self).isLessThan(quantity(''1Mi''))'
                              message: sizeLimit must be at least 1Mi
                          maintenanceInterval:
                            description: How often it is pruned, at least `1m`.
                            type: string
                            pattern: ^(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|ms|s|m|h))+$
                            maxLength: 64
                            x-kubernetes-validations:
                            - rule: duration(self) >= duration('1m')
                              message: maintenanceInterval must be at least 1m
                      importPlugins:
                        description: What is done to an image on import.
                        type: object
                        properties:
                          conversion:
                            description: Converts it.
                            type: object
                            properties:
                              outputFormat:
                                description: The format that it gets.
                                type: string
                                enum:
                                - qcow2
                                - raw
                                - vmdk
                          decompression:
                            description: '`{}` unpacks it. Needs `staging.sizeLimit` or `staging.unbounded`.'
                            type: object
                          injectMetadata:
                            description: Sets properties on it.
                            type: object
                            required:
                            - properties
                            properties:
                              properties:
                                description: The values, by name.
                                type: object
                                minProperties: 1
                                maxProperties: 64
                                additionalProperties:
                                  type: string
                                  maxLength: 255
                                x-kubernetes-validations:
                                - rule: self.all(name, size(name) <= 255)
                                  message: a property's name must have at most 255 characters
                              ignoreUserRoles:
                                description: The roles whose imports get none.
                                type: array
                                maxItems: 64
                                items:
                                  type: string
                                  minLength: 1
                                  maxLength: 255
                    x-kubernetes-validations:
                    - rule: '!has(self.importPlugins) || !has(self.importPlugins.decompression) || (has(self.staging) && (has(self.staging.sizeLimit) || (has(self.staging.unbounded) && self.staging.unbounded)))'
                      message: importPlugins.decompression needs staging.sizeLimit or staging.unbounded
                  placement:
                    description: Resource inventories.
                    type: object
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                  barbican:
                    description: Key management.
                    type: object
                    required:
                    - secretStore
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      secretStore:
                        description: Where Barbican keeps its secrets. The choice, and an external store's address, are immutable.
                        type: object
                        properties:
                          dedicated:
                            description: '`{}` runs a single-replica OpenBao for this plane. Not for production.'
                            type: object
                          external:
                            description: An existing OpenBao or Vault.
                            type: object
                            required:
                            - url
                            - credentialsSecretRef
                            properties:
                              url:
                                description: The server's URL.
                                type: string
                                pattern: ^https://
                                minLength: 1
                              credentialsSecretRef:
                                description: The Secret with an AppRole's `role-id` and `secret-id`, in Barbican's namespace.
                                type: object
                                required:
                                - name
                                properties:
                                  name:
                                    description: The object's name.
                                    type: string
                                    minLength: 1
                              caBundleSecretRef:
                                description: The Secret with the server's `ca.crt`, in Barbican's namespace.
                                type: object
                                required:
                                - name
                                properties:
                                  name:
                                    description: The object's name.
                                    type: string
                                    minLength: 1
                              kvMountpoint:
                                description: The KV mount.
                                type: string
                                default: barbican
                                minLength: 1
                              namespace:
                                description: A namespace of OpenBao or Vault, not of Kubernetes.
                                type: string
                        x-kubernetes-validations:
                        - rule: has(self.dedicated) != has(self.external)
                          message: exactly one of dedicated or external must be set
                  neutron:
                    description: Networking.
                    type: object
                    required:
                    - ovn
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      ovn:
                        description: The OVN control plane that Neutron programs.
                        type: object
                        required:
                        - centralRef
                        properties:
                          centralRef:
                            description: The OVNCentral, which the plane only reads.
                            type: object
                            required:
                            - name
                            properties:
                              name:
                                description: The object's name.
                                type: string
                                minLength: 1
                              namespace:
                                description: The plane's namespace, which is the default, or one of its External service namespaces.
                                type: string
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                minLength: 1
                                maxLength: 63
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
                  cinder:
                    description: Block storage.
                    type: object
                    required:
                    - backends
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      backends:
                        description: The volume backends. Dropping an entry leaves its volumes unserved.
                        type: array
                        minItems: 1
                        maxItems: 32
                        items:
                          type: object
                          required:
                          - name
                          - type
                          properties:
                            name:
                              description: The backend's name; not `default`.
                              type: string
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              minLength: 1
                              maxLength: 35
                            type:
                              description: The driver. It cannot change under the same name.
                              type: string
                              enum:
                              - NFS
                              - RBD
                              x-kubernetes-validations:
                              - rule: self == oldSelf
                                message: type is immutable
                            nfs:
                              description: An NFS share.
                              type: object
                              required:
                              - server
                              - path
                              properties:
                                server:
                                  description: The server's name or address.
                                  type: string
                                  pattern: ^[A-Za-z0-9.-]+$
                                  minLength: 1
                                path:
                                  description: The exported path.
                                  type: string
                                  pattern: ^/[!-~]*$
                                mountOptions:
                                  description: Options for mount.
                                  type: string
                                  pattern: ^[^\n\r]*$
                            rbd:
                              description: A Ceph pool.
                              type: object
                              required:
                              - pool
                              - user
                              - monitors
                              - networks
                              - keySecretRef
                              properties:
                                pool:
                                  description: The pool's name.
                                  type: string
                                  pattern: ^[A-Za-z0-9._-]+$
                                  minLength: 1
                                  maxLength: 64
                                user:
                                  description: The Ceph user, without `client.`.
                                  type: string
                                  pattern: ^[A-Za-z0-9._-]+$
                                  minLength: 1
                                  maxLength: 64
                                  x-kubernetes-validations:
                                  - rule: '!self.startsWith(''client.'')'
                                    message: user must not carry the client. prefix
                                monitors:
                                  description: The monitors, as host or host:port.
                                  type: array
                                  minItems: 1
                                  maxItems: 16
                                  items:
                                    type: string
                                    pattern: ^[A-Za-z0-9.-]+(:[0-9]{1,5})?$
                                    minLength: 1
                                    maxLength: 253
                                networks:
                                  description: The Ceph cluster's public networks, as IPv4 CIDRs.
                                  type: array
                                  minItems: 1
                                  maxItems: 16
                                  items:
                                    type: string
                                    pattern: ^([0-9]{1,3}\.){3}[0-9]{1,3}/[0-9]{1,2}$
                                clusterName:
                                  description: The Ceph cluster's name.
                                  type: string
                                  pattern: ^[A-Za-z0-9_-]+$
                                  maxLength: 63
                                keySecretRef:
                                  description: The Secret with `userKey`, in Cinder's namespace and cluster.
                                  type: object
                                  required:
                                  - name
                                  properties:
                                    name:
                                      description: The object's name.
                                      type: string
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      minLength: 1
                                      maxLength: 253
                                secretUUID:
                                  description: The libvirt secret that holds the key on the hypervisors.
                                  type: string
                                  pattern: ^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$
                            imageVolumeCache:
                              description: Keeps images as volumes, to clone new volumes from.
                              type: object
                              required:
                              - enabled
                              properties:
                                enabled:
                                  description: Turns the cache on.
                                  type: boolean
                                maxSizeGB:
                                  description: The cache's greatest size.
                                  type: integer
                                  format: int32
                                  minimum: 1
                                maxCount:
                                  description: The most entries.
                                  type: integer
                                  format: int32
                                  minimum: 1
                          x-kubernetes-validations:
                          - rule: has(self.nfs) == (has(self.type) && self.type == 'NFS')
                            message: nfs must be set when type is NFS, and only then
                          - rule: has(self.rbd) == (has(self.type) && self.type == 'RBD')
                            message: rbd must be set when type is RBD, and only then
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                        - name
                      backupBackend:
                        description: Where backups go.
                        type: object
                        required:
                        - name
                        - type
                        properties:
                          name:
                            description: The backend's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          type:
                            description: The driver. It cannot change under the same name.
                            type: string
                            enum:
                            - NFS
                            - RBD
                          nfs:
                            description: An NFS share.
                            type: object
                            required:
                            - server
                            - path
                            properties:
                              server:
                                description: The server's name or address.
                                type: string
                                pattern: ^[A-Za-z0-9.-]+$
                                minLength: 1
                              path:
                                description: The exported path.
                                type: string
                                pattern: ^/[!-~]*$
                              mountOptions:
                                description: Options for mount.
                                type: string
                                pattern: ^[^\n\r]*$
                          rbd:
                            description: A Ceph pool.
                            type: object
                            required:
                            - pool
                            - user
                            - monitors
                            - networks
                            - keySecretRef
                            properties:
                              pool:
                                description: The pool's name.
                                type: string
                                pattern: ^[A-Za-z0-9._-]+$
                                minLength: 1
                                maxLength: 64
                              user:
                                description: The Ceph user, without `client.`.
                                type: string
                                pattern: ^[A-Za-z0-9._-]+$
                                minLength: 1
                                maxLength: 64
                                x-kubernetes-validations:
                                - rule: '!self.startsWith(''client.'')'
                                  message: user must not carry the client. prefix
                              monitors:
                                description: The monitors, as host or host:port.
                                type: array
                                minItems: 1
                                maxItems: 16
                                items:
                                  type: string
                                  pattern: ^[A-Za-z0-9.-]+(:[0-9]{1,5})?$
                                  minLength: 1
                                  maxLength: 253
                              networks:
                                description: The Ceph cluster's public networks, as IPv4 CIDRs.
                                type: array
                                minItems: 1
                                maxItems: 16
                                items:
                                  type: string
                                  pattern: ^([0-9]{1,3}\.){3}[0-9]{1,3}/[0-9]{1,2}$
                              clusterName:
                                description: The Ceph cluster's name.
                                type: string
                                pattern: ^[A-Za-z0-9_-]+$
                                maxLength: 63
                              keySecretRef:
                                description: The Secret with `userKey`, in Cinder's namespace and cluster.
                                type: object
                                required:
                                - name
                                properties:
                                  name:
                                    description: The object's name.
                                    type: string
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    minLength: 1
                                    maxLength: 253
                          fileSize:
                            description: The size of a backup's chunks, in bytes.
                            type: integer
                            format: int64
                            minimum: 1048576
                            multipleOf: 32768
                          compression:
                            description: How chunks are compressed.
                            type: string
                            enum:
                            - none
                            - zlib
                            - bz2
                            - zstd
                        x-kubernetes-validations:
                        - rule: has(self.nfs) == (has(self.type) && self.type == 'NFS')
                          message: nfs must be set when type is NFS, and only then
                        - rule: has(self.rbd) == (has(self.type) && self.type == 'RBD')
                          message: rbd must be set when type is RBD, and only then
                        - rule: self.name != oldSelf.name || self.type == oldSelf.type
                          message: 'type is immutable: give a backend of another type a new name'
                  nova:
                    description: Compute. Needs glance, placement and neutron.
                    type: object
                    properties:
                      image:
                        description: Unset means CobaltCore's image, tagged with openStackRelease.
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
                      publicEndpoint:
                        description: The URL for clients, without a path. Unset means `https://` and the gateway's hostname.
                        type: string
                        pattern: ^https?://
                        maxLength: 512
                      extraConfig:
                        description: Options by section, laid over globalExtraConfig. Values are strings.
                        type: object
                        additionalProperties:
                          type: object
                          additionalProperties:
                            type: string
                      databaseCredentialsMode:
                        description: Unset means the mode of the database.
                        type: string
                        enum:
                        - Static
                        - Dynamic
                      dedicatedBackingServices:
                        description: Instances for this service alone, in place of the shared ones. They cannot be added or removed later.
                        type: object
                        properties:
                          database:
                            description: 'The MariaDB database: in a managed cluster (clusterRef) or on an existing server (host).'
                            type: object
                            properties:
                              clusterRef:
                                description: The MariaDB to create or adopt. Without `host`, it is named `openstack-db`, or `<plane>-<service>-db` when dedicated. Immutable.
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
                                description: With Dynamic, the secret store issues short-lived users. Unset means Dynamic for the shared managed database. Any other is always Static.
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
                                description: The size of a managed cluster; never 2. Unset is filled from the sizing. Immutable.
                                type: integer
                                format: int32
                                minimum: 1
                              storageSize:
                                description: The volume size of a managed cluster. Unset is filled from the sizing. Immutable.
                                type: string
                                pattern: ^[0-9]+(Mi|Gi|Ti)$
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.host)'
                              message: clusterRef and host must not both be set
                            - rule: '!has(self.host) || !has(self.credentialsMode) || self.credentialsMode != ''Dynamic'''
                              message: credentialsMode Dynamic requires clusterRef (managed mode)
                          cache:
                            description: 'Memcached: a managed one (clusterRef) or existing servers (servers).'
                            type: object
                            properties:
                              clusterRef:
                                description: The Memcached to create or adopt. Without `servers`, it is named `openstack-memcached`, or `<plane>-<service>-cache` when dedicated. Immutable.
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
                                description: The size of a managed Memcached. Unset follows the sizing.
                                type: integer
                                format: int32
                                minimum: 1
                            x-kubernetes-validations:
                            - rule: '!has(self.clusterRef) || !has(self.servers) || size(self.servers) == 0'
                              message: clusterRef and servers must not both be set
                            - rule: '!has(self.clusterRef) || !has(self.clusterRef.name) || !self.clusterRef.name.matches(''[\n\r]'')'
                              message: clusterRef.name must not contain a newline or carriage return
                        x-kubernetes-validations:
                        - rule: has(self.database) || has(self.cache)
                          message: at least one of database or cache must be set
                      namespace:
                        description: A namespace for the service and its backing services. Unset means the plane's. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The namespace's name.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            minLength: 1
                            maxLength: 63
                          lifecycle:
                            description: The plane creates and deletes a Managed namespace. An External one must exist.
                            type: string
                            default: Managed
                            enum:
                            - Managed
                            - External
                      targetClusterRef:
                        description: The registered cluster that runs the service. Unset means this one. Immutable.
                        type: object
                        required:
                        - name
                        properties:
                          name:
                            description: The name of the cluster's registration.
                            type: string
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            minLength: 1
                      consoleProxy:
                        description: The noVNC proxy.
                        type: object
                        properties:
                          enabled:
                            description: Unset means on.
                            type: boolean
                          gateway:
                            description: Publishes the proxy.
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
                        x-kubernetes-validations:
                        - rule: '!has(self.enabled) || self.enabled || !has(self.gateway)'
                          message: gateway must not be set while enabled is false
                      metadataGateway:
                        description: Publishes the metadata API.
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
                      metadataSharedSecretRef:
                        description: The secret shared with the metadata agents. Unset generates one.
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
                      remoteCompute:
                        description: Serves compute nodes outside the cluster. Needs an existing broker with TLS, and published services.
                        type: object
                        required:
                        - transportURLSecretRef
                        properties:
                          transportURLSecretRef:
                            description: The broker's URL as those nodes reach it, in the plane's namespace.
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
                      hypervisorOperator:
                        description: '`{}` creates an account for the hypervisor operator.'
                        type: object
                      dbArchive:
                        description: Archives deleted rows.
                        type: object
                        properties:
                          schedule:
                            description: A cron schedule.
                            type: string
                          maxRows:
                            description: Rows in one batch.
                            type: integer
                            format: int32
                            minimum: 1
                          retentionDays:
                            description: Rows deleted more recently than this stay.
                            type: integer
                            format: int32
                            minimum: 1
                          sleep:
                            description: Seconds between batches.
                            type: integer
                            format: int32
                            minimum: 0
                          suspend:
                            description: Pauses the CronJob.
                            type: boolean
              sizing:
                description: Replicas, resources and placement, laid over a profile.
                type: object
                properties:
                  profile:
                    description: A built-in profile. Unset means Standard.
                    type: string
                    enum:
                    - Minimal
                    - Standard
                  profileRef:
                    description: A SizingProfile, in place of a built-in one.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The object's name.
                        type: string
                        minLength: 1
                        maxLength: 253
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
                  priorityClassName:
                    description: The pods' PriorityClass, which must exist. `""` means none.
                    type: string
                  database:
                    description: The sizing of database.
                    type: object
                    properties:
                      replicas:
                        description: The number of pods.
                        type: integer
                        format: int32
                        minimum: 1
                      storageSize:
                        description: The size of each volume.
                        type: string
                        pattern: ^[0-9]+(Mi|Gi|Ti)$
                      resources:
                        description: A container's requests and limits.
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
                      priorityClassName:
                        description: The pods' PriorityClass, which must exist. `""` means none.
                        type: string
                  cache:
                    description: The sizing of cache.
                    type: object
                    properties:
                      replicas:
                        description: The number of pods.
                        type: integer
                        format: int32
                        minimum: 1
                      resources:
                        description: A container's requests and limits.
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
                  messaging:
                    description: The sizing of messaging.
                    type: object
                    properties:
                      replicas:
                        description: The number of pods.
                        type: integer
                        format: int32
                        minimum: 1
                      resources:
                        description: A container's requests and limits.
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
                      priorityClassName:
                        description: The pods' PriorityClass, which must exist. `""` means none.
                        type: string
                  secretStore:
                    description: The sizing of secretStore.
                    type: object
                    properties:
                      resources:
                        description: A container's requests and limits.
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
                  keystone:
                    description: The components of keystone.
                    type: object
                    properties:
                      api:
                        description: The sizing of keystone.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of keystone.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                      federationProxy:
                        description: The sizing of keystone.federationProxy.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                  glance:
                    description: The components of glance.
                    type: object
                    properties:
                      api:
                        description: The sizing of glance.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of glance.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                  placement:
                    description: The components of placement.
                    type: object
                    properties:
                      api:
                        description: The sizing of placement.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of placement.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                  barbican:
                    description: The components of barbican.
                    type: object
                    properties:
                      api:
                        description: The sizing of barbican.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of barbican.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                  neutron:
                    description: The components of neutron.
                    type: object
                    properties:
                      api:
                        description: The sizing of neutron.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of neutron.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                      workers:
                        description: The sizing of neutron.workers.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                  cinder:
                    description: The components of cinder.
                    type: object
                    properties:
                      api:
                        description: The sizing of cinder.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of cinder.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                      scheduler:
                        description: The sizing of cinder.scheduler.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                      volume:
                        description: The sizing of cinder.volume.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                      backup:
                        description: The sizing of cinder.backup.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                  nova:
                    description: The components of nova.
                    type: object
                    properties:
                      api:
                        description: The sizing of nova.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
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
                      jobs:
                        description: The sizing of nova.jobs.
                        type: object
                        properties:
                          resources:
                            description: A container's requests and limits.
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
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                      metadata:
                        description: The sizing of nova.metadata.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          processes:
                            description: Server processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                          threads:
                            description: Threads in each process.
                            type: integer
                            format: int32
                            minimum: 1
                      scheduler:
                        description: The sizing of nova.scheduler.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          workers:
                            description: Worker processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                      conductor:
                        description: The sizing of nova.conductor.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                          workers:
                            description: Worker processes in each pod.
                            type: integer
                            format: int32
                            minimum: 1
                      consoleProxy:
                        description: The sizing of nova.consoleProxy.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                  horizon:
                    description: The components of horizon.
                    type: object
                    properties:
                      api:
                        description: The sizing of horizon.api.
                        type: object
                        properties:
                          replicas:
                            description: The number of pods.
                            type: integer
                            format: int32
                            minimum: 1
                          resources:
                            description: A container's requests and limits.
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
                          priorityClassName:
                            description: The pods' PriorityClass, which must exist. `""` means none.
                            type: string
                          spreadConstraints:
                            description: Spreads the pods over a topology.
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
                x-kubernetes-validations:
                - rule: '!has(self.profile) || !has(self.profileRef)'
                  message: profile and profileRef must not both be set
              globalPolicyOverrides:
                description: Overrides of Keystone's oslo.policy rules.
                type: object
                properties:
                  rules:
                    description: Rules by name.
                    type: object
                    additionalProperties:
                      type: string
                    x-kubernetes-validations:
                    - rule: '!('''' in self)'
                      message: policy rule name must not be empty
                    - rule: self.all(name, self[name] != '')
                      message: policy rule value must not be empty
                  configMapRef:
                    description: A ConfigMap with more rules.
                    type: object
                    properties:
                      name:
                        description: The object's name.
                        type: string
              globalExtraConfig:
                description: Options by section, for every service but Horizon. Values are strings.
                type: object
                additionalProperties:
                  type: object
                  additionalProperties:
                    type: string
              korc:
                description: How the plane works in Keystone, through K-ORC.
                type: object
                properties:
                  adminCredential:
                    description: The administrator as whom the plane acts in Keystone.
                    type: object
                    properties:
                      cloudCredentialsRef:
                        description: The clouds.yaml that K-ORC reads.
                        type: object
                        properties:
                          cloudName:
                            description: The entry in clouds.yaml.
                            type: string
                            default: admin
                          secretName:
                            description: The Secret's name. Immutable.
                            type: string
                            default: k-orc-clouds-yaml
                      passwordSecretRef:
                        description: The administrator's password, where the plane does not manage it.
                        type: object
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
                      userName:
                        description: The user's name.
                        type: string
                        default: admin
                      projectName:
                        description: The project that tokens are scoped to.
                        type: string
                        default: admin
                      domainName:
                        description: The domain of both.
                        type: string
                        default: Default
                      applicationCredential:
                        description: The application credential that the plane mints for K-ORC. A change mints a new one.
                        type: object
                        properties:
                          restricted:
                            description: Keeps it from creating further credentials.
                            type: boolean
                            default: true
                          accessRules:
                            description: Limits it to these requests.
                            type: array
                            items:
                              type: object
                              required:
                              - service
                              properties:
                                service:
                                  description: A service type in the catalog, or the name of a K-ORC Service.
                                  type: string
                                method:
                                  description: The HTTP method. By default any.
                                  type: string
                                  enum:
                                  - CONNECT
                                  - DELETE
                                  - GET
                                  - HEAD
                                  - OPTIONS
                                  - PATCH
                                  - POST
                                  - PUT
                                  - TRACE
                                path:
                                  description: The API path. By default any.
                                  type: string
                                  pattern: ^/
                          rotation:
                            description: Its rotation.
                            type: object
                            properties:
                              mode:
                                description: Accepted, and without effect.
                                type: string
                                default: PasswordDriven
                                enum:
                                - PasswordDriven
                                - Scheduled
                                - Manual
                  serviceRegistrations:
                    description: Who may register with this plane.
                    type: object
                    properties:
                      allowedNamespaces:
                        description: Namespaces whose KeystoneServices are served, beside the plane's own and its services'.
                        type: array
                        maxItems: 32
                        items:
                          type: string
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          minLength: 1
                          maxLength: 63
                        x-kubernetes-list-type: set
              namespaceAssignments:
                description: Namespaces that are set aside for others.
                type: array
                maxItems: 32
                items:
                  type: object
                  required:
                  - namespace
                  properties:
                    namespace:
                      description: The namespace's name.
                      type: string
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      minLength: 1
                      maxLength: 63
                    targetClusterRef:
                      description: The namespace's cluster. Unset means this one.
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          description: The name of the cluster's registration.
                          type: string
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          minLength: 1
                    allowedRoles:
                      description: The only roles that its accounts may ask for. Unset means none.
                      type: array
                      maxItems: 16
                      items:
                        type: string
                        pattern: ^[^,]+$
                        minLength: 1
                        maxLength: 255
                      x-kubernetes-list-type: set
              suspend:
                description: While true, nothing is created, changed or deleted for this resource. Its own deletion goes on.
                type: boolean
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
              updatePhase:
                description: The phase of a release update.
                type: string
                enum:
                - Idle
                - Updating
                - UpdatingServices
                - Verifying
                - RollingBack
              targetRelease:
                description: The release that the services are going to, during an upgrade.
                type: string
              services:
                description: The declared services.
                type: array
                items:
                  type: object
                  required:
                  - name
                  - ready
                  properties:
                    name:
                      description: The service's name.
                      type: string
                    ready:
                      description: Whether it is ready.
                      type: boolean
                    release:
                      description: The release that it has installed. Unset while that is not known.
                      type: string
                    upgrade:
                      description: Where it stands, during an upgrade.
                      type: string
                      enum:
                      - Pending
                      - Held
                      - Upgrading
                      - Failed
                      - Upgraded
                      - RollingBack
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - name
              adminApplicationCredential:
                description: The minted credential.
                type: object
                properties:
                  id:
                    description: Its id in Keystone.
                    type: string
                  restricted:
                    description: Whether it is restricted.
                    type: boolean
                  lastRotation:
                    description: When the id last changed.
                    type: string
                    format: date-time
                  superseded:
                    description: Earlier ones that are not yet revoked.
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          description: Its id in Keystone.
                          type: string
                        validUntil:
                          description: The end of its grace period.
                          type: string
                          format: date-time
              catalog:
                description: The catalog of an External Keystone.
                type: object
                properties:
                  imports:
                    description: The identity service and its endpoints.
                    type: array
                    items:
                      type: object
                      required:
                      - name
                      - kind
                      - resolved
                      properties:
                        name:
                          description: The K-ORC object's name.
                          type: string
                        kind:
                          description: Its kind.
                          type: string
                          enum:
                          - Service
                          - Endpoint
                        interface:
                          description: An Endpoint's interface.
                          type: string
                          enum:
                          - public
                          - internal
                          - admin
                        resolved:
                          description: Whether it was found in Keystone.
                          type: boolean
                        id:
                          description: The id in OpenStack, once it is known.
                          type: string
                          maxLength: 1024
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - name
              namespaceAssignments:
                description: The state of each entry of spec.namespaceAssignments.
                type: array
                items:
                  type: object
                  required:
                  - namespace
                  - clusterReachable
                  - namespaceExists
                  - reason
                  properties:
                    namespace:
                      description: The namespace's name.
                      type: string
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      minLength: 1
                      maxLength: 63
                    targetClusterRef:
                      description: The namespace's cluster. Unset means this one.
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          description: The name of the cluster's registration.
                          type: string
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          minLength: 1
                    allowedRoles:
                      description: The only roles that its accounts may ask for. Unset means none.
                      type: array
                      maxItems: 16
                      items:
                        type: string
                        pattern: ^[^,]+$
                        minLength: 1
                        maxLength: 255
                      x-kubernetes-list-type: set
                    clusterReachable:
                      description: Whether the cluster answered.
                      type: boolean
                    namespaceExists:
                      description: Whether the namespace is there.
                      type: boolean
                    reason:
                      description: The entry's state.
                      type: string
                      enum:
                      - Assigned
                      - NamespaceNotFound
                      - NamespaceTerminating
                      - TargetClusterUnavailable
                      - ClusterUnreachable
                    message:
                      description: Why it is not Assigned.
                      type: string
                      maxLength: 32768
            default:
              observedGeneration: -1

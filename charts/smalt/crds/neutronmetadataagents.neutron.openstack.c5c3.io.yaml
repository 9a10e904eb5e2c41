# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: neutronmetadataagents.neutron.openstack.c5c3.io
spec:
  group: neutron.openstack.c5c3.io
  names:
    kind: NeutronMetadataAgent
    listKind: NeutronMetadataAgentList
    plural: neutronmetadataagents
    singular: neutronmetadataagent
    shortNames:
    - nma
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
    - name: Desired
      type: integer
      jsonPath: .status.desiredNumberScheduled
    - name: Ready pods
      type: integer
      jsonPath: .status.numberReady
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
        description: Neutron's OVN metadata agent, on every node of one OVNChassis.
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
            - chassisRef
            properties:
              openStackRelease:
                description: The OpenStack release, in quotes. The oldest supported one is 2026.1.
                type: string
                pattern: ^\d{4}\.[12]$
              image:
                description: The agent's image.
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
              chassisRef:
                description: The OVNChassis, in the same namespace, on whose nodes the agent runs.
                type: object
                required:
                - name
                properties:
                  name:
                    description: The OVNChassis' name.
                    type: string
                    minLength: 1
                x-kubernetes-validations:
                - rule: self.name == oldSelf.name
                  message: chassisRef is immutable
              novaMetadata:
                description: Nova's metadata API, to which the agent forwards instances' requests.
                type: object
                properties:
                  host:
                    description: Its host name or address.
                    type: string
                  port:
                    description: Its port. 0 means the default.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 65535
                  protocol:
                    description: Its protocol.
                    type: string
                    enum:
                    - http
                    - https
                  sharedSecretRef:
                    description: The Secret with which requests are signed.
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
                  caBundleSecretRef:
                    description: The Secret with the CA of Nova's certificate.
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
                - rule: '!has(self.caBundleSecretRef) || (has(self.protocol) && self.protocol == ''https'')'
                  message: caBundleSecretRef may only be set when protocol is https
              metadataWorkers:
                description: Worker processes on each node. Unset means 4.
                type: integer
                format: int32
                minimum: 0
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
              resources:
                description: For both containers. CPU or memory that is not named gets a default.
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
            x-kubernetes-validations:
            - rule: has(self.targetClusterRef) == has(oldSelf.targetClusterRef)
              message: targetClusterRef is immutable
            - rule: '!has(self.targetClusterRef) || !has(oldSelf.targetClusterRef) || self.targetClusterRef.name == oldSelf.targetClusterRef.name'
              message: targetClusterRef is immutable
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
              installedImage:
                description: The image that the DaemonSet last rolled out.
                type: string
              desiredNumberScheduled:
                description: The number of nodes that should run the agent.
                type: integer
                format: int32
              numberReady:
                description: The number of nodes on which it is ready.
                type: integer
                format: int32
            default:
              observedGeneration: -1

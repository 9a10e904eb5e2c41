# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sizingprofiles.c5c3.io
spec:
  group: c5c3.io
  names:
    kind: SizingProfile
    listKind: SizingProfileList
    plural: sizingprofiles
    singular: sizingprofile
    shortNames:
    - sizing
    categories:
    - smalt
  scope: Cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Base
      type: string
      jsonPath: .spec.base
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: A sizing that several ControlPlanes can share.
        type: object
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: Replicas, resources and placement.
            type: object
            properties:
              base:
                description: The built-in profile to start from.
                type: string
                default: Standard
                enum:
                - Minimal
                - Standard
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

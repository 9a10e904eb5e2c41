# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: secretaggregates.c5c3.io
spec:
  group: c5c3.io
  names:
    kind: SecretAggregate
    listKind: SecretAggregateList
    plural: secretaggregates
    singular: secretaggregate
    categories:
    - smalt
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        description: Reserved by CobaltCore's API. It can be stored, and nothing acts on it.
        type: object
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: What to aggregate.
            type: object
            properties:
              targetSecretName:
                description: The Secret to write.
                type: string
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

# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: credentialrotations.c5c3.io
spec:
  group: c5c3.io
  names:
    kind: CredentialRotation
    listKind: CredentialRotationList
    plural: credentialrotations
    singular: credentialrotation
    shortNames:
    - credrot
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
    - name: Target
      type: string
      jsonPath: .spec.target
    - name: Ready
      type: string
      jsonPath: .status.conditions[?(@.type=='Ready')].status
    - name: Next
      type: string
      jsonPath: .status.nextRotation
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
        description: Asks for a credential to be rotated, once or on a schedule.
        type: object
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: What to rotate.
            type: object
            required:
            - target
            properties:
              target:
                description: The credential.
                type: string
                enum:
                - adminApplicationCredential
                - serviceAccountPassword
              keystoneService:
                description: The KeystoneService in this namespace whose password is meant.
                type: string
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                minLength: 1
                maxLength: 253
              bootstrap:
                description: Waits until the credential exists, and turns off reMint.
                type: boolean
              reMint:
                description: Rotates once for each change of this spec.
                type: boolean
              intervalDays:
                description: Rotates whenever the credential is this old, less preRotationDays.
                type: integer
                format: int32
                minimum: 1
              preRotationDays:
                description: Rotates this much earlier. Less than intervalDays.
                type: integer
                format: int32
                minimum: 0
              gracePeriodDays:
                description: How long an application credential stays valid after its successor is delivered. Unset means the longest that a standing rotation in the namespace sets, or else 0. A password has none.
                type: integer
                format: int32
                minimum: 0
            x-kubernetes-validations:
            - rule: self.target != 'serviceAccountPassword' || has(self.keystoneService)
              message: keystoneService is required when target is serviceAccountPassword
            - rule: self.target == 'serviceAccountPassword' || !has(self.keystoneService)
              message: keystoneService may only be set when target is serviceAccountPassword
            - rule: '!has(self.intervalDays) || !has(self.preRotationDays) || self.preRotationDays < self.intervalDays'
              message: preRotationDays must be less than intervalDays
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
              lastTriggeredGeneration:
                description: The generation whose reMint has been served.
                type: integer
                format: int64
              lastRotation:
                description: 'With intervalDays: when the credential was issued.'
                type: string
                format: date-time
              nextRotation:
                description: 'With intervalDays: when it is due.'
                type: string
                format: date-time
            default:
              observedGeneration: -1

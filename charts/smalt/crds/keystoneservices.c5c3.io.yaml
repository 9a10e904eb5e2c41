# Written by `make generate` from plugins/module_utils/api. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: keystoneservices.c5c3.io
spec:
  group: c5c3.io
  names:
    kind: KeystoneService
    listKind: KeystoneServiceList
    plural: keystoneservices
    singular: keystoneservice
    shortNames:
    - kss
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
    - name: ControlPlane
      type: string
      jsonPath: .spec.controlPlaneRef.name
    - name: Type
      type: string
      jsonPath: .spec.catalog.serviceType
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
        description: 'Registers a service in a ControlPlane''s Keystone: its catalog rows, its account, or both.'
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
            description: What to register.
            type: object
            required:
            - controlPlaneRef
            properties:
              controlPlaneRef:
                description: The ControlPlane whose Keystone is used. Immutable.
                type: object
                required:
                - name
                properties:
                  name:
                    description: The object's name.
                    type: string
                    minLength: 1
                    x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: name is immutable
                  namespace:
                    description: Unset means this object's.
                    type: string
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    minLength: 1
                    maxLength: 63
              catalog:
                description: A service and its endpoints in the catalog.
                type: object
                required:
                - serviceType
                properties:
                  serviceType:
                    description: The service's type; not `identity`. Immutable.
                    type: string
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    minLength: 1
                    maxLength: 63
                    x-kubernetes-validations:
                    - rule: self != 'identity'
                      message: 'serviceType must not be identity: that row belongs to the ControlPlane'
                    - rule: self == oldSelf
                      message: serviceType is immutable
                  serviceName:
                    description: The service's name. Unset means this object's. Immutable.
                    type: string
                    pattern: ^[^,]+$
                    minLength: 1
                    maxLength: 255
                  adopt:
                    description: Takes over a service that is already there. It outlives this object.
                    type: boolean
                  endpoints:
                    description: One endpoint for each interface, in the plane's region.
                    type: array
                    items:
                      type: object
                      required:
                      - interface
                      - url
                      properties:
                        interface:
                          description: The interface.
                          type: string
                          enum:
                          - public
                          - internal
                          - admin
                        url:
                          description: The URL.
                          type: string
                          pattern: ^https?://[^\s/]+
                          maxLength: 1024
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - interface
              account:
                description: A user, whose password and clouds.yaml are delivered in the Secret `<name>-credentials`.
                type: object
                required:
                - project
                properties:
                  userName:
                    description: The user's name. Unset means this object's. Immutable.
                    type: string
                    pattern: ^[^,]+$
                    minLength: 1
                    maxLength: 255
                  domainName:
                    description: The domain of user and project. Unset means the plane's admin domain. Immutable.
                    type: string
                    pattern: ^[^,]+$
                    minLength: 1
                    maxLength: 255
                  adopt:
                    description: Takes over a user that is already there, and sets its password. It outlives this object. Outside the plane's own namespaces this needs the plane's consent.
                    type: boolean
                  project:
                    description: The user's project.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The project's name. Immutable.
                        type: string
                        pattern: ^[^,]+$
                        minLength: 1
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: name is immutable
                      create:
                        description: Creates the project, which otherwise must exist. Immutable.
                        type: boolean
                    x-kubernetes-validations:
                    - rule: '(has(self.create) ? self.create : false) == (has(oldSelf.create) ? oldSelf.create : false)'
                      message: create is immutable
                  roles:
                    description: Existing roles that the user gets on the project.
                    type: array
                    maxItems: 32
                    items:
                      type: string
                      pattern: ^[^,]+$
                      minLength: 1
                      maxLength: 255
                  rotation:
                    description: The password's rotation.
                    type: object
                    properties:
                      mode:
                        description: A CredentialRotation rotates the password in either mode; Scheduled sets no timer.
                        type: string
                        default: Manual
                        enum:
                        - Manual
                        - Scheduled
                x-kubernetes-validations:
                - rule: '(has(self.domainName) ? self.domainName : '''') == (has(oldSelf.domainName) ? oldSelf.domainName : '''')'
                  message: domainName is immutable
            x-kubernetes-validations:
            - rule: has(self.catalog) || has(self.account)
              message: at least one of catalog or account must be set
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
              catalog:
                description: The registered rows.
                type: object
                properties:
                  serviceID:
                    description: The id in OpenStack, once it is known.
                    type: string
                    maxLength: 1024
                  endpoints:
                    description: The endpoints.
                    type: array
                    items:
                      type: object
                      required:
                      - interface
                      properties:
                        interface:
                          description: The interface.
                          type: string
                          enum:
                          - public
                          - internal
                          - admin
                        id:
                          description: The id in OpenStack, once it is known.
                          type: string
                          maxLength: 1024
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys:
                    - interface
              account:
                description: The provisioned account.
                type: object
                properties:
                  secretName:
                    description: The Secret with the credentials.
                    type: string
                  projectID:
                    description: The id in OpenStack, once it is known.
                    type: string
                    maxLength: 1024
                  userID:
                    description: The id in OpenStack, once it is known.
                    type: string
                    maxLength: 1024
                  passwordGeneration:
                    description: Counts the passwords, from 1.
                    type: integer
                    format: int64
                  lastPasswordRotation:
                    description: When the password last changed.
                    type: string
                    format: date-time
            default:
              observedGeneration: -1
        x-kubernetes-validations:
        - rule: '!has(self.spec.catalog) || !has(oldSelf.spec.catalog) || (has(self.spec.catalog.serviceName) ? self.spec.catalog.serviceName : self.metadata.name) == (has(oldSelf.spec.catalog.serviceName) ? oldSelf.spec.catalog.serviceName : self.metadata.name)'
          message: serviceName is immutable, and unset means metadata.name
        - rule: '!has(self.spec.account) || !has(oldSelf.spec.account) || (has(self.spec.account.userName) ? self.spec.account.userName : self.metadata.name) == (has(oldSelf.spec.account.userName) ? oldSelf.spec.account.userName : self.metadata.name)'
          message: userName is immutable, and unset means metadata.name

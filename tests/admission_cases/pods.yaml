no-replicas:
  spec: {deployment: {replicas: 0}, workers: {deployment: {replicas: -1}}}
  errors:
    spec.deployment.replicas: replicas must be at least 1
    spec.workers.deployment.replicas: replicas must be at least 1
  schema: greater than or equal to 1
replicas-beyond-int32:
  spec: {deployment: {replicas: 2147483648}}
  errors: {spec.deployment.replicas: 32-bit}
short-grace:
  spec: {deployment: &short {terminationGracePeriodSeconds: 9}, workers: {deployment: *short}}
  errors:
    spec.deployment.terminationGracePeriodSeconds: terminationGracePeriodSeconds must be at least 10
    spec.workers.deployment.terminationGracePeriodSeconds: terminationGracePeriodSeconds must be at least 10
  schema: greater than or equal to 10
negative-sleep:
  spec: {deployment: &negative {preStopSleepSeconds: -1}, workers: {deployment: *negative}}
  errors:
    spec.deployment.preStopSleepSeconds: preStopSleepSeconds must be non-negative
    spec.workers.deployment.preStopSleepSeconds: preStopSleepSeconds must be non-negative
  schema: greater than or equal to 0
sleep-fills-default-grace:
  spec: {deployment: {preStopSleepSeconds: 30}}
  errors:
    spec.deployment.preStopSleepSeconds: >-
      preStopSleepSeconds (30) must be strictly less than terminationGracePeriodSeconds (30)
  schema: &no-window preStopSleepSeconds must be strictly less than terminationGracePeriodSeconds
workers-sleep-too-long:
  spec: {workers: {deployment: {preStopSleepSeconds: 12, terminationGracePeriodSeconds: 10}}}
  errors:
    spec.workers.deployment.preStopSleepSeconds: (12) must be strictly less than terminationGracePeriodSeconds (10)
  schema: *no-window
shortest-window: {spec: {deployment: {preStopSleepSeconds: 29}}}
harakiri-in-window: {spec: {apiServer: {uwsgi: {harakiri: 24}}}}
harakiri-too-late:
  spec: {apiServer: {uwsgi: {harakiri: 25}}}
  errors:
    spec.apiServer.uwsgi.harakiri: >-
      harakiri (25) must be strictly less than terminationGracePeriodSeconds - preStopSleepSeconds (25)
timeout-without-keep-alive:
  spec: {apiServer: {uwsgi: {httpKeepAlive: false, httpKeepAliveTimeout: 5}}}
  errors: {spec.apiServer.uwsgi: &keep-alive httpKeepAliveTimeout may only be set when httpKeepAlive is true}
  schema: *keep-alive
timeout-alone: {spec: {apiServer: {uwsgi: {httpKeepAliveTimeout: 5}}}}
recreate-and-roll:
  spec: {deployment: &both {strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}}, workers: {deployment: *both}}
  errors:
    spec.deployment.strategy.rollingUpdate: &recreate rollingUpdate must not be set when strategy.type is Recreate
    spec.workers.deployment.strategy.rollingUpdate: *recreate
stuck-rollout:
  spec:
    deployment: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}
    workers: {deployment: {strategy: {rollingUpdate: {maxSurge: "1", maxUnavailable: 101%}}}}
  errors:
    spec.deployment.strategy.rollingUpdate.maxUnavailable: must not be 0
    spec.workers.deployment.strategy.rollingUpdate.maxSurge: or a percentage
    spec.workers.deployment.strategy.rollingUpdate.maxUnavailable: more than 100%

request-above-limit:
  spec:
    deployment: {resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}}
    workers: {deployment: {resources: {requests: {cpu: 1}, limits: {cpu: "0.5"}}}}
    jobs: {resources: {requests: {ephemeral-storage: 2Gi}, limits: {ephemeral-storage: 1024Mi}}}
  errors:
    spec.deployment.resources.requests.memory: memory request must not exceed limit (1G)
    spec.workers.deployment.resources.requests.cpu: cpu request must not exceed limit (500m)
    spec.jobs.resources.requests.ephemeral-storage: ephemeral-storage request must not exceed limit (1Gi)
request-equals-limit:
  spec: {deployment: {resources: {requests: {memory: 1024Mi, cpu: 1000m}, limits: {memory: 1Gi, cpu: 1}}}}
no-quantity:
  spec: {jobs: {resources: {requests: {memory: 1GB}, limits: {memory: 1Gi}}}}
  errors: {"spec.jobs.resources.requests[memory]": must be a quantity}
  schema: should match
decimal-quantity:
  spec: {jobs: {resources: {requests: {cpu: 0.5}}}}
  errors: {"spec.jobs.resources.requests[cpu]": put the value in quotes}
  schema: must be of type integer,string
unusable-resources:
  spec: {jobs: {resources: {requests: {mem: 1Gi, cpu: -1, example.com/nic: 1}, claims: [{name: a}]}}}
  errors:
    spec.jobs.resources.requests.mem: is no resource
    spec.jobs.resources.requests.cpu: must not be negative
    spec.jobs.resources.requests.example.com/nic: needs an equal limit
    spec.jobs.resources.claims: no resource claims
known-priority: {spec: {deployment: {priorityClassName: system-cluster-critical}, jobs: {priorityClassName: ""}}}
node-selectors:
  spec:
    deployment: {nodeSelector: {a b: c}}
    workers: {deployment: {nodeSelector: {example.com/a: b c}}}
    jobs: {nodeSelector: {/a: b}}
  errors:
    spec.deployment.nodeSelector: not a valid label name
    spec.workers.deployment.nodeSelector[example.com/a]: not a valid label value
    spec.jobs.nodeSelector: not a valid label name
tolerations:
  spec:
    deployment:
      tolerations:
        - {key: a b}
        - {value: a}
        - {key: a, operator: Exists, value: b}
        - {key: a, operator: Gt, value: b}
        - {key: a, effect: NoSchedule, tolerationSeconds: 0}
        - {key: a, operator: In}
        - {key: a, effect: Never}
        - {key: a, operator: Lt, value: "5"}
    workers: {deployment: {tolerations: [{}]}}
    jobs: {tolerations: [{key: a, value: b c}]}
  errors:
    spec.deployment.tolerations[0].key: not a valid label name
    spec.deployment.tolerations[1].operator: must be Exists
    spec.deployment.tolerations[2].operator: must be empty
    spec.deployment.tolerations[3].value: must be an integer
    spec.deployment.tolerations[4].effect: must be NoExecute
    spec.deployment.tolerations[5].operator: Unsupported value
    spec.deployment.tolerations[6].effect: Unsupported value
    spec.workers.deployment.tolerations[0].operator: must be Exists
    spec.jobs.tolerations[0].value: not a valid label value
unusable-affinity:
  spec:
    jobs:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists, values: [b]}]}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: a b}}]
  errors:
    ? spec.jobs.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values
    : must not be set
    ? spec.jobs.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.topologyKey
    : not a valid label name

spread:
  spec:
    deployment:
      topologySpreadConstraints:
        - &spread {maxSkew: 1, topologyKey: a, whenUnsatisfiable: ScheduleAnyway}
        - <<: *spread
          topologyKey: b
          labelSelector: {matchLabels: &two {app.kubernetes.io/name: neutron, app.kubernetes.io/instance: spread}}
        - <<: *spread
          topologyKey: c
          labelSelector:
            matchLabels: &three {<<: *two, app.kubernetes.io/component: api}
            matchExpressions: [{key: a, operator: Exists}]
        - {<<: *spread, topologyKey: d, labelSelector: {matchLabels: *three}}
        - {<<: *spread, topologyKey: d, labelSelector: {matchLabels: *three}}
  errors:
    spec.deployment.topologySpreadConstraints[0].labelSelector: labelSelector is required on each TopologySpreadConstraint
    spec.deployment.topologySpreadConstraints[1].labelSelector: >-
      labelSelector.matchLabels must equal the Deployment selector labels map[app.kubernetes.io/component:api
      app.kubernetes.io/instance:spread app.kubernetes.io/name:neutron]
    spec.deployment.topologySpreadConstraints[2].labelSelector.matchExpressions: >-
      matchExpressions are not allowed; labelSelector must use matchLabels only
    spec.deployment.topologySpreadConstraints[4]: an earlier constraint
workers-spread:
  spec: {workers: {deployment: {topologySpreadConstraints: [*spread]}}}
  errors:
    spec.workers.deployment.topologySpreadConstraints: >-
      topologySpreadConstraints is not supported here: the operator projects the periodic-workers and
      ovn-maintenance-worker Deployments from this block, each with its own selector, so a constraint set here would
      spread each worker's pods against the pods of the other components. An empty list, which only switches the
      injected defaults off, is accepted
workers-unspread: {spec: {workers: {deployment: {topologySpreadConstraints: []}}}}

scaling-from-zero:
  spec: {autoscaling: {minReplicas: 0, maxReplicas: 0, targetCPUUtilization: 0, targetMemoryUtilization: 0}}
  errors:
    spec.autoscaling.minReplicas: minReplicas must be at least 1
    spec.autoscaling.maxReplicas: maxReplicas must be at least 1
    spec.autoscaling.targetCPUUtilization: targetCPUUtilization must be at least 1
    spec.autoscaling.targetMemoryUtilization: targetMemoryUtilization must be at least 1
  schema: greater than or equal to 1
bounds-cross:
  spec: {autoscaling: {minReplicas: 3, maxReplicas: 2, targetCPUUtilization: 80}}
  errors: {spec.autoscaling: minReplicas must not exceed maxReplicas}
  schema: minReplicas must not exceed maxReplicas
implied-bounds-cross:
  spec: {autoscaling: {maxReplicas: 1, targetCPUUtilization: 80}}
  errors:
    spec.autoscaling.maxReplicas: >-
      maxReplicas must be >= spec.deployment.replicas (2) when minReplicas is not set, because minReplicas defaults to
      spec.deployment.replicas
no-target:
  spec: {autoscaling: {maxReplicas: 3}}
  errors: {spec.autoscaling: &no-target at least one of targetCPUUtilization or targetMemoryUtilization must be set}
  schema: *no-target
targets-out-of-reach:
  spec:
    deployment: {resources: {requests: {cpu: 200m}, limits: {cpu: 300m}}}
    autoscaling: {maxReplicas: 3, targetCPUUtilization: 151, targetMemoryUtilization: 101}
  errors:
    spec.autoscaling.targetCPUUtilization: >-
      targetCPUUtilization 151 can never be reached: no container of the API pod can use more than 150% of its cpu
      request, because its cpu limit caps it there; set a cpu limit above the request, or a target of at most 150
    spec.autoscaling.targetMemoryUtilization: more than 100% of its memory request
high-targets-in-reach:
  spec:
    deployment: {resources: {requests: {memory: 1Gi}, limits: {memory: 1536Mi}}}
    autoscaling: {maxReplicas: 3, targetCPUUtilization: 900, targetMemoryUtilization: 150}
nothing-to-divide-by:
  spec:
    deployment: {resources: {requests: {cpu: 0}, limits: {memory: "0"}}}
    autoscaling: {maxReplicas: 3, targetCPUUtilization: 80, targetMemoryUtilization: 80}
  errors:
    spec.deployment.resources.requests.cpu: >-
      cpu request must be greater than zero while targetCPUUtilization is set: the HorizontalPodAutoscaler divides the
      pods' usage by the sum of their containers' requests
    spec.deployment.resources.limits.memory: >-
      memory limit must be greater than zero while targetMemoryUtilization is set: without a request the API server
      copies the limit into the request, and the HorizontalPodAutoscaler divides the pods' usage by the sum of their
      containers' requests
zero-request-unmeasured:
  spec: {deployment: {resources: {requests: {cpu: 0}}}, autoscaling: {maxReplicas: 3, targetMemoryUtilization: 80}}
behavior:
  spec:
    autoscaling:
      maxReplicas: 3
      targetCPUUtilization: 80
      behavior:
        scaleUp: {stabilizationWindowSeconds: 3601, selectPolicy: Most, tolerance: "-0.1", policies: []}
        scaleDown: {stabilizationWindowSeconds: -1, policies: [{type: Nodes, value: 0, periodSeconds: 1801}]}
  errors:
    spec.autoscaling.behavior.scaleUp.stabilizationWindowSeconds: &window stabilizationWindowSeconds must be between 0 and 3600
    spec.autoscaling.behavior.scaleUp.selectPolicy: Unsupported value
    spec.autoscaling.behavior.scaleUp.tolerance: tolerance must not be negative
    spec.autoscaling.behavior.scaleUp.policies: must not be empty
    spec.autoscaling.behavior.scaleDown.stabilizationWindowSeconds: *window
    spec.autoscaling.behavior.scaleDown.policies[0].type: Unsupported value
    spec.autoscaling.behavior.scaleDown.policies[0].value: value must be greater than zero
    spec.autoscaling.behavior.scaleDown.policies[0].periodSeconds: periodSeconds must be between 1 and 1800
two-autoscalers:
  spec: {deployment: &vertical {verticalAutoscaling: {updateMode: Auto}}, autoscaling: &hpa {maxReplicas: 3, targetCPUUtilization: 80}}
  errors: {spec.deployment.verticalAutoscaling: must not be set beside autoscaling}
  schema: must not be set beside autoscaling
vertical-workers: {spec: {workers: {deployment: *vertical}, autoscaling: *hpa}}
vertical-resource:
  spec: {deployment: {verticalAutoscaling: {updateMode: Auto, minAllowed: {storage: 1Gi}}}}
  errors: {spec.deployment.verticalAutoscaling.minAllowed: only cpu and memory}
  schema: only cpu and memory
vertical-bounds-cross:
  spec: {deployment: {verticalAutoscaling: {updateMode: Auto, minAllowed: {cpu: 1}, maxAllowed: {cpu: 900m}}}}
  errors: {spec.deployment.verticalAutoscaling.minAllowed.cpu: must not exceed maxAllowed (900m)}

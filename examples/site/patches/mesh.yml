---
# A mesh's sidecar never exits, so a Job that has one never ends.
- target: {kind: Job}
  patch: &no_sidecar
    spec:
      template:
        metadata:
          labels:
            sidecar.istio.io/inject: "false"
          annotations:
            linkerd.io/inject: disabled
- target: {kind: CronJob}
  patch: {spec: {jobTemplate: *no_sidecar}}

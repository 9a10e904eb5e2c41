---
# OpenShift assigns each pod a UID and a group from its namespace's range, and refuses one that names others.
# The metadata agent's DaemonSet is left out: it is privileged, and needs a SecurityContextConstraints of its own.
- target: {kind: Deployment|Job}
  patch: &assigned_ids
    spec:
      template:
        spec:
          securityContext:
            fsGroup: null
          containers:
            - name: "*"
              securityContext:
                runAsUser: null
                runAsGroup: null
- target: {kind: CronJob}
  patch: {spec: {jobTemplate: *assigned_ids}}

# Holds a pod's namespaces open. With SIGCHLD ignored it reaps orphans, as Kubernetes' own pause does.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}
ENTRYPOINT ["env", "--ignore-signal=CHLD", "sleep", "infinity"]

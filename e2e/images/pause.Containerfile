# Holds a pod's namespaces open.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}
ENTRYPOINT ["sleep", "infinity"]

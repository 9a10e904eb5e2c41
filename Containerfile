# The operator. The base image needs Python 3.11 or later with its venv module.
ARG BASE_IMAGE=python:3.12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
# Dependencies first, so that an edit to the source reuses their layer.
COPY pyproject.toml constraints.txt ./
RUN python3 -m venv /opt/smalt \
    && python3 -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
print(*project["dependencies"], *project["optional-dependencies"]["image"], sep="\n")' > requirements.txt \
    && /opt/smalt/bin/pip install --no-cache-dir --constraint constraints.txt --requirement requirements.txt
COPY . .
# pip compiles the bytecode, which the read-only root could not cache later.
RUN /opt/smalt/bin/pip install --no-cache-dir --no-deps . \
    && /opt/smalt/bin/pip uninstall --yes pip \
    && rm -r /opt/smalt/lib/python*/site-packages/smalt_sandbox

FROM ${BASE_IMAGE}
# Ansible looks up its user by number.
RUN echo 'smalt:x:65532:65532::/tmp:/usr/sbin/nologin' >> /etc/passwd && echo 'smalt:x:65532:' >> /etc/group
COPY --from=build /opt/smalt /opt/smalt
# Only /tmp is written. Mount a tmpfs there. USER names a pod's user that has another number.
ENV PATH=/opt/smalt/bin:$PATH HOME=/tmp USER=smalt PYTHONDONTWRITEBYTECODE=1 LANG=C.UTF-8
USER 65532:65532
EXPOSE 8080 8081 9443
# The init reaps what a cancelled pass leaves. It signals only the operator, which ends its passes itself.
ENTRYPOINT ["dumb-init", "--single-child", "--", "smalt"]
CMD ["operator"]

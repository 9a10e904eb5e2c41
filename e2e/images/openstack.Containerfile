# An OpenStack service from PyPI, laid out like CobaltCore's images: /var/lib/openstack, user 42424.
ARG BASE_IMAGE

FROM ${BASE_IMAGE} AS compiler
COPY server.txt /pins/
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev python3-dev \
    && python3 -m venv /var/lib/openstack \
    && /var/lib/openstack/bin/pip install --no-cache-dir --no-deps --requirement /pins/server.txt

FROM compiler AS build
COPY service.txt /pins/
RUN /var/lib/openstack/bin/pip install --no-cache-dir --no-deps --requirement /pins/service.txt

FROM ${BASE_IMAGE}
# Neutron runs ovsdb-client when it starts. The metadata agent runs haproxy, ip and kill.
RUN apt-get update && apt-get install --yes --no-install-recommends libpython3.11 openvswitch-common haproxy iproute2 procps \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 42424 --user-group --home-dir /var/lib/openstack openstack
COPY --from=build /var/lib/openstack /var/lib/openstack
ENV PATH=/var/lib/openstack/bin:/usr/sbin:/usr/bin:/sbin:/bin
USER 42424

# MariaDB, memcached, the OVN databases and a chassis.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        mariadb-server memcached ovn-central ovn-host \
    && rm -rf /var/lib/apt/lists/* /var/lib/mysql/*

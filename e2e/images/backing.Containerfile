# MariaDB, memcached and the OVN databases.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends mariadb-server memcached ovn-central \
    && rm -rf /var/lib/apt/lists/* /var/lib/mysql/*

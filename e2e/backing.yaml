# What a Neutron needs beside it, for real. None of it keeps its data past its pod.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata: {name: mariadb, labels: {app: mariadb}}
    spec:
      securityContext: &pod {runAsNonRoot: true, runAsUser: 42424, seccompProfile: {type: RuntimeDefault}}
      containers:
        - &backing
          name: mariadb
          image: localhost/backing:e2e
          securityContext: &container {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          # Without a request, a server gets next to no CPU while a Neutron pod starts.
          resources: &share {requests: {cpu: 100m}}
          volumeMounts: [{name: tls, mountPath: /tls}]
          command:
            - sh
            - -ec
            - |
              mariadb-install-db --no-defaults --datadir=/tmp/data --auth-root-authentication-method=normal --skip-test-db
              exec mariadbd --no-defaults --datadir=/tmp/data --socket=/tmp/socket --skip-name-resolve \
                --innodb-flush-log-at-trx-commit=0 --ssl-ca=/tls/ca.crt --ssl-cert=/tls/tls.crt --ssl-key=/tls/tls.key
          readinessProbe: {tcpSocket: {port: 3306}, periodSeconds: 3}
      volumes: [{name: tls, secret: {secretName: mariadb-server}}]
  - apiVersion: v1
    kind: Service
    metadata: {name: openstack-db}
    spec: {selector: {app: mariadb}, ports: [{port: 3306}]}

  - apiVersion: v1
    kind: Pod
    metadata: {name: memcached, labels: {app: memcached}}
    spec:
      securityContext: *pod
      containers:
        - {name: memcached, image: "localhost/backing:e2e", securityContext: *container, resources: *share, command: [memcached]}
  - apiVersion: v1
    kind: Service
    metadata: {name: openstack-memcached}
    spec: {selector: {app: memcached}, ports: [{port: 11211}]}

  - apiVersion: v1
    kind: Pod
    metadata: {name: ovn, labels: {app: ovn}}
    spec:
      securityContext: *pod
      containers:
        - <<: *backing
          name: northbound
          command: &ovsdb
            - sh
            - -ec
            - |
              ovsdb-tool create /tmp/db /usr/share/ovn/ovn-$0.ovsschema
              exec ovsdb-server /tmp/db --unixctl=/tmp/control --remote=punix:/tmp/socket --remote=pssl:$1 \
                --private-key=/tls/tls.key --certificate=/tls/tls.crt --ca-cert=/tls/ca.crt
          args: [nb, "6641"]
          readinessProbe: null
        - <<: *backing
          name: southbound
          command: *ovsdb
          args: [sb, "6642"]
          readinessProbe: null
        - <<: *backing
          name: northd
          command: [ovn-northd, --unixctl=/tmp/control, "--ovnnb-db=ssl:127.0.0.1:6641", "--ovnsb-db=ssl:127.0.0.1:6642"]
          args: [--private-key=/tls/tls.key, --certificate=/tls/tls.crt, --ca-cert=/tls/ca.crt]
          readinessProbe: null
      volumes: [{name: tls, secret: {secretName: ovn-server}}]
  - apiVersion: v1
    kind: Service
    metadata: {name: ovn}
    spec: {selector: {app: ovn}, ports: [{name: northbound, port: 6641}, {name: southbound, port: 6642}]}

  - apiVersion: v1
    kind: Pod
    metadata: {name: keystone, labels: {app: keystone}}
    spec:
      securityContext: *pod
      containers:
        - name: keystone
          image: localhost/keystone:e2e
          securityContext: *container
          resources: *share
          envFrom: [{secretRef: {name: keystone}}]
          env:
            - {name: HOME, value: /tmp}
            - {name: OS_KEYSTONE_CONFIG_DIR, value: /tmp}
            # For the openstack command, which the test runs here.
            - {name: OS_AUTH_URL, value: "http://keystone.openstack.svc.cluster.local:5000/v3"}
            - {name: OS_USERNAME, value: admin}
            - {name: OS_PROJECT_NAME, value: admin}
            - {name: OS_USER_DOMAIN_NAME, value: Default}
            - {name: OS_PROJECT_DOMAIN_NAME, value: Default}
          command:
            - sh
            - -ec
            - |
              cat > /tmp/keystone.conf <<END
              [database]
              connection = sqlite:////tmp/keystone.db
              [fernet_tokens]
              key_repository = /tmp/keys
              [fernet_receipts]
              key_repository = /tmp/keys
              [token]
              expiration = 86400
              END
              manage="keystone-manage --config-file /tmp/keystone.conf"
              $manage db_sync
              $manage fernet_setup --keystone-user 42424 --keystone-group 42424
              OS_BOOTSTRAP_PASSWORD=$OS_PASSWORD $manage bootstrap --bootstrap-region-id RegionOne \
                --bootstrap-public-url $OS_AUTH_URL --bootstrap-internal-url $OS_AUTH_URL
              exec uwsgi --http :5000 --http-keepalive --module keystone.wsgi.api:application --master --need-app --lazy-apps
          readinessProbe: {httpGet: {path: /v3, port: 5000}, periodSeconds: 3, timeoutSeconds: 30}
  - apiVersion: v1
    kind: Service
    metadata: {name: keystone}
    spec: {selector: {app: keystone}, ports: [{port: 5000}]}

CronJob/full-ovn-db-sync:
  metadata:
    labels: {app.kubernetes.io/component: ovn-db-sync, app.kubernetes.io/instance: full, app.kubernetes.io/managed-by: neutron-operator, app.kubernetes.io/name: neutron}
  spec:
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - preference:
            matchExpressions:
            - key: version
              operator: In
              values: ['1.10']
          weight: 1
    containers:
    - command: [neutron-ovn-db-sync-util, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini, --ovn-neutron_sync_mode, repair]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: full-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: full-transport-url}
      - name: OS_NOVA__PASSWORD
        valueFrom:
          secretKeyRef: {key: notifier, name: extras}
      image: registry.example.com/neutron@sha256:abababababababababababababababababababababababababababababababab
      imagePullPolicy: IfNotPresent
      name: ovn-db-sync
      resources:
        requests: {cpu: 70m, memory: 256Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
      - {mountPath: /etc/neutron-db-tls/, name: db-tls, readOnly: true}
      - {mountPath: /etc/rabbitmq-ca, name: rabbitmq-ca, readOnly: true}
      - {mountPath: /tmp, name: tmp}
    dnsPolicy: ClusterFirst
    nodeSelector: {example.com/Role: 'true'}
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    volumes:
    - configMap: {defaultMode: 420, name: full-config-cbe7fb5c}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: full-ovn-client}
    - emptyDir: {}
      name: state
    - name: db-tls
      projected:
        defaultMode: 256
        sources:
        - secret:
            items:
            - {key: ca.crt, path: ca.crt}
            name: db-ca
        - secret:
            items:
            - {key: tls.crt, path: tls.crt}
            - {key: tls.key, path: tls.key}
            name: db-client
    - name: rabbitmq-ca
      secret:
        defaultMode: 292
        items:
        - {key: bundle.pem, path: ca.crt}
        secretName: bus-ca
    - emptyDir: {}
      name: tmp
DaemonSet/agent-metadata-agent:
  metadata:
    annotations: {neutron.c5c3.io/metadata-secret-hash: ca29f192828af2ac9e3d346a817d0b6f865fe8028901fa6759b7f78061a6b020, neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7,
      neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: metadata-agent, app.kubernetes.io/instance: agent, app.kubernetes.io/managed-by: neutronmetadataagent-operator,
      app.kubernetes.io/name: neutronmetadataagent}
  spec:
    containers:
    - command: [python3, -c, "import os, runpy, shutil, sys\ndel sys.argv[0]\ntry:\n    runpy.run_path(shutil.which(sys.argv[0]), run_name=\"__main__\"\
          )\nexcept Exception:\n    sys.excepthook(*sys.exc_info())\n    os._exit(1)\n", neutron-ovn-metadata-agent, --config-file, /etc/neutron/neutron_ovn_metadata_agent.ini]
      env:
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: agent-transport-url}
      - name: OS_DEFAULT__METADATA_PROXY_SHARED_SECRET
        valueFrom:
          secretKeyRef: {key: shared_secret, name: extras}
      image: ghcr.io/c5c3/neutron:2026.1
      imagePullPolicy: Always
      name: metadata-agent
      readinessProbe:
        exec:
          command: [grep, -qwF, -e, /var/lib/neutron/metadata_proxy, /proc/net/unix]
        failureThreshold: 3
        initialDelaySeconds: 5
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 5
      resources:
        limits: {memory: 2Gi}
        requests: {cpu: 230m, memory: 2Gi}
      securityContext: {allowPrivilegeEscalation: true, privileged: true, readOnlyRootFilesystem: true, runAsNonRoot: false, runAsUser: 0}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /run/openvswitch, name: run-ovs}
      - {mountPath: /run/netns, mountPropagation: Bidirectional, name: run-netns}
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
      - {mountPath: /tmp, name: tmp}
      - {mountPath: /etc/nova-metadata-ca, name: nova-metadata-ca, readOnly: true}
      - {mountPath: /etc/rabbitmq-ca, name: rabbitmq-ca, readOnly: true}
    dnsPolicy: ClusterFirstWithHostNet
    hostNetwork: true
    initContainers:
    - command: [/bin/sh, -c, "if [ -z \"${OVN_SB_CONNECTION:-}\" ]; then\n  echo \"OVN_SB_CONNECTION is empty, so there is no Southbound database to ask\"\
          \ >&2\n  exit 1\nfi\nuuid='[0-9a-f]\\{8\\}\\(-[0-9a-f]\\{4\\}\\)\\{3\\}-[0-9a-f]\\{12\\}'\ntls=/etc/ovn/tls\nsaid=\nwhile :; do\n  id=$(ovsdb-client\
          \ --timeout=5 transact unix:/run/openvswitch/db.sock \\\n    '[\"Open_vSwitch\",{\"op\":\"select\",\"table\":\"Open_vSwitch\",\"where\":[],\"\
          columns\":[\"external_ids\"]}]' 2>/dev/null |\n    sed -n 's/.*\\[\"system-id\",\"\\('\"$uuid\"'\\)\"\\].*/\\1/p')\n  if [ -z \"$id\" ]; then\n\
          \    state=\"Waiting for a system-id in the local Open vSwitch database\"\n  elif ovsdb-client --timeout=5 --no-leader-only -p $tls/tls.key -c\
          \ $tls/tls.crt -C $tls/ca.crt \\\n    transact \"$OVN_SB_CONNECTION\" \\\n    '[\"OVN_Southbound\",{\"op\":\"select\",\"table\":\"Chassis_Private\"\
          ,\"where\":[[\"name\",\"==\",\"'\"$id\"'\"]]}]' \\\n    2>/dev/null | grep -q \"\\\"name\\\":\\\"$id\\\"\"; then\n    echo \"Chassis $id is registered\
          \ in the Southbound database\"\n    exit 0\n  else\n    state=\"Waiting for chassis $id to register in the Southbound database\"\n  fi\n  if [\
          \ \"$state\" != \"$said\" ]; then\n    echo \"$state\"\n    said=$state\n  fi\n  sleep 2\ndone\n"]
      env:
      - {name: OVN_SB_CONNECTION, value: 'ssl:10.96.0.41:6642'}
      image: ghcr.io/c5c3/neutron:2026.1
      imagePullPolicy: Always
      name: wait-for-chassis
      resources:
        limits: {memory: 2Gi}
        requests: {cpu: 230m, memory: 2Gi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /run/openvswitch, name: run-ovs}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
    nodeSelector: {example.com/Chassis: 'true'}
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      seccompProfile: {type: RuntimeDefault}
    shareProcessNamespace: true
    terminationGracePeriodSeconds: 30
    tolerations:
    - {operator: Exists}
    volumes:
    - hostPath: {path: /run/openvswitch, type: DirectoryOrCreate}
      name: run-ovs
    - hostPath: {path: /run/netns, type: DirectoryOrCreate}
      name: run-netns
    - configMap: {defaultMode: 420, name: agent-config-10194d43}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 420, secretName: neutron-basic-ovn-client}
    - emptyDir: {}
      name: state
    - emptyDir: {}
      name: tmp
    - name: nova-metadata-ca
      secret:
        defaultMode: 292
        items:
        - {key: ca.pem, path: ca.crt}
        secretName: extras
    - name: rabbitmq-ca
      secret:
        defaultMode: 292
        items:
        - {key: bundle.pem, path: ca.crt}
        secretName: bus-ca
Deployment/full:
  metadata:
    annotations: {neutron.c5c3.io/authtoken-hash: db6548fb28e5fc70e200c2b1380686833f6fa3dc1fa87bc7ad3b428680ee6652, neutron.c5c3.io/db-connection-hash: 247fc000ef55b88e16aac166b28501100b5aa6b0b3d52bb0404bd010439c4b83,
      neutron.c5c3.io/nova-notifier-hash: 5d3a952eb5e135b686d3adef99617ca60269b74080e59841648865c3ae0048ee, neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7,
      neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: full, app.kubernetes.io/managed-by: neutron-operator, app.kubernetes.io/name: neutron}
  spec:
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - preference:
            matchExpressions:
            - key: version
              operator: In
              values: ['1.10']
          weight: 1
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector:
            matchLabels: {a: '0'}
          topologyKey: rack
    containers:
    - command: [uwsgi, --if-exists, /proc/net/if_inet6, --http, '[::]:9696', --endif, --if-not-exists, /proc/net/if_inet6, --http, ':9696', --endif, --socket,
        '127.0.0.1:9697', --http-keepalive=7, --log-master, --log-format, '%(method) %(uri) => generated %(rsize) bytes in %(msecs) msecs (%(proto) %(status))',
        --log-master-bufsize, '131072', --threaded-logger, --max-fd, '65536', --shutdown-sockets, --eval, "import os\nfrom neutron.wsgi import api\ndef\
          \ application(environ, start_response):\n    def start(status, headers, *error):\n        leave = [(\"Connection\", \"close\")] if os.path.exists(\"\
          /var/lib/neutron/draining\") else []\n        return start_response(status, [*headers, *leave], *error)\n    return api.application(environ, start)\n",
        --master, --lazy-apps, --need-app, --processes, '4', --threads, '2', --ini, /etc/neutron/uwsgi.ini, --hook-master-start, 'unix_signal:15 gracefully_kill_them_all',
        --hook-asap, 'exec:rm -f /var/lib/neutron/draining /tmp/neutron_start_time* /tmp/neutron_first_worker*', --harakiri, '20']
      env:
      - {name: OS_NEUTRON_CONFIG_DIR, value: /etc/neutron}
      - {name: OS_NEUTRON_CONFIG_FILES, value: neutron.conf;ml2_conf.ini}
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: full-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: full-transport-url}
      - name: OS_NOVA__PASSWORD
        valueFrom:
          secretKeyRef: {key: notifier, name: extras}
      - name: OS_KEYSTONE_AUTHTOKEN__PASSWORD
        valueFrom:
          secretKeyRef: {key: password, name: keystone-admin}
      - {name: OS_DATABASE__CONNECTION_PARAMETERS, value: read_timeout=10&write_timeout=10}
      image: registry.example.com/neutron@sha256:abababababababababababababababababababababababababababababababab
      imagePullPolicy: IfNotPresent
      lifecycle:
        preStop:
          exec:
            command: [/bin/sh, -c, 'touch /var/lib/neutron/draining; sleep 0; while grep -q '':25E1 0[128] '' /proc/net/tcp; do sleep 0.2; done']
      livenessProbe:
        failureThreshold: 3
        initialDelaySeconds: 15
        periodSeconds: 20
        successThreshold: 1
        tcpSocket: {port: 9696}
        timeoutSeconds: 10
      name: neutron-api
      ports:
      - {containerPort: 9696, name: neutron-api, protocol: TCP}
      readinessProbe:
        failureThreshold: 3
        httpGet: {path: /, port: 9696, scheme: HTTP}
        initialDelaySeconds: 10
        periodSeconds: 15
        successThreshold: 1
        timeoutSeconds: 10
      resources:
        limits: {memory: 1552Mi}
        requests: {cpu: 70m, memory: 1552Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      startupProbe:
        failureThreshold: 30
        httpGet: {path: /, port: 9696, scheme: HTTP}
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 8
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
      - {mountPath: /etc/neutron-db-tls/, name: db-tls, readOnly: true}
      - {mountPath: /etc/rabbitmq-ca, name: rabbitmq-ca, readOnly: true}
      - {mountPath: /tmp, name: tmp}
    dnsPolicy: ClusterFirst
    nodeSelector: {example.com/Role: 'true'}
    priorityClassName: system-cluster-critical
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 60
    tolerations:
    - {key: dedicated, operator: Exists}
    topologySpreadConstraints:
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: full, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: full, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
    volumes:
    - configMap: {defaultMode: 420, name: full-config-cbe7fb5c}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: full-ovn-client}
    - emptyDir: {}
      name: state
    - name: db-tls
      projected:
        defaultMode: 256
        sources:
        - secret:
            items:
            - {key: ca.crt, path: ca.crt}
            name: db-ca
        - secret:
            items:
            - {key: tls.crt, path: tls.crt}
            - {key: tls.key, path: tls.key}
            name: db-client
    - name: rabbitmq-ca
      secret:
        defaultMode: 292
        items:
        - {key: bundle.pem, path: ca.crt}
        secretName: bus-ca
    - emptyDir: {}
      name: tmp
Deployment/full-ovn-maintenance-worker:
  metadata:
    annotations: {neutron.c5c3.io/authtoken-hash: db6548fb28e5fc70e200c2b1380686833f6fa3dc1fa87bc7ad3b428680ee6652, neutron.c5c3.io/db-connection-hash: 247fc000ef55b88e16aac166b28501100b5aa6b0b3d52bb0404bd010439c4b83,
      neutron.c5c3.io/nova-notifier-hash: 5d3a952eb5e135b686d3adef99617ca60269b74080e59841648865c3ae0048ee, neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7,
      neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: ovn-maintenance-worker, app.kubernetes.io/instance: full, app.kubernetes.io/managed-by: neutron-operator, app.kubernetes.io/name: neutron}
  spec:
    containers:
    - command: [neutron-ovn-maintenance-worker, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: full-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: full-transport-url}
      - name: OS_NOVA__PASSWORD
        valueFrom:
          secretKeyRef: {key: notifier, name: extras}
      image: registry.example.com/neutron@sha256:abababababababababababababababababababababababababababababababab
      imagePullPolicy: IfNotPresent
      lifecycle:
        preStop:
          exec:
            command: [/bin/sh, -c, sleep 5]
      name: ovn-maintenance-worker
      resources:
        limits: {memory: 1Gi}
        requests: {cpu: 70m}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
      - {mountPath: /etc/neutron-db-tls/, name: db-tls, readOnly: true}
      - {mountPath: /etc/rabbitmq-ca, name: rabbitmq-ca, readOnly: true}
    dnsPolicy: ClusterFirst
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    volumes:
    - configMap: {defaultMode: 420, name: full-config-cbe7fb5c}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: full-ovn-client}
    - emptyDir: {}
      name: state
    - name: db-tls
      projected:
        defaultMode: 256
        sources:
        - secret:
            items:
            - {key: ca.crt, path: ca.crt}
            name: db-ca
        - secret:
            items:
            - {key: tls.crt, path: tls.crt}
            - {key: tls.key, path: tls.key}
            name: db-client
    - name: rabbitmq-ca
      secret:
        defaultMode: 292
        items:
        - {key: bundle.pem, path: ca.crt}
        secretName: bus-ca
Deployment/full-periodic-workers:
  metadata:
    annotations: {neutron.c5c3.io/authtoken-hash: db6548fb28e5fc70e200c2b1380686833f6fa3dc1fa87bc7ad3b428680ee6652, neutron.c5c3.io/db-connection-hash: 247fc000ef55b88e16aac166b28501100b5aa6b0b3d52bb0404bd010439c4b83,
      neutron.c5c3.io/nova-notifier-hash: 5d3a952eb5e135b686d3adef99617ca60269b74080e59841648865c3ae0048ee, neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7,
      neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: periodic-workers, app.kubernetes.io/instance: full, app.kubernetes.io/managed-by: neutron-operator, app.kubernetes.io/name: neutron}
  spec:
    containers:
    - command: [neutron-periodic-workers, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: full-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: full-transport-url}
      - name: OS_NOVA__PASSWORD
        valueFrom:
          secretKeyRef: {key: notifier, name: extras}
      image: registry.example.com/neutron@sha256:abababababababababababababababababababababababababababababababab
      imagePullPolicy: IfNotPresent
      lifecycle:
        preStop:
          exec:
            command: [/bin/sh, -c, sleep 5]
      name: periodic-workers
      resources:
        limits: {memory: 1Gi}
        requests: {cpu: 70m}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
      - {mountPath: /etc/neutron-db-tls/, name: db-tls, readOnly: true}
      - {mountPath: /etc/rabbitmq-ca, name: rabbitmq-ca, readOnly: true}
    dnsPolicy: ClusterFirst
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    volumes:
    - configMap: {defaultMode: 420, name: full-config-cbe7fb5c}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: full-ovn-client}
    - emptyDir: {}
      name: state
    - name: db-tls
      projected:
        defaultMode: 256
        sources:
        - secret:
            items:
            - {key: ca.crt, path: ca.crt}
            name: db-ca
        - secret:
            items:
            - {key: tls.crt, path: tls.crt}
            - {key: tls.key, path: tls.key}
            name: db-client
    - name: rabbitmq-ca
      secret:
        defaultMode: 292
        items:
        - {key: bundle.pem, path: ca.crt}
        secretName: bus-ca
Deployment/neutron-basic:
  metadata:
    annotations: {neutron.c5c3.io/authtoken-hash: db6548fb28e5fc70e200c2b1380686833f6fa3dc1fa87bc7ad3b428680ee6652, neutron.c5c3.io/db-connection-hash: df569c7e2d82bc907b67fb30439db0f736bdfaa671c3562b2cf42fa853b0c2ee,
      neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7, neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/managed-by: neutron-operator, app.kubernetes.io/name: neutron}
  spec:
    containers:
    - command: [uwsgi, --if-exists, /proc/net/if_inet6, --http, '[::]:9696', --endif, --if-not-exists, /proc/net/if_inet6, --http, ':9696', --endif, --socket,
        '127.0.0.1:9697', --http-keepalive, --log-master, --log-format, '%(method) %(uri) => generated %(rsize) bytes in %(msecs) msecs (%(proto) %(status))',
        --log-master-bufsize, '131072', --threaded-logger, --max-fd, '65536', --shutdown-sockets, --eval, "import os\nfrom neutron.wsgi import api\ndef\
          \ application(environ, start_response):\n    def start(status, headers, *error):\n        leave = [(\"Connection\", \"close\")] if os.path.exists(\"\
          /var/lib/neutron/draining\") else []\n        return start_response(status, [*headers, *leave], *error)\n    return api.application(environ, start)\n",
        --master, --lazy-apps, --need-app, --processes, '2', --threads, '1', --ini, /etc/neutron/uwsgi.ini, --hook-master-start, 'unix_signal:15 gracefully_kill_them_all',
        --hook-asap, 'exec:rm -f /var/lib/neutron/draining']
      env:
      - {name: OS_NEUTRON_CONFIG_DIR, value: /etc/neutron}
      - {name: OS_NEUTRON_CONFIG_FILES, value: neutron.conf;ml2_conf.ini}
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: neutron-basic-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: neutron-basic-transport-url}
      - name: OS_KEYSTONE_AUTHTOKEN__PASSWORD
        valueFrom:
          secretKeyRef: {key: password, name: keystone-admin}
      - {name: OS_DATABASE__CONNECTION_PARAMETERS, value: read_timeout=10&write_timeout=10}
      image: ghcr.io/c5c3/neutron:2026.1
      imagePullPolicy: Always
      lifecycle:
        preStop:
          exec:
            command: [/bin/sh, -c, 'touch /var/lib/neutron/draining; sleep 5; while grep -q '':25E1 0[128] '' /proc/net/tcp; do sleep 0.2; done']
      livenessProbe:
        failureThreshold: 3
        initialDelaySeconds: 15
        periodSeconds: 20
        successThreshold: 1
        tcpSocket: {port: 9696}
        timeoutSeconds: 10
      name: neutron-api
      ports:
      - {containerPort: 9696, name: neutron-api, protocol: TCP}
      readinessProbe:
        failureThreshold: 3
        httpGet: {path: /, port: 9696, scheme: HTTP}
        initialDelaySeconds: 10
        periodSeconds: 15
        successThreshold: 1
        timeoutSeconds: 10
      resources:
        limits: {memory: 720Mi}
        requests: {cpu: 70m, memory: 720Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      startupProbe:
        failureThreshold: 30
        httpGet: {path: /, port: 9696, scheme: HTTP}
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 8
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
    dnsPolicy: ClusterFirst
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    topologySpreadConstraints:
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: api, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
    volumes:
    - configMap: {defaultMode: 420, name: neutron-basic-config-afd46d4d}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: neutron-basic-ovn-client}
    - emptyDir: {}
      name: state
Deployment/neutron-basic-ovn-maintenance-worker:
  metadata:
    annotations: {neutron.c5c3.io/authtoken-hash: db6548fb28e5fc70e200c2b1380686833f6fa3dc1fa87bc7ad3b428680ee6652, neutron.c5c3.io/db-connection-hash: df569c7e2d82bc907b67fb30439db0f736bdfaa671c3562b2cf42fa853b0c2ee,
      neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7, neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: ovn-maintenance-worker, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/managed-by: neutron-operator,
      app.kubernetes.io/name: neutron}
  spec:
    containers:
    - command: [neutron-ovn-maintenance-worker, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: neutron-basic-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: neutron-basic-transport-url}
      image: ghcr.io/c5c3/neutron:2026.1
      imagePullPolicy: Always
      lifecycle:
        preStop:
          exec:
            command: [/bin/sh, -c, sleep 5]
      name: ovn-maintenance-worker
      resources:
        limits: {memory: 368Mi}
        requests: {cpu: 70m, memory: 368Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
    dnsPolicy: ClusterFirst
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    topologySpreadConstraints:
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: ovn-maintenance-worker, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: ovn-maintenance-worker, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
    volumes:
    - configMap: {defaultMode: 420, name: neutron-basic-config-afd46d4d}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: neutron-basic-ovn-client}
    - emptyDir: {}
      name: state
Deployment/neutron-basic-periodic-workers:
  metadata:
    annotations: {neutron.c5c3.io/authtoken-hash: db6548fb28e5fc70e200c2b1380686833f6fa3dc1fa87bc7ad3b428680ee6652, neutron.c5c3.io/db-connection-hash: df569c7e2d82bc907b67fb30439db0f736bdfaa671c3562b2cf42fa853b0c2ee,
      neutron.c5c3.io/ovn-client-hash: 6dc97d00b613618cd4999c54c58c23106b5652d2cf4f7468a14f69109a74eac7, neutron.c5c3.io/transport-url-hash: 38c91ee91e509e513167add1cfa256658c56cfdddfc4550214182a1436ec7378}
    labels: {app.kubernetes.io/component: periodic-workers, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/managed-by: neutron-operator, app.kubernetes.io/name: neutron}
  spec:
    containers:
    - command: [neutron-periodic-workers, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: neutron-basic-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: neutron-basic-transport-url}
      image: ghcr.io/c5c3/neutron:2026.1
      imagePullPolicy: Always
      lifecycle:
        preStop:
          exec:
            command: [/bin/sh, -c, sleep 5]
      name: periodic-workers
      resources:
        limits: {memory: 368Mi}
        requests: {cpu: 70m, memory: 368Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /var/lib/neutron, name: state}
    dnsPolicy: ClusterFirst
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    topologySpreadConstraints:
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: periodic-workers, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
    - labelSelector:
        matchLabels: {app.kubernetes.io/component: periodic-workers, app.kubernetes.io/instance: neutron-basic, app.kubernetes.io/name: neutron}
      maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
    volumes:
    - configMap: {defaultMode: 420, name: neutron-basic-config-afd46d4d}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: neutron-basic-ovn-client}
    - emptyDir: {}
      name: state
Job/full-db-sync:
  hash: 3edcb28f27e6bc547e23f730292e07102882a060850e1ec7a16ae9e714b78457
  spec:
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - preference:
            matchExpressions:
            - key: version
              operator: In
              values: ['1.10']
          weight: 1
    containers:
    - command: [neutron-db-manage, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini, upgrade, head]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: full-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: full-transport-url}
      image: registry.example.com/neutron@sha256:abababababababababababababababababababababababababababababababab
      imagePullPolicy: IfNotPresent
      name: db-sync
      resources:
        limits: {memory: 368Mi}
        requests: {cpu: 70m, memory: 368Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
      - {mountPath: /etc/neutron-db-tls/, name: db-tls, readOnly: true}
      - {mountPath: /etc/rabbitmq-ca, name: rabbitmq-ca, readOnly: true}
    dnsPolicy: ClusterFirst
    nodeSelector: {example.com/Role: 'true'}
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    volumes:
    - configMap: {defaultMode: 420, name: full-config-cbe7fb5c}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: full-ovn-client}
    - name: db-tls
      projected:
        defaultMode: 256
        sources:
        - secret:
            items:
            - {key: ca.crt, path: ca.crt}
            name: db-ca
        - secret:
            items:
            - {key: tls.crt, path: tls.crt}
            - {key: tls.key, path: tls.key}
            name: db-client
    - name: rabbitmq-ca
      secret:
        defaultMode: 292
        items:
        - {key: bundle.pem, path: ca.crt}
        secretName: bus-ca
Job/neutron-basic-db-sync:
  hash: 644aa8fd7db33976bb63cb065b0a29dc3a33272e8ed767912685606cda917b27
  spec:
    containers:
    - command: [neutron-db-manage, --config-file, /etc/neutron/neutron.conf, --config-file, /etc/neutron/ml2_conf.ini, upgrade, head]
      env:
      - name: OS_DATABASE__CONNECTION
        valueFrom:
          secretKeyRef: {key: connection, name: neutron-basic-db-connection}
      - name: OS_DEFAULT__TRANSPORT_URL
        valueFrom:
          secretKeyRef: {key: transport_url, name: neutron-basic-transport-url}
      image: ghcr.io/c5c3/neutron:2026.1
      imagePullPolicy: Always
      name: db-sync
      resources:
        limits: {memory: 368Mi}
        requests: {cpu: 70m, memory: 368Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        readOnlyRootFilesystem: true
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile: {type: RuntimeDefault}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /etc/neutron, name: config, readOnly: true}
      - {mountPath: /etc/ovn/tls, name: ovn-tls, readOnly: true}
    dnsPolicy: ClusterFirst
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {fsGroup: 42424}
    terminationGracePeriodSeconds: 30
    volumes:
    - configMap: {defaultMode: 420, name: neutron-basic-config-afd46d4d}
      name: config
    - name: ovn-tls
      secret: {defaultMode: 256, secretName: neutron-basic-ovn-client}

---
# Dumps the schema to a volume. Smalt creates the migration's Job only after this has succeeded.
# For a database that wants a client certificate, mount it and add mariadb-dump's --ssl-* options.
- name: Dump a schema that has data, unless an upgrade has already begun to change it
  when:
    - smalt_cr.status.installedRelease is defined
    - smalt_cr.status.upgradePhase | default('Expanding') == 'Expanding'
  vars:
    database: "{{ smalt_cr.spec.database }}"
    user_is_in_the_secret: "{{ 'clusterRef' not in database or database.credentialsMode | default('') == 'Dynamic' }}"
    user_from_secret: {secretKeyRef: {name: "{{ database.secretRef.name }}", key: username}}
  block:
    - name: Claim a volume that outlives the Neutron
      smalt.openstack.apply:
        owned: false
        objects:
          - apiVersion: v1
            kind: PersistentVolumeClaim
            metadata:
              name: "{{ smalt_cr.name }}-dumps"
            spec:
              accessModes: [ReadWriteOnce]
              resources: {requests: {storage: 10Gi}}

    - name: Run the dump
      smalt.openstack.job:
        object:
          apiVersion: batch/v1
          kind: Job
          metadata:
            name: "{{ smalt_cr.name }}-db-dump"
          spec:
            backoffLimit: 2
            template:
              spec:
                restartPolicy: Never
                securityContext: {fsGroup: 999}
                volumes:
                  - name: dumps
                    persistentVolumeClaim: {claimName: "{{ smalt_cr.name }}-dumps"}
                containers:
                  - name: dump
                    image: mariadb:11.4
                    # The resource's text reaches the shell only in variables, so it is never run.
                    command:
                      - sh
                      - -ec
                      - >-
                        mariadb-dump --single-transaction --host="$DB_HOST" --port="$DB_PORT" --user="$DB_USER"
                        --result-file="$FILE.partial" -- "$SCHEMA" && mv "$FILE.partial" "$FILE"
                    env:
                      - {name: FILE, value: "/dumps/{{ smalt_occasion }}.sql"}
                      - {name: DB_HOST, value: "{{ database.clusterRef.name | default(database.host) }}"}
                      - {name: DB_PORT, value: "{{ database.port | default(3306, true) | string }}"}
                      - {name: SCHEMA, value: "{{ database.database }}"}
                      - name: DB_USER
                        value: "{{ none if user_is_in_the_secret else smalt_cr.name }}"
                        valueFrom: "{{ user_from_secret if user_is_in_the_secret else none }}"
                      - name: MYSQL_PWD
                        valueFrom: {secretKeyRef: {name: "{{ database.secretRef.name }}", key: password}}
                    volumeMounts:
                      - {name: dumps, mountPath: /dumps}
                    securityContext:
                      allowPrivilegeEscalation: false
                      capabilities: {drop: [ALL]}
                      runAsNonRoot: true
                      runAsUser: 999
                      seccompProfile: {type: RuntimeDefault}
      register: dump

    - name: Wait for the dump
      smalt.openstack.wait:
        until: "{{ dump.state == 'succeeded' }}"
        unless:
          - applies: "{{ dump.state == 'failed' }}"
            reason: DumpFailed
            msg: "The dump before the migration failed; delete its Job to try again: {{ dump.failure }}"
            event: Warning
            then: fail
        reason: Dumping
        msg: Dumping the schema before the migration
        requeue: 30

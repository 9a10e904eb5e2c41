---
- name: Wait for the MariaDB cluster
  smalt.openstack.read:
    kind: MariaDB
    name: "{{ smalt_cr.spec.database.clusterRef.name }}"
    gate:
      until: ready
      reason: ClusterNotReady
      msg: MariaDB cluster "{{ smalt_cr.spec.database.clusterRef.name }}" is not ready
      requeue: 30

- name: Apply the Database and wait for it
  smalt.openstack.apply:
    objects:
      - apiVersion: k8s.mariadb.com/v1alpha1
        kind: Database
        metadata:
          name: "{{ smalt_cr.name }}"
        spec:
          mariaDbRef: "{{ __neutron_database_cluster }}"
          name: "{{ smalt_cr.spec.database.database }}"
          characterSet: utf8
          collate: utf8_general_ci
          cleanupPolicy: "{{ smalt_cr.metadata | smalt.openstack.cleanup_policy }}"
    gate:
      until: ready
      reason: WaitingForDatabase
      msg: MariaDB Database CR is not ready
      requeue: 30

- name: Provide the account, unless the secret store issues one
  when: smalt_cr.spec.database.credentialsMode | default('') != 'Dynamic'
  block:
    - name: Apply the User and wait for it
      smalt.openstack.apply:
        objects:
          - apiVersion: k8s.mariadb.com/v1alpha1
            kind: User
            metadata:
              name: "{{ smalt_cr.name }}"
              # The Secret is not Smalt's to label for mariadb-operator, which sets the password whenever the User changes.
              annotations:
                smalt/login-digest: "{{ neutron_database_login_digest or none }}"
            spec:
              mariaDbRef: "{{ __neutron_database_cluster }}"
              passwordSecretKeyRef:
                name: "{{ smalt_cr.spec.database.secretRef.name }}"
                key: password
              maxUserConnections: "{{ smalt_cr.spec | smalt.openstack.neutron_max_connections }}"
        gate: "{{ __neutron_database_account_gate }}"

    - name: Apply the Grant and wait for it
      smalt.openstack.apply:
        objects:
          - apiVersion: k8s.mariadb.com/v1alpha1
            kind: Grant
            metadata:
              name: "{{ smalt_cr.name }}"
            spec:
              mariaDbRef: "{{ __neutron_database_cluster }}"
              privileges: [ALL PRIVILEGES]
              database: "{{ smalt_cr.spec.database.database }}"
              table: "*"
              username: "{{ smalt_cr.name }}"
        gate: "{{ __neutron_database_account_gate }}"

# docs/operate.md says what to do about each. tests/alerts.yaml holds their promtool tests.
groups:
  - name: smalt
    rules:
      - alert: SmaltHasNoLeader
        expr: max by (controller) (smalt_leader) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica holds the Lease of the {{ $labels.controller }} controller, so nothing is reconciled.
      - alert: SmaltIsAbsent
        expr: absent(smalt_leader)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No Smalt operator is being scraped.
      - alert: SmaltResourceIsStuck
        expr: max by (kind) (smalt_longest_unready_seconds) > 1800
        labels: {severity: warning}
        annotations:
          summary: A {{ $labels.kind }} has not been Ready for 30 minutes. `smalt status -A` names the cause.
      - alert: SmaltResourceIsStalled
        expr: max by (kind, namespace, name, reason) (smalt_resource_stalled_seconds) > 120
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} is stalled by {{ $labels.reason }}, and needs a person.
      - alert: SmaltResourceKeepsReconciling
        expr: max by (kind, namespace, name, reason) (smalt_resource_reconciling_seconds) > 7200
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} has not been done for two hours, now for {{ $labels.reason }}.
      - alert: SmaltStepKeepsFailing
        expr: >-
          sum by (sub_reconciler) (rate(neutron_operator_reconcile_errors_total[5m])) > 0
          or sum by (sub_reconciler) (rate(c5c3_operator_reconcile_errors_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The step {{ $labels.sub_reconciler }} has been failing for 15 minutes.
      - alert: SmaltQueueIsBacklogged
        expr: max by (kind) (smalt_queue_depth and on (instance) smalt_leader == 1) > 20
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: More than 20 resources of the kind {{ $labels.kind }} have been due a pass for 15 minutes.
      - alert: NeutronMigrationFailed
        expr: sum by (namespace, neutron) (increase(neutron_operator_db_sync_total{result="failed"}[30m])) > 0
        labels: {severity: critical}
        annotations:
          summary: A database migration of the Neutron {{ $labels.namespace }}/{{ $labels.neutron }} failed.
      - alert: NeutronOVNSyncFailed
        expr: sum by (namespace, neutron) (increase(neutron_operator_ovn_db_sync_total{result="failed"}[2h])) > 0
        labels: {severity: warning}
        annotations:
          summary: An OVN database sync of the Neutron {{ $labels.namespace }}/{{ $labels.neutron }} failed.
      - alert: SmaltRotationIsOverdue
        expr: max by (namespace, name) (smalt_rotation_overdue_seconds) > 3600
        labels: {severity: warning}
        annotations:
          summary: The credential of the CredentialRotation {{ $labels.namespace }}/{{ $labels.name }} was due over an hour ago.
      - alert: SmaltCredentialIsOld
        expr: max by (kind, namespace, name) (smalt_credential_age_seconds) > 400 * 86400
        labels: {severity: warning}
        annotations:
          summary: The credential of the {{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} is over 400 days old.

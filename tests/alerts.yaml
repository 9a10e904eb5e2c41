# For `promtool test rules`. Each alert fires for one series and stays quiet for its neighbour.
rule_files: [../charts/smalt/monitoring/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'smalt_leader{controller="neutron", instance="a"}', values: 1+0x40}
      - {series: 'smalt_leader{controller="neutron", instance="b"}', values: 0+0x40}
      - {series: 'smalt_leader{controller="controlplane", instance="b"}', values: 1 0+0x39}
      - {series: 'smalt_longest_unready_seconds{kind="Neutron"}', values: 0+60x40}
      - {series: 'smalt_longest_unready_seconds{kind="ControlPlane"}', values: 0+0x40}
      - {series: 'smalt_resource_stalled_seconds{kind="Neutron", namespace="n", name="a", reason="OOMKilled"}', values: 0+60x40}
      - {series: 'smalt_resource_reconciling_seconds{kind="Neutron", namespace="n", name="b", reason="RollingOut"}', values: 6000+60x40}
      - {series: 'smalt_resource_reconciling_seconds{kind="Neutron", namespace="n", name="c", reason="RollingOut"}', values: 0+60x40}
      - {series: 'neutron_operator_reconcile_errors_total{sub_reconciler="Database"}', values: 0+2x40}
      - {series: 'neutron_operator_reconcile_errors_total{sub_reconciler="Config"}', values: 0 1+0x39}
      - {series: 'c5c3_operator_reconcile_errors_total{sub_reconciler="KORC"}', values: 0+2x40}
      - {series: 'smalt_queue_depth{kind="Neutron", instance="a"}', values: 50+0x40}
      # A standby's queue is always full.
      - {series: 'smalt_queue_depth{kind="NeutronMetadataAgent", instance="b"}', values: 50+0x40}
      - {series: 'neutron_operator_db_sync_total{namespace="n", neutron="a", result="failed"}', values: 0 0 1+0x38}
      - {series: 'neutron_operator_db_sync_total{namespace="n", neutron="b", result="succeeded"}', values: 0 0 1+0x38}
      - {series: 'neutron_operator_ovn_db_sync_total{namespace="n", neutron="b", result="failed"}', values: 0 0 1+0x38}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count without (alertstate, severity) (ALERTS{alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - {labels: '{alertname="SmaltHasNoLeader", controller="controlplane"}', value: 1}
          - {labels: '{alertname="SmaltStepKeepsFailing", sub_reconciler="Database"}', value: 1}
          - {labels: '{alertname="SmaltStepKeepsFailing", sub_reconciler="KORC"}', value: 1}
          - {labels: '{alertname="SmaltResourceIsStalled", kind="Neutron", namespace="n", name="a", reason="OOMKilled"}', value: 1}
          - {labels: '{alertname="SmaltResourceKeepsReconciling", kind="Neutron", namespace="n", name="b", reason="RollingOut"}', value: 1}
          - {labels: '{alertname="SmaltQueueIsBacklogged", kind="Neutron"}', value: 1}
          - {labels: '{alertname="NeutronMigrationFailed", namespace="n", neutron="a"}', value: 1}
          - {labels: '{alertname="NeutronOVNSyncFailed", namespace="n", neutron="b"}', value: 1}
      - expr: count by (kind) (ALERTS{alertname="SmaltResourceIsStuck"})
        eval_time: 31m
        exp_samples:
          - {labels: '{kind="Neutron"}', value: 1}
  - interval: 1m
    input_series:
      - {series: 'smalt_leader{controller="neutron"}', values: 1 stale}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="SmaltIsAbsent"}', value: 1}
  - interval: 1m
    input_series:
      - {series: 'smalt_leader{controller="controlplane"}', values: 1+0x5}
      - {series: 'smalt_rotation_overdue_seconds{namespace="n", name="late"}', values: 3600+60x5}
      - {series: 'smalt_rotation_overdue_seconds{namespace="n", name="running"}', values: 0+60x5}
      - {series: 'smalt_credential_age_seconds{kind="ControlPlane", namespace="n", name="never"}', values: 34560000+60x5}
      # A yearly rotation raises nothing.
      - {series: 'smalt_credential_age_seconds{kind="KeystoneService", namespace="n", name="yearly"}', values: 31622400+60x5}
    promql_expr_test:
      - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="SmaltRotationIsOverdue", name="late"}', value: 1}
          - {labels: '{alertname="SmaltCredentialIsOld", name="never"}', value: 1}

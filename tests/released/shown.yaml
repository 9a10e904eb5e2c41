# What the README, the user docs and the examples of release 0.1.0 showed. The files beside this one are that release's.
# An entry goes only with an upgrade step in CHANGELOG.md.
commands:
  - smalt validate neutron.yaml manifests/ - --old stored.yaml -n openstack -o json
  - smalt validate neutron.yaml --namespace openstack
  - smalt preflight
  - smalt preflight -f cloud.yaml -o json
  - smalt plan -f cloud.yaml -f - --exit-code --diffs all -o json
  - smalt plan -f cloud.yaml --diffs none
  - smalt apply -f examples/neutron.yaml --timeout 30m -o json --kubeconfig config --context production -n openstack
  - smalt status -n openstack
  - smalt status -A --watch -o json
  - smalt status controlplane/cloud
  - smalt delete -f cloud.yaml --dry-run
  - smalt delete neutron/neutron --yes -o json
  - smalt pause controlplane/cloud
  - smalt resume controlplane/cloud
  - smalt report
  - smalt report neutron/neutron --to report.tar.gz
  - smalt demo
  - smalt operator --controllers neutron,controlplane --max-concurrent-reconciles 4 --selector shard=a --leader-elect
  - smalt operator --namespace openstack --controllers neutron --clusters-namespace c5c3-clusters
  - smalt operator --sync-period 10m --pass-timeout 2m --watch-timeout 5m --log-level=debug --log-format text
  - smalt operator --barbican-operator-namespace barbican-system --barbican-operator-service-account barbican-operator
make: [install, demo, test, test-install, test-cores, lint, generate, bench, chaos, e2e]
molecule: [agent, controlplane, external, neutron, placed, rotation, teardown, upgrade]
examples: [controlplane-brownfield.yaml, controlplane-external.yaml, controlplane-full.yaml, controlplane-minimal.yaml,
  credential-rotation.yaml, keystone-service.yaml, neutron-metadata-agent.yaml, neutron.yaml,
  target-cluster-controlplane-rbac.yaml, target-cluster-neutron-rbac.yaml]
chart_values:
  - {image: {repository: registry.example/smalt}}
  - {webhook: {existingSecret: smalt-serving, caBundle: "-----BEGIN CERTIFICATE-----"}}
  - {monitoring: {serviceMonitor: {enabled: true}, alerts: {enabled: true}, dashboard: {enabled: true}}}
# Parts of a ControlPlane's spec.
plane_snippets:
  - sizing: {profile: Minimal, nodeSelector: {node-role.example.com/control: ""}, neutron: {api: {replicas: 2, processes: 4}}}
  - korc: {serviceRegistrations: {allowedNamespaces: [dns]}}
    namespaceAssignments: [{namespace: dns, allowedRoles: [service]}]
metrics: [neutron_operator_reconcile_duration_seconds, neutron_operator_reconcile_errors_total,
  c5c3_operator_reconcile_duration_seconds, c5c3_operator_reconcile_errors_total, neutron_operator_db_sync_total,
  neutron_operator_db_sync_duration_seconds, neutron_operator_ovn_db_sync_total, neutron_operator_ovn_db_sync_duration_seconds,
  smalt_pass_duration_seconds, smalt_queue_depth, smalt_unready_resources, smalt_longest_unready_seconds, smalt_leader]
# Each playbook, with its tags.
playbooks:
  controlplane: [admin_credential, admin_password, barbican, catalog, cinder, db_credentials, eso_tenant_store, glance, horizon,
    infrastructure, keystone, korc, namespace_assignments, namespaces, neutron, nova, ovn, placement, registration_tenant_stores,
    service_accounts, sizing]
  converge: []
  credential_rotation: [rotation]
  keystone_service: [account, catalog, gates, sweep]
  neutron: [config, database, db_connection_secret, deployment, health_check, hpa, http_route, network_policy, ovn_client_secret,
    ovn_db_sync, ovn_endpoints, secrets, transport_url_secret, vpa, workers]
  neutron_metadata_agent: [chassis, config, daemon_set, secrets, vpa]
# Each step's role, with its options less the role's prefix.
roles:
  agent_chassis: []
  agent_config: [chassis]
  agent_daemon_set: [chassis, config_map, digests, escaped]
  agent_deletion: []
  agent_finalizer: []
  agent_secrets: []
  agent_vpa: []
  controlplane_admin_credential: []
  controlplane_admin_password: []
  controlplane_assignments: []
  controlplane_barbican: []
  controlplane_catalog: []
  controlplane_cinder: []
  controlplane_deletion: []
  controlplane_eso_tenant_store: []
  controlplane_finalizer: []
  controlplane_glance: []
  controlplane_guard: []
  controlplane_horizon: []
  controlplane_infrastructure: []
  controlplane_keystone: []
  controlplane_keystone_db: []
  controlplane_korc: []
  controlplane_namespaces: []
  controlplane_neutron: []
  controlplane_nova: []
  controlplane_ovn: []
  controlplane_placement: []
  controlplane_registration_stores: []
  controlplane_service_accounts: []
  controlplane_sizing: []
  neutron_config: [central]
  neutron_database: [config_map]
  neutron_db_connection: []
  neutron_deletion: []
  neutron_deployment: [config_map, digests, escaped]
  neutron_finalizer: []
  neutron_health_check: []
  neutron_hpa: []
  neutron_http_route: []
  neutron_network_policy: [ovn_ports, broker_ports]
  neutron_ovn_client: [central]
  neutron_ovn_db_sync: [config_map, escaped]
  neutron_ovn_endpoints: []
  neutron_secrets: []
  neutron_transport_url: []
  neutron_vpa: []
  neutron_workers: [config_map, digests, escaped]
  registration_account: []
  registration_catalog: []
  registration_deletion: []
  registration_gates: []
  registration_sweep: []
  rotation: []
own_playbook: |
  - hosts: localhost
    gather_facts: false
    tasks:
      - smalt.openstack.begin: {kind: Neutron, namespace: openstack, name: neutron}
        register: smalt_cr
      - ansible.builtin.import_role: {name: smalt.openstack.neutron_db_connection}
      - smalt.openstack.finish:

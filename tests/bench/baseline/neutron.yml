---
# Generated once and kept as it is: see ../conventional.py.
- hosts: localhost
  gather_facts: false
  module_defaults:
    kubernetes.core.k8s:
      apply: true
      server_side_apply: {field_manager: baseline, force_conflicts: true}
  tasks:
  - kubernetes.core.k8s_info: {api_version: neutron.openstack.c5c3.io/v1alpha1, kind: Neutron, namespace: openstack, name: neutron-basic}
  - kubernetes.core.k8s_info: {api_version: external-secrets.io/v1, kind: ClusterSecretStore, name: openbao-cluster-store}
  - kubernetes.core.k8s_info: {api_version: v1, kind: Secret, namespace: openstack, name: neutron-db}
  - kubernetes.core.k8s_info: {api_version: v1, kind: Secret, namespace: openstack, name: keystone-admin}
  - kubernetes.core.k8s_info: {api_version: v1, kind: Secret, namespace: openstack, name: neutron-basic-db-connection}
  - kubernetes.core.k8s_info: {api_version: v1, kind: Secret, namespace: openstack, name: neutron-basic-messaging}
  - kubernetes.core.k8s_info: {api_version: v1, kind: Secret, namespace: openstack, name: neutron-basic-transport-url}
  - kubernetes.core.k8s_info: {api_version: ovn.openstack.c5c3.io/v1alpha1, kind: OVNCentral, namespace: openstack, name: neutron-basic-ovn}
  - kubernetes.core.k8s_info: {api_version: v1, kind: Secret, namespace: openstack, name: neutron-basic-ovn-client}
  - kubernetes.core.k8s_info: {api_version: v1, kind: ConfigMap, namespace: openstack, name: neutron-basic-config-006dc2a6}
  - kubernetes.core.k8s_info:
      api_version: v1
      kind: ConfigMap
      namespace: openstack
      label_selectors: [cobaltcore.c5c3.io/config-base=neutron-basic-config]
  - kubernetes.core.k8s_info: {api_version: batch/v1, kind: CronJob, namespace: openstack, name: neutron-basic-ovn-db-sync}
  - kubernetes.core.k8s_info: {api_version: k8s.mariadb.com/v1alpha1, kind: MariaDB, namespace: openstack, name: openstack-db}
  - kubernetes.core.k8s: {api_version: k8s.mariadb.com/v1alpha1, kind: Database, namespace: openstack, name: neutron-basic, definition: '{{ definitions[13] }}'}
  - kubernetes.core.k8s: {api_version: k8s.mariadb.com/v1alpha1, kind: User, namespace: openstack, name: neutron-basic, definition: '{{ definitions[14] }}'}
  - kubernetes.core.k8s: {api_version: k8s.mariadb.com/v1alpha1, kind: Grant, namespace: openstack, name: neutron-basic, definition: '{{ definitions[15] }}'}
  - kubernetes.core.k8s_info: {api_version: batch/v1, kind: Job, namespace: openstack, name: neutron-basic-db-sync}
  - kubernetes.core.k8s: {api_version: apps/v1, kind: Deployment, namespace: openstack, name: neutron-basic, definition: '{{ definitions[17] }}'}
  - kubernetes.core.k8s: {api_version: v1, kind: Service, namespace: openstack, name: neutron-basic, definition: '{{ definitions[18] }}'}
  - kubernetes.core.k8s: {api_version: policy/v1, kind: PodDisruptionBudget, namespace: openstack, name: neutron-basic, definition: '{{ definitions[19] }}'}
  - kubernetes.core.k8s: {api_version: apps/v1, kind: Deployment, namespace: openstack, name: neutron-basic-periodic-workers, definition: '{{ definitions[20] }}'}
  - kubernetes.core.k8s: {api_version: apps/v1, kind: Deployment, namespace: openstack, name: neutron-basic-ovn-maintenance-worker, definition: '{{ definitions[21] }}'}
  - kubernetes.core.k8s_info: {api_version: gateway.networking.k8s.io/v1, kind: HTTPRoute, namespace: openstack, name: neutron-basic}
  - kubernetes.core.k8s_info: {api_version: networking.k8s.io/v1, kind: NetworkPolicy, namespace: openstack, name: neutron-basic}
  - kubernetes.core.k8s_info: {api_version: autoscaling/v2, kind: HorizontalPodAutoscaler, namespace: openstack, name: neutron-basic}
  - kubernetes.core.k8s_info:
      api_version: autoscaling.k8s.io/v1
      kind: VerticalPodAutoscaler
      namespace: openstack
      label_selectors: [app.kubernetes.io/name=neutron, app.kubernetes.io/instance=neutron-basic, app.kubernetes.io/managed-by=neutron-operator]

---
- name: Apply the API Deployment
  smalt.openstack.apply:
    objects:
      - "{{ smalt_cr | smalt.openstack.neutron_api_deployment(neutron_deployment_config_map, neutron_deployment_digests, neutron_deployment_escaped) }}"
    preserve: "{{ ['spec.replicas'] if 'autoscaling' in smalt_cr.spec else [] }}"
    recreate_on: [spec.selector]
  register: __neutron_deployment_api

- name: Apply the Service and the disruption budget
  smalt.openstack.apply:
    objects:
      - "{{ __neutron_deployment_service }}"
      - "{{ __neutron_deployment_budget }}"
    # Under a newer CobaltCore's CRD, this field has set the budget.
    preserve: "{{ ['spec.minAvailable', 'spec.maxUnavailable'] if 'podDisruptionBudget' in smalt_cr.spec else [] }}"

- name: Hold the upgrade until no old pod is left
  when: smalt_cr.status.upgradePhase | default('') == 'RollingUpdate'
  ansible.builtin.include_tasks: rolling_update.yml

- name: Wait until the API is available, and publish its endpoint
  smalt.openstack.condition:
    type: DeploymentReady
    holds: "{{ __neutron_deployment_api.objects is smalt.openstack.available }}"
    reason: DeploymentReady
    msg: Neutron API deployment is available
    fields:
      endpoint: http://{{ smalt_cr.name | smalt.openstack.published_host(smalt_cr.namespace, smalt_cr.settings.cluster_domain, smalt_cr.cluster) }}:9696
    otherwise: "{{ __neutron_deployment_unavailable }}"

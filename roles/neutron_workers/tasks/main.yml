---
- name: Apply both worker Deployments
  smalt.openstack.apply:
    objects:
      - >-
        {{ smalt_cr | smalt.openstack.neutron_worker_deployment(
             'periodic-workers', neutron_workers_config_map, neutron_workers_digests, neutron_workers_escaped) }}
      - >-
        {{ smalt_cr | smalt.openstack.neutron_worker_deployment(
             'ovn-maintenance-worker', neutron_workers_config_map, neutron_workers_digests, neutron_workers_escaped) }}
    recreate_on: [spec.selector]
  register: __neutron_workers_applied

- name: Wait until both are available
  smalt.openstack.wait:
    until: "{{ __neutron_workers_applied.objects is smalt.openstack.available }}"
    reason: WaitingForWorkers
    msg: Waiting for the periodic-workers and ovn-maintenance-worker Deployments to become available
    requeue: 10

- name: Report them
  smalt.openstack.condition:
    reason: WorkersReady
    msg: The periodic-workers and ovn-maintenance-worker Deployments are available

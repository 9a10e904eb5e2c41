---
# The root is the version document, which needs neither a token nor the database.
- name: Probe the API's root
  smalt.openstack.probe:
    unless:
      - applies: "{{ 'DeploymentReady' not in ansible_facts.smalt_holds and not smalt_cr.status.endpoint | default('') }}"
        reason: EndpointNotReady
        msg: endpoint not yet configured
        requeue: 10
    service: "{{ smalt_cr.name }}"
    port: 9696
    noun: Neutron API
  register: __neutron_health_check_probe

- name: Report the API as healthy
  smalt.openstack.condition:
    type: NeutronAPIReady
    reason: APIHealthy
    msg: Neutron API is responding at {{ __neutron_health_check_probe.url }}

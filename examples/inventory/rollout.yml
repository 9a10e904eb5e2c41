---
- name: Roll Neutron out to one site after the other, and stop at the first that fails
  hosts: smalt_sites
  serial: 1
  gather_facts: false
  tasks:
    - name: Apply the site's Neutron, and wait until it has rolled out
      smalt.openstack.converge:
        definition: "{{ lookup('ansible.builtin.template', 'neutron.yaml.j2') }}"

    - name: Go on only if all else in the namespace is well too
      when: not ansible_check_mode
      smalt.openstack.info:
      register: site
      failed_when: not site.done | default(false)

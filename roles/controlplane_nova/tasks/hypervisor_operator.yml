---
- name: Deliver the account
  when: "'hypervisorOperator' in __controlplane_nova_block"
  block:
    - name: Register it and wait for it
      ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
      vars:
        controlplane_registration_service: nova
        controlplane_registration_name: nova-hypervisor-operator
        controlplane_registration_user: hypervisor-operator
        controlplane_registration_roles: [admin]

    - name: Write its login beside the Nova
      smalt.openstack.secret_copies:
        <<: &login
          cluster: "{{ __controlplane_nova_cluster }}"
          source:
            namespace: "{{ __controlplane_nova_namespace }}"
            name: "{{ __controlplane_nova_name }}-hypervisor-operator-credentials"
            entries: {password: password}
            published_by: "{{ controlplane_registration_result.object }}"
            reason: WaitingForHypervisorOperatorCredentials
            msg: The hypervisor operator's password has not been delivered
          extra: "{{ __controlplane_nova_hypervisor_login }}"
          namespace: "{{ __controlplane_nova_namespace }}"
          name: "{{ __controlplane_nova_name }}-hypervisor-operator-auth"
          on_error: &on_error
            reason: HypervisorOperatorError
        clusters: ["{{ __controlplane_nova_cluster }}"]

    # With the label, the last pool of a cluster deletes the copy when it goes.
    - name: Write it on each compute cluster
      when: __controlplane_nova_compute_clusters != []
      smalt.openstack.secret_copies:
        <<: *login
        clusters: "{{ __controlplane_nova_compute_clusters }}"
        labels: "{{ __controlplane_nova_mirror_label }}"

- name: Remove the account
  when: "'hypervisorOperator' not in __controlplane_nova_block"
  block:
    - name: Delete its registration
      ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, tasks_from: remove, public: false}
      vars:
        controlplane_registration_service: nova
        controlplane_registration_name: nova-hypervisor-operator
        controlplane_registration_removal_error: HypervisorOperatorError

    - name: Delete its login beside the Nova
      smalt.openstack.delete:
        cluster: "{{ __controlplane_nova_cluster }}"
        namespace: "{{ __controlplane_nova_namespace }}"
        kinds: [Secret]
        names: ["{{ __controlplane_nova_name }}-hypervisor-operator-auth"]
        on_error: *on_error

    - name: Delete it on each compute cluster
      when: __controlplane_nova_compute_clusters != []
      smalt.openstack.secret_copies:
        clusters: "{{ __controlplane_nova_compute_clusters }}"
        namespace: "{{ __controlplane_nova_namespace }}"
        name: "{{ __controlplane_nova_name }}-hypervisor-operator-auth"
        labels: "{{ __controlplane_nova_mirror_label }}"
        on_error: *on_error

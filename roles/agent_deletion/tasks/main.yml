---
- name: Leave an agent that has nothing on a target cluster
  when: __agent_deletion_finalizer not in smalt_cr.metadata.finalizers | default([])
  smalt.openstack.status:
    then: end_pass

- name: Wait for the cluster that holds the children
  smalt.openstack.target_cluster:
  register: __agent_deletion_target

- name: Give the cluster up
  when: __agent_deletion_target.abandoned
  ansible.builtin.include_role:
    name: smalt.openstack.abandon_target
  vars:
    abandon_target_finalizers: ["{{ __agent_deletion_finalizer }}"]

- name: Find the shared secrets that agents beside this one still name
  smalt.openstack.read:
    cluster: ""
    kind: NeutronMetadataAgent
    query:
      users: >-
        [?!(metadata.deletionTimestamp)].{cluster: spec.targetClusterRef.name, secret: spec.novaMetadata.sharedSecretRef.name || ''}
  register: __agent_deletion_agents

- name: Reap the other copies of the shared secret that a ControlPlane delivered
  smalt.openstack.delete:
    kinds: [Secret]
    labels:
      neutron.openstack.c5c3.io/metadata-shared-secret-mirror: "true"
    keep: "{{ __agent_deletion_agents.answers.users | selectattr('cluster', '==', smalt_cr.cluster) | map(attribute='secret') | list }}"
    only_owned: false
  register: __agent_deletion_reaped

- name: Announce each copy
  loop: "{{ __agent_deletion_reaped.deleted | default([]) }}"
  smalt.openstack.status:
    event:
      reason: MetadataSharedSecretMirrorReaped
      msg: Deleted {{ item }} on {{ smalt_cr.cluster | smalt.openstack.cluster_title }}, since no agent there names it

- name: Sweep the target cluster
  smalt.openstack.delete:
    kinds: [DaemonSet, VerticalPodAutoscaler, ConfigMap, Secret]

- name: Release the agent
  smalt.openstack.finalizer:
    names: ["{{ __agent_deletion_finalizer }}"]
    state: absent

- name: End the pass
  smalt.openstack.status:
    then: end_pass

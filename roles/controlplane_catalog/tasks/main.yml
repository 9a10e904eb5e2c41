---
- name: Wait for the admin credential
  when: "'AdminCredentialReady' not in ansible_facts.smalt_holds"
  smalt.openstack.wait:
    type: CatalogReady
    reason: WaitingForAdminCredential
    msg: Waiting for AdminCredentialReady
    requeue: 10

# Not on KORCReady, because the service may be one that can register only once that is true.
- name: Wait for the services that the credential's access rules name
  when: controlplane_korc_result.idle_rule | default('') != ''
  smalt.openstack.wait:
    type: CatalogReady
    reason: WaitingForCatalog
    msg: "{{ controlplane_korc_result.idle_rule }}"
    requeue: 10

- name: Import the catalog of an external Keystone
  when: smalt_plane.external
  ansible.builtin.include_tasks: external.yml

- name: Find out whether the region is adopted
  smalt.openstack.read:
    cluster: ""
    kind: Region
    name: "{{ smalt_cr.name }}-region"
    query:
      adopted: status.id != null
    on_error:
      reason: RegionError
  register: __controlplane_catalog_region

- name: Warn a plane that is older than its Region
  when:
    - not __controlplane_catalog_region.found and __controlplane_catalog_description == ''
    - (smalt_cr | smalt.openstack.stored_condition('CatalogReady')).status == 'True'
  smalt.openstack.status:
    event:
      type: Warning
      reason: RegionDescriptionCleared
      msg: Adopting region "{{ smalt_cr.spec.region }}" clears any description that it has in Keystone; spec.regionDescription keeps one

# The rows are the bootstrap's, and no client could find Keystone without them. So they outlive the plane.
- name: Adopt the identity service, its public endpoint and the region from Keystone's bootstrap
  smalt.openstack.korc:
    cluster: ""
    take_over: true
    adopt: true
    verify: true
    objects:
      - kind: Service
        name: "{{ smalt_cr.name }}-identity-service"
        resource: {type: identity, name: keystone, enabled: true}
        detach: true
        error_reason: ServiceError
      - kind: Endpoint
        name: "{{ smalt_cr.name }}-identity-endpoint"
        resource:
          interface: public
          serviceRef: "{{ smalt_cr.name }}-identity-service"
          url: "{{ smalt_plane.services.keystone.public_url or smalt_plane.services.keystone.internal_url }}"
          enabled: true
        detach: true
        error_reason: EndpointError
      - kind: Region
        name: "{{ smalt_cr.name }}-region"
        resource:
          name: "{{ smalt_cr.spec.region }}"
          description: "{{ __controlplane_catalog_description or none }}"
        detach: true
        error_reason: RegionError
  register: __controlplane_catalog_rows

- name: Wait until Keystone has them
  smalt.openstack.condition:
    type: CatalogReady
    unless:
      - applies: "{{ __controlplane_catalog_rows.retry_error != '' }}"
        reason: TransportErrorRetryFailed
        msg: "{{ __controlplane_catalog_rows.retry_error }}"
        then: fail
      - applies: "{{ __controlplane_catalog_rows.terminal != '' }}"
        reason: CatalogFailed
        msg: "{{ __controlplane_catalog_rows.terminal }}"
        requeue: 10
      - applies: "{{ __controlplane_catalog_rows.pending != '' }}"
        reason: WaitingForCatalog
        msg: "{{ __controlplane_catalog_rows.pending }}"
        requeue: 10
    holds: "{{ __controlplane_catalog_region.answers.adopted or __controlplane_catalog_description == '' or ansible_check_mode }}"
    reason: CatalogRegistered
    msg: Region "{{ smalt_cr.spec.region }}" is adopted and 1 catalog entry is registered
    otherwise:
      reason: WaitingForCatalog
      msg: Region "{{ smalt_cr.name }}-region" does not have its description yet
      requeue: 10

---
# A null leaves the option out. The filter adds what the agent sets too: logging, state paths and the bus options.
__neutron_config_defaults:
  DEFAULT:
    core_plugin: ml2
    service_plugins: ovn-router
    auth_strategy: keystone
    api_paste_config: /var/lib/openstack/etc/neutron/api-paste.ini
    # OVN answers DHCP and metadata itself, so nothing consumes RPC.
    rpc_workers: 0
    rpc_state_report_workers: 0
    dhcp_agent_notification: false
    dns_domain: cobaltcore.local.
    notify_nova_on_port_status_changes: "{{ 'nova' in smalt_cr.spec }}"
    notify_nova_on_port_data_changes: "{{ 'nova' in smalt_cr.spec }}"
    use_stderr: true
  database:
    # The real URL arrives through the environment, but the file's must still parse.
    connection: mysql+pymysql://placeholder
  keystone_authtoken:
    auth_type: password
    auth_url: "{{ smalt_cr.spec.keystoneEndpoint }}"
    www_authenticate_uri: "{{ smalt_cr.spec.keystonePublicEndpoint | default(smalt_cr.spec.keystoneEndpoint, true) }}"
    username: "{{ smalt_cr.spec.serviceUser.username }}"
    project_name: "{{ smalt_cr.spec.serviceUser.projectName }}"
    user_domain_name: "{{ smalt_cr.spec.serviceUser.userDomainName }}"
    project_domain_name: "{{ smalt_cr.spec.serviceUser.projectDomainName }}"
    region_name: "{{ smalt_cr.spec.region | default(none, true) }}"
    http_connect_timeout: 10
    memcached_servers: "{{ smalt_cr.spec.cache | smalt.openstack.cache_servers(__neutron_config_cache.answers.families | default(none)) | join(',') or none }}"
  nova: "{{ __neutron_config_nova if 'nova' in smalt_cr.spec else {} }}"
  ml2:
    mechanism_drivers: ovn
    type_drivers: geneve,flat
    tenant_network_types: geneve
    extension_drivers: port_security,dns_domain_ports,tag_ports_during_bulk_creation
  ml2_type_geneve:
    vni_ranges: "1:65536"
    max_header_size: 38
  ml2_type_flat:
    flat_networks: "*"
  securitygroup:
    enable_security_group: true
  ovn:
    ovn_nb_connection: "{{ neutron_config_central.northbound }}"
    ovn_sb_connection: "{{ neutron_config_central.southbound }}"
    ovn_nb_private_key: /etc/ovn/tls/tls.key
    ovn_sb_private_key: /etc/ovn/tls/tls.key
    ovn_nb_certificate: /etc/ovn/tls/tls.crt
    ovn_sb_certificate: /etc/ovn/tls/tls.crt
    ovn_nb_ca_cert: /etc/ovn/tls/ca.crt
    ovn_sb_ca_cert: /etc/ovn/tls/ca.crt
    ovn_l3_scheduler: leastloaded
    ovn_metadata_enabled: true

__neutron_config_nova:
  auth_type: password
  auth_url: "{{ smalt_cr.spec.keystoneEndpoint }}"
  username: "{{ smalt_cr.spec.nova.serviceUser.username }}"
  project_name: "{{ smalt_cr.spec.nova.serviceUser.projectName }}"
  user_domain_name: "{{ smalt_cr.spec.nova.serviceUser.userDomainName }}"
  project_domain_name: "{{ smalt_cr.spec.nova.serviceUser.projectDomainName }}"
  region_name: "{{ smalt_cr.spec.nova.region | default(none, true) }}"
  endpoint_type: internal
  timeout: 60

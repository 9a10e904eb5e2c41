log-format-and-level:
  spec: {logging: {format: xml, level: TRACE}}
  errors:
    spec.logging.format: 'supported values: "text", "json"'
    spec.logging.level: 'supported values: "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"'
  schema: Unsupported value
unnamed-logger:
  spec: {logging: {perLoggerLevels: {"": INFO}}}
  errors: {spec.logging.perLoggerLevels: logger name must not be empty}
  schema: logger name must not be empty
logger-level:
  spec: {logging: {perLoggerLevels: {oslo.db: info}}}
  errors: {"spec.logging.perLoggerLevels[oslo.db]": "level must be one of DEBUG, INFO, WARNING, ERROR, CRITICAL"}
  schema: per-logger level must be one of DEBUG, INFO, WARNING, ERROR, CRITICAL
logger-newline:
  spec: {logging: {perLoggerLevels: {"a\nb": INFO}}}
  errors:
    spec.logging.perLoggerLevels: >-
      logger name must not contain a newline or carriage return: it is rendered verbatim into neutron.conf, so a
      newline injects arbitrary config lines

unnamed-section:
  spec: {extraConfig: {"": {a: b}}}
  errors: {spec.extraConfig: extraConfig section name must not be empty}
section-newline:
  spec: {extraConfig: {"a\nb": {}}}
  errors: {spec.extraConfig: extraConfig section name must not contain a newline or carriage return}
unnamed-option:
  spec: {extraConfig: {quotas: {"": b}}}
  errors: {"spec.extraConfig[quotas]": extraConfig key must not be empty}
option-newline:
  spec: {extraConfig: {quotas: {quota_port: "1\n[DEFAULT]", "a\rb": c}}}
  errors:
    spec.extraConfig[quotas][quota_port]: &injects >-
      extraConfig key and value must not contain a newline or carriage return: the rendered INI writes them verbatim,
      so a newline injects arbitrary config lines
    "spec.extraConfig[quotas][a\rb]": *injects
option-in-disguise:
  spec: {extraConfig: {DEFAULT: {"auth_strategy ": noauth, "auth_strategy=": a, "[ovn": "]"}}}
  errors:
    "spec.extraConfig[DEFAULT][auth_strategy ]": would mean something else
    spec.extraConfig[DEFAULT][auth_strategy=]: would mean something else
    spec.extraConfig[DEFAULT][[ovn]: would mean something else
option-as-boolean:
  spec: {extraConfig: {ovn: {enable_distributed_floating_ip: true}}}
  errors: {"spec.extraConfig[ovn][enable_distributed_floating_ip]": put the value in quotes}
  schema: must be of type string

refused-keys:
  spec:
    extraConfig:
      DEFAULT: {auth_strategy: a, api_paste_config: a, transport_url: a}
      database: {connection: a}
      keystone_authtoken: {password: a}
      nova: {password: a}
      securitygroup: {enable_security_group: a}
      ovn:
        {ovn_nb_connection: a, ovn_nb_private_key: a, ovn_nb_certificate: a, ovn_nb_ca_cert: a,
         ovn_sb_connection: a, ovn_sb_private_key: a, ovn_sb_certificate: a, ovn_sb_ca_cert: a}
  errors:
    spec.extraConfig[DEFAULT][auth_strategy]: &computed is managed via operator-computed and must not be set in extraConfig (
    spec.extraConfig[DEFAULT][api_paste_config]: *computed
    spec.extraConfig[DEFAULT][transport_url]: transport_url is managed via spec.messaging and must not be set
    spec.extraConfig[database][connection]: connection is managed via spec.database and must not be set
    spec.extraConfig[keystone_authtoken][password]: password is managed via spec.serviceUser.secretRef and
    spec.extraConfig[nova][password]: password is managed via spec.nova.serviceUser.secretRef and
    spec.extraConfig[securitygroup][enable_security_group]: *computed
    spec.extraConfig[ovn][ovn_nb_connection]: is managed via spec.ovn.centralRef and
    spec.extraConfig[ovn][ovn_sb_connection]: is managed via spec.ovn.centralRef and
    spec.extraConfig[ovn][ovn_nb_private_key]: *computed
    spec.extraConfig[ovn][ovn_nb_certificate]: *computed
    spec.extraConfig[ovn][ovn_nb_ca_cert]: *computed
    spec.extraConfig[ovn][ovn_sb_private_key]: *computed
    spec.extraConfig[ovn][ovn_sb_certificate]: *computed
    spec.extraConfig[ovn][ovn_sb_ca_cert]: *computed
  kept: true
refused-key-carried-over:
  old: {extraConfig: {nova: {password: a}}}
  spec: {extraConfig: {nova: {password: a}, quotas: {quota_port: "1"}}}
  warnings: {"spec.extraConfig[nova][password]": the unchanged value is admitted}
refused-key-changed:
  old: {extraConfig: {nova: {password: a}}}
  spec: {extraConfig: {nova: {password: b}}}
  errors: {"spec.extraConfig[nova][password]": must not be set in extraConfig}
  kept: true
honoured-keys:
  spec: {extraConfig: {keystone_authtoken: {username: a}, ml2: {tenant_network_types: vlan}}}
  warnings:
    spec.extraConfig[keystone_authtoken][username]: managed via spec.serviceUser
    spec.extraConfig[ml2][tenant_network_types]: managed via operator-computed

options-of-all-three-files:
  spec:
    extraConfig:
      {DEFAULT: {global_physnet_mtu: "9000"}, ovn: {enable_distributed_floating_ip: "true"}, ovs: {ovsdb_connection: "unix:a"}}
unknown-options:
  spec: {extraConfig: {quotas: {quota_prot: "1", global_physnet_mtu: "1"}, Default: {host: a}}}
  errors:
    spec.extraConfig[quotas][quota_prot]: no such option in the neutron 2026.1 option catalog; did you mean "quota_port"?
    spec.extraConfig[quotas][global_physnet_mtu]: did you mean the one in [DEFAULT]?
    spec.extraConfig[Default][host]: no such section in the neutron 2026.1 option catalog; did you mean "DEFAULT"?
  kept: true
unknown-option-untouched:
  old: {extraConfig: {quotas: {nonsense: "1"}}}
  spec: {extraConfig: {quotas: {nonsense: "1"}}, deployment: {replicas: 5}}
unknown-option-beside-an-edit:
  old: {extraConfig: {quotas: {nonsense: "1"}}}
  spec: {extraConfig: {quotas: {nonsense: "1", quota_port: "1"}}}
  errors: {"spec.extraConfig[quotas][nonsense]": no such option}
  kept: true
option-gone-in-next-release:
  old: {extraConfig: {DEFAULT: {api_workers: "1"}}}
  spec: {extraConfig: {DEFAULT: {api_workers: "1"}}, openStackRelease: "2026.2", image: {tag: "2026.2"}}
  errors: {"spec.extraConfig[DEFAULT][api_workers]": no such option in the neutron 2026.2 option catalog}
  kept: true
no-catalog:
  spec: {openStackRelease: "2031.1", image: {tag: latest}, extraConfig: {a: {b: c}}}
  warnings:
    spec.extraConfig: >-
      spec.extraConfig was not validated against an option catalog: no catalog for release "2031.1" is embedded in this
      operator build
deprecated-options:
  spec: {extraConfig: {DEFAULT: {logfile: a, vlan_transparent: "true"}}}
  warnings:
    spec.extraConfig[DEFAULT][logfile]: >-
      spec.extraConfig [DEFAULT] logfile: deprecated option in neutron 2026.1, replaced by [DEFAULT] log_file
    spec.extraConfig[DEFAULT][vlan_transparent]: >-
      spec.extraConfig [DEFAULT] vlan_transparent: deprecated option in neutron 2026.1 with no replacement

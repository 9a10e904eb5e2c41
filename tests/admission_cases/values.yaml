# Values that cannot work. A pass goes on with each, and an update may keep it.
tag-in-the-repository:
  spec: &tagged {image: {repository: "registry.example.net/neutron:2026.1"}}
  errors: {spec.image.repository: repository must not hold a tag}
  kept: true
tag-in-the-repository-kept:
  old: *tagged
  spec: {<<: *tagged, deployment: {replicas: 5}}
  warnings: {spec.image.repository: admitted only while it is unchanged}
tag-of-another-release:
  spec: &ahead {image: {tag: "2026.2"}}
  errors: {spec.image.tag: "the tag names release 2026.2, but spec.openStackRelease is 2026.1"}
  kept: true
tag-changed-before-the-release:
  old: {}
  spec: *ahead
  warnings: {spec.image.tag: change them together}
half-a-byte:
  spec: {deployment: {resources: {limits: {memory: 512m}}}}
  warnings:
    spec.deployment.resources.limits.memory: 512m means 0.512 bytes, since m is a thousandth; did you mean "512Mi"?

option-of-another-type:
  spec: &jumbo {extraConfig: {DEFAULT: {global_physnet_mtu: jumbo}}}
  errors: {"spec.extraConfig[DEFAULT][global_physnet_mtu]": global_physnet_mtu takes an integer}
  kept: true
option-of-another-type-kept:
  old: *jumbo
  spec: {extraConfig: {DEFAULT: {global_physnet_mtu: jumbo}, quotas: {quota_port: "1"}}}
  warnings: {"spec.extraConfig[DEFAULT][global_physnet_mtu]": admitted only while it is unchanged}
option-of-another-type-again:
  old: *jumbo
  spec: {extraConfig: {DEFAULT: {global_physnet_mtu: huge}}}
  errors: {"spec.extraConfig[DEFAULT][global_physnet_mtu]": takes an integer}
  kept: true
reference-to-no-option:
  spec: {extraConfig: {DEFAULT: {log_dir: /var/$nothing, log_file: $state_path/a.log}}}
  errors:
    spec.extraConfig[DEFAULT][log_dir]: >-
      oslo.config reads $nothing as the name of an option, and there is no such option; write $$ for a dollar sign
  kept: true

options-that-no-package-lists:
  spec: {extraConfig: {network_log: {rate_limit: "200"}, ironic: {valid_interfaces: internal}}}
secret-option:
  spec: {extraConfig: {designate: {password: a}}}
  warnings: {"spec.extraConfig[designate][password]": name a Secret in extraConfigFrom instead}
options-from-a-secret:
  spec: {extraConfigFrom: {designate: {password: &source {secretRef: {name: a, key: b}}}}}
unknown-option-from-a-secret:
  spec: {extraConfigFrom: {designate: {pasword: *source}, nova: {password: *source}}}
  errors:
    spec.extraConfigFrom[designate][pasword]: did you mean "password"?
    spec.extraConfigFrom[nova][password]: is managed via spec.nova.serviceUser.secretRef
  kept: true
option-from-two-sides:
  spec: {extraConfig: {designate: {username: a}}, extraConfigFrom: {designate: {username: *source}}}
  errors: {"spec.extraConfigFrom[designate][username]": extraConfig sets this option too}
option-from-no-key:
  spec: {extraConfigFrom: {designate: {password: {secretRef: {name: a}}}}}
  errors: {"spec.extraConfigFrom[designate][password].secretRef.key": key must be set}
  schema: Required value

---
requires_ansible: ">=2.19.1,<2.23"
action_groups:
  # The modules that choose a cluster. All others follow `begin` or `bootstrap_needs`.
  cluster:
    - begin
    - bootstrap_needs
    - converge
    - info
    - pause

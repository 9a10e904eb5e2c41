---
# Installs the example Neutron.
scenario:
  name: neutron

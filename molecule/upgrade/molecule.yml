---
# Upgrades the example Neutron from 2026.1 to 2026.2.
scenario:
  name: upgrade

---
# Upgrades the example Neutron from 2026.1 to 2026.2, with the example site.
scenario:
  name: upgrade
provisioner:
  env:
    SMALT_SITE: ${MOLECULE_PROJECT_DIRECTORY}/examples/site

---
# Upgrades a ControlPlane from 2026.1 to 2026.2, with a hold on the way.
scenario:
  name: plane_upgrade

---
# Installs a ControlPlane with all eight services.
scenario:
  name: controlplane

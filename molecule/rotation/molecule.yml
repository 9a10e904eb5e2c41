---
# Replaces a ControlPlane's admin credential.
scenario:
  name: rotation

---
# Deletes a ControlPlane.
scenario:
  name: teardown

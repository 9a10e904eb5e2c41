---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Report on the namespaces that a ControlPlane assigns to tenants
  standalone: false
allow_duplicates: true

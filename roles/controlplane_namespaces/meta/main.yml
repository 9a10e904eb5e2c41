---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Create or verify the namespaces that a ControlPlane's services have to themselves
  standalone: false
allow_duplicates: true

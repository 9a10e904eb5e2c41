---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Preserve or remove a service that its ControlPlane does not declare
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Run the OpenBao that a ControlPlane's Barbican has to itself
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Let the next service of a ControlPlane take the new release
  standalone: false
allow_duplicates: true

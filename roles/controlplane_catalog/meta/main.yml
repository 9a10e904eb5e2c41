---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Register Keystone in its own catalog, or import an external Keystone's
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Report one cause on every block that a KeystoneService declares, and end the pass
  standalone: false
allow_duplicates: true

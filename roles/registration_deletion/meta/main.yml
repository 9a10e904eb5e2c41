---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Remove a KeystoneService's rows and credentials, and let it go
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: End the pass over a CredentialRotation that is being deleted
  standalone: false
allow_duplicates: true

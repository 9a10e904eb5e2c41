---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Publish the minted admin credential, and wait until K-ORC logs in with it
  standalone: false
allow_duplicates: true

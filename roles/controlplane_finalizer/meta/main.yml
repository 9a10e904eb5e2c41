---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Hold a ControlPlane until it has been taken down in order
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Park all but the oldest ControlPlane of a namespace
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Hold a step back until the steps that it needs are ready
  standalone: false
allow_duplicates: true

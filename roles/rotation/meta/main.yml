---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Ask a credential's controller to replace it, once or on a schedule
  standalone: false
allow_duplicates: true

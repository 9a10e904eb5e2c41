---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Report a service as ready, once its registrations are
  standalone: false
allow_duplicates: true

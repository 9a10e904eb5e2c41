---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Have K-ORC mint the admin application credential, and mint it again when it must
  standalone: false
allow_duplicates: true

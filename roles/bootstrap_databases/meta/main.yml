---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Have the database engine issue each service's dynamic login
  standalone: false
allow_duplicates: true

---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Hold a placed metadata agent until its remote children are dealt with
  standalone: false
allow_duplicates: true

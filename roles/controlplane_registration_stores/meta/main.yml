---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Give each allowed namespace that holds a KeystoneService its own login to OpenBao
  standalone: false
allow_duplicates: true

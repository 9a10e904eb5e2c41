---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Send the admin's clouds.yaml through the secret store to K-ORC
  standalone: false
allow_duplicates: true

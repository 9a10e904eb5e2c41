---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Take a ControlPlane down in an order that lets every operator clean up, and let it go
  standalone: false
allow_duplicates: true

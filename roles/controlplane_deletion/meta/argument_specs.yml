---
argument_specs:
  main:
    short_description: Take a ControlPlane down in an order that lets every operator clean up, and let it go

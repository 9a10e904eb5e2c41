---
argument_specs:
  main:
    short_description: Report on the registrations of all of a ControlPlane's services

---
controlplane_undeclared_before: []
controlplane_undeclared_after: []
controlplane_undeclared_note: ""
controlplane_undeclared_then: end_step

---
controlplane_child_fields: {}

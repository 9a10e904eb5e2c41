---
__controlplane_undeclared_service: "{{ smalt_plane.services[controlplane_undeclared_service] }}"
__controlplane_undeclared_preserved: >-
  ; a {{ __controlplane_undeclared_service.kind }} from before is preserved unless the ControlPlane is annotated
  c5c3.io/allow-{{ controlplane_undeclared_service }}-deletion="true"

---
__controlplane_child_service: "{{ smalt_plane.services[controlplane_child_service] }}"

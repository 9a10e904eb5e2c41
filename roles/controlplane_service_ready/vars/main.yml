---
__controlplane_service_ready_service: "{{ smalt_plane.services[controlplane_service_ready_service] }}"

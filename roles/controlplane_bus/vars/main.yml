---
__controlplane_bus_service: "{{ smalt_plane.services[controlplane_bus_service] }}"

---
__controlplane_child_service: "{{ smalt_plane.services[controlplane_child_service] }}"
__controlplane_child_may_move: "{{ controlplane_upgrade_result.moves | default('') == controlplane_child_service }}"

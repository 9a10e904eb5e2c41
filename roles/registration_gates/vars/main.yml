---
__registration_gates_gates:
  - open: "{{ registration_gates_result.plane_found }}"
    reason: ControlPlaneNotFound
    msg: ControlPlane {{ registration_gates_result.plane }} does not exist
    then: wait
  - open: "{{ registration_gates_result.admitted }}"
    reason: NamespaceNotAllowed
    msg: "{{ registration_gates_result.namespace_refusal }}"
    then: wait
  - open: "{{ registration_gates_result.credential_ready }}"
    reason: WaitingForAdminCredential
    msg: Waiting for AdminCredentialReady of ControlPlane {{ registration_gates_result.plane }}
    then: wait

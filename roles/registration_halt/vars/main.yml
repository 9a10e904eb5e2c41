---
__registration_halt_condition:
  reason: "{{ registration_halt_cause.reason }}"
  msg: "{{ registration_halt_cause.msg }}"
  then: proceed

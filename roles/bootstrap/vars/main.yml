---
# External Secrets fetches a new login every 24 hours, so the pods have another 24 to move over to it.
__bootstrap_lease:
  seconds: "{{ 48 * 3600 }}"
  max_seconds: "{{ 72 * 3600 }}"

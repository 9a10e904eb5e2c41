---
__registration_deletion_left: "{{ __registration_deletion_swept.catalog + __registration_deletion_swept.account }}"

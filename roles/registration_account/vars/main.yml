---
__registration_account_creates_project: "{{ smalt_cr.spec.account.project.create | default(false) }}"
__registration_account_project:
  name: "{{ smalt_cr.spec.account.project.name }}"
  domainRef: "{{ registration_gates_result.domain_object }}"
__registration_account_described:
  description: "{{ __registration_account_project_claim.description or none }}"

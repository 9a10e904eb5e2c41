---
- name: Tell the chat that the resource is Ready
  when: lookup('env', 'NOTIFY_URL') != ''
  ansible.builtin.uri:
    url: "{{ lookup('env', 'NOTIFY_URL') }}"
    method: POST
    body_format: json
    body:
      text: "{{ smalt_cr.kind }} {{ smalt_cr.namespace }}/{{ smalt_cr.name }} is Ready on {{ smalt_cr.spec.openStackRelease }}"
    status_code: [200, 204]
    timeout: 10
  # Such an address holds a token.
  no_log: true

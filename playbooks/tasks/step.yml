---
# A check of the role's arguments would be one more task in each pass, so the tests make it.
- name: Run the step's role
  ansible.builtin.import_role:
    name: "{{ smalt_role }}"
    public: false
    rolespec_validate: false

---
controlplane_db_credential_index: 0

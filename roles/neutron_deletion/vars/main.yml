---
__neutron_deletion_event:
  reason: DatabaseFinalized
  msg: No MariaDB Database, User or Grant is left to delete

"""A sandbox in which K-ORC, Keystone, External Secrets, OpenBao and MariaDB are the real programs."""

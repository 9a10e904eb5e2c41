"""K-ORC, through which alone Smalt reaches Keystone: its objects, their status and its clouds.yaml. Private."""

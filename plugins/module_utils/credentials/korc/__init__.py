"""K-ORC, through which alone Smalt changes Keystone: its objects, their status and its clouds.yaml. Private."""

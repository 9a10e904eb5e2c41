"""oslo.config files, and the ConfigMaps that carry them. Private."""

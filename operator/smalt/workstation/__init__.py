"""What the workstation commands work out and show. Private."""

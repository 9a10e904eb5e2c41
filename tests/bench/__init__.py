"""`make bench`: what passes and fleets cost, measured on the sandbox and held against the targets."""

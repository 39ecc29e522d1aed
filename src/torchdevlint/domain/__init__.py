"""What the analysis speaks of: sites, conditions, devices, values and events."""

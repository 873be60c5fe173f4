"""What the boosting and stacking assignments share: data, recorders, and reading what a recorder reports."""

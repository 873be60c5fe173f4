"""Build notebook assignments, grade them in confinement and report the results."""

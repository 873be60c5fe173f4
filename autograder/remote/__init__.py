"""Canvas and Moodle through their APIs."""

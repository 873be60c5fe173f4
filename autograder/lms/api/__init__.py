"""What `pull` and `push` do with any LMS that has an API."""

"""From an LMS and back. Each system has one module, which holds its names, columns and quirks."""

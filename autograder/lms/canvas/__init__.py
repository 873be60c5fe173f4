"""Canvas: its files, its API and its quirks."""

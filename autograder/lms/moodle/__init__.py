"""Moodle: its files, its web services and its quirks."""

"""Brightspace: its files and its quirks."""

"""Blackboard Learn: its files and its quirks."""

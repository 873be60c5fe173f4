"""Soft voting and stacking."""

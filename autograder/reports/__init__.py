"""Showing results: in the terminal, as web pages and as a table of grades."""

"""The same assignments and checks, packaged for nbgrader, Otter and Gradescope."""

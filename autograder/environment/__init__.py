"""The Python and the libraries that students' code runs on, whatever the instructor has installed."""

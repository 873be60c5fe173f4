"""Running untrusted code: a warm parent forks confined processes, which answer with plain data."""

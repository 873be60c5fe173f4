"""What was handed in and decided, and whose grade follows from it. Nothing here reads or writes anything."""

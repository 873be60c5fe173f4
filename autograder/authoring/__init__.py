"""From an assignment's worked source to the notebook that students get."""

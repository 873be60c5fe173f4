"""What is kept between runs, and the one place where marks and results become a grade."""

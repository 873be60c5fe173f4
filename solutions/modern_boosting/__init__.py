"""Second-order boosting, and the libraries that grew from it."""

"""The local web page on which an instructor marks written answers, overrides scores and compares submissions."""

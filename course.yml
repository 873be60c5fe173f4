# docs/course-file.md lists every key.
title: Ensemble methods
language: en  # or es; run `autograder build` after changing it

assignments:
  adaboost:
  gradient_boosting:
  stacking:
  modern_boosting:
